"""The stage `tune_detector`."""

from pathlib import Path

from claimseek.classifiers.examples import join_texts
from claimseek.classifiers.settings import DetectorSettings, TuneSettings
from claimseek.classifiers.training.trials import Trials
from claimseek.context.background import Summary
from claimseek.models.settings import RuntimeSettings
from claimseek.records import Claim, LabelSet
from claimseek.storage.jsonl import read_record, read_records, write_json
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    labels: Path = Path("artifacts/detection/labels.json"),
    summaries: Path = Path("artifacts/detection/summaries.jsonl"),
    trials: Path = Path("artifacts/detection/trials.json"),
) -> None:
    """Search for the detector's best settings on dev, if any trials are asked for."""
    search = params(TuneSettings)
    if not search.trials:
        write_json(trials, Trials())
        return
    from claimseek.classifiers.training.search import tune
    from claimseek.models.runtime import Runtime

    texts = {summary.claim_id: [summary.text] for summary in read_records(summaries, Summary)}
    examples = join_texts(read_records(claims, Claim), texts)
    label_set, runtime = read_record(labels, LabelSet), Runtime(params(RuntimeSettings))
    write_json(trials, tune(examples, label_set, params(DetectorSettings), search, runtime))


if __name__ == "__main__":
    run(main)
