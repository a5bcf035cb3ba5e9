"""The stage `detect`."""

from pathlib import Path

from claimseek.classifiers.examples import join_texts, predict
from claimseek.classifiers.folders import load_classifier
from claimseek.classifiers.settings import DetectSettings
from claimseek.classifiers.threshold import apply_threshold
from claimseek.context.background import Summary
from claimseek.datasets.splitting import in_splits
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    summaries: Path = Path("artifacts/detection/summaries.jsonl"),
    detector: Path = Path("artifacts/detection/detector"),
    predictions: Path = Path("artifacts/detection/predictions.jsonl"),
) -> None:
    """Predict which held-out sentences can be checked."""
    settings = params(DetectSettings)
    chosen = in_splits(list(read_records(claims, Claim)), settings.splits, "detect.splits")
    texts = {summary.claim_id: [summary.text] for summary in read_records(summaries, Summary)}
    classifier = load_classifier(detector, Runtime(params(RuntimeSettings), params(ChatSettings)))
    made = predict(classifier, join_texts(chosen, texts))
    if settings.threshold is not None:
        made = apply_threshold(made, chosen, classifier.labels, settings.threshold)
    write_records(predictions, made)


if __name__ == "__main__":
    run(main)
