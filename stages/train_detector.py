"""The stage `train_detector`."""

from pathlib import Path

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import join_texts
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import DetectorSettings
from claimseek.classifiers.training.trials import Trials
from claimseek.context.background import Summary
from claimseek.context.recipe import Recipe
from claimseek.context.settings import EntitySettings, LookupSettings, SummarySettings
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import Claim, LabelSet
from claimseek.storage.jsonl import read_record, read_records
from claimseek.web.settings import WikipediaSettings
from stages._curves import log_curves
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    labels: Path = Path("artifacts/detection/labels.json"),
    summaries: Path = Path("artifacts/detection/summaries.jsonl"),
    trials: Path = Path("artifacts/detection/trials.json"),
    detector: Path = Path("artifacts/detection/detector"),
    curves: Path = Path("metrics/curves/detector"),
) -> None:
    """Train the detector on the training split and its summaries, and note how they were made."""
    texts = {summary.claim_id: [summary.text] for summary in read_records(summaries, Summary)}
    examples = join_texts(read_records(claims, Claim), texts)
    settings = params(DetectorSettings).model_copy(update=read_record(trials, Trials).best)
    runtime = Runtime(params(RuntimeSettings))
    train_classifier(detector, examples, read_record(labels, LabelSet), settings, runtime)
    if Card.read(detector).reads_texts:
        steps = params(EntitySettings), params(LookupSettings), params(SummarySettings)
        Recipe(*steps, params(WikipediaSettings)).write(detector)
    log_curves(detector, curves)


if __name__ == "__main__":
    run(main)
