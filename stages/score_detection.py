"""The stage `score_detection`."""

from pathlib import Path

from claimseek.context.background import Background, Summary
from claimseek.evaluation.calibration import Forecasts
from claimseek.evaluation.classification import label_outcomes, pairs_by_split, score_predictions
from claimseek.evaluation.coverage import context_coverage
from claimseek.evaluation.headline import write_scores
from claimseek.evaluation.outcomes import DetectionOutcome, write_outcomes
from claimseek.records import Claim, LabelSet, Prediction
from claimseek.report.detector_plot import plot_detector
from claimseek.storage.jsonl import read_record, read_records
from stages._shell import run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    labels: Path = Path("artifacts/detection/labels.json"),
    background: Path = Path("artifacts/detection/background.jsonl"),
    summaries: Path = Path("artifacts/detection/summaries.jsonl"),
    predictions: Path = Path("artifacts/detection/predictions.jsonl"),
    metrics: Path = Path("metrics/detection.json"),
    details: Path = Path("metrics/details/detection.json"),
    outcomes: Path = Path("metrics/claims/detection.csv"),
    plot: Path = Path("artifacts/detection/precision_recall.png"),
) -> None:
    """Score the detector, its probabilities, and how far its context reached."""
    gold, made = list(read_records(claims, Claim)), list(read_records(predictions, Prediction))
    label_set = read_record(labels, LabelSet)
    linked = {own.claim_id: own for own in read_records(background, Background)}
    contexts = {own.claim_id: own for own in read_records(summaries, Summary)}
    scores, forecasts = score_predictions(gold, made, label_set), {}
    for split, pairs in pairs_by_split(gold, made).items():
        ids = [claim.id for claim, _ in pairs]
        forecasts[split] = Forecasts.of(pairs, str(label_set.positive))
        coverage = context_coverage([linked[id_] for id_ in ids], [contexts[id_] for id_ in ids])
        scores[split] |= forecasts[split].metrics() | {"context": coverage}
    write_scores("detection", scores, metrics, details)
    rows = (
        DetectionOutcome(**dict(row), has_article=bool(linked[row.id].articles))
        for row in label_outcomes(gold, made)
    )
    write_outcomes(outcomes, DetectionOutcome, rows)
    plot_detector(plot, forecasts)


if __name__ == "__main__":
    run(main)
