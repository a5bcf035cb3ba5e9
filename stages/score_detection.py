"""The stage `score_detection`."""

from pathlib import Path

from claimseek.evaluation.classification import label_outcomes, score_predictions
from claimseek.evaluation.outcomes import LabelOutcome, write_outcomes
from claimseek.records import Claim, LabelSet, Prediction
from claimseek.storage.jsonl import read_record, read_records, write_json
from stages._shell import run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    labels: Path = Path("artifacts/detection/labels.json"),
    predictions: Path = Path("artifacts/detection/predictions.jsonl"),
    metrics: Path = Path("metrics/detection.json"),
    outcomes: Path = Path("metrics/claims/detection.csv"),
) -> None:
    """Score the detector."""
    gold, made = list(read_records(claims, Claim)), list(read_records(predictions, Prediction))
    write_json(metrics, score_predictions(gold, made, read_record(labels, LabelSet)))
    write_outcomes(outcomes, LabelOutcome, label_outcomes(gold, made))


if __name__ == "__main__":
    run(main)
