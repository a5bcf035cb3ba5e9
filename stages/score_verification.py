"""The stage `score_verification`."""

from pathlib import Path

from claimseek.evaluation.classification import add_baseline, label_outcomes, score_predictions
from claimseek.evaluation.headline import write_scores
from claimseek.evaluation.outcomes import LabelOutcome, write_outcomes
from claimseek.records import Claim, LabelSet, Prediction
from claimseek.storage.jsonl import read_record, read_records
from stages._shell import run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    labels: Path = Path("artifacts/verification/labels.json"),
    predictions: Path = Path("artifacts/verification/predictions.jsonl"),
    nli_predictions: Path = Path("artifacts/verification/nli_predictions.jsonl"),
    metrics: Path = Path("metrics/verification.json"),
    details: Path = Path("metrics/details/verification.json"),
    outcomes: Path = Path("metrics/claims/verification.csv"),
    nli_outcomes: Path = Path("metrics/claims/nli.csv"),
) -> None:
    """Score the verifier, and the NLI model beside it."""
    gold, label_set = list(read_records(claims, Claim)), read_record(labels, LabelSet)
    made = list(read_records(predictions, Prediction))
    made_by_nli = list(read_records(nli_predictions, Prediction))
    scores = score_predictions(gold, made, label_set)
    add_baseline(scores, "nli", score_predictions(gold, made_by_nli, label_set))
    write_scores("verification", scores, metrics, details)
    write_outcomes(outcomes, LabelOutcome, label_outcomes(gold, made))
    write_outcomes(nli_outcomes, LabelOutcome, label_outcomes(gold, made_by_nli))


if __name__ == "__main__":
    run(main)
