"""The stage `export_detector`."""

import json
from pathlib import Path

from claimseek.classifiers.settings import DetectorSettings
from claimseek.classifiers.training.trials import Trials
from claimseek.datasets.settings import DetectionData
from claimseek.records import Claim
from claimseek.report.model_card import model_card
from claimseek.report.summary import results_table
from claimseek.storage.atomic import write_text
from claimseek.storage.jsonl import read_record, read_records
from stages._export import copy_model
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/detection/claims.jsonl"),
    trials: Path = Path("artifacts/detection/trials.json"),
    detector: Path = Path("artifacts/detection/detector"),
    metrics: Path = Path("metrics/details/detection.json"),
    exported: Path = Path("artifacts/models/detector"),
) -> None:
    """Put the detector and its model card into one folder."""
    origin, data = copy_model(detector, exported), params(DetectionData)
    settings = params(DetectorSettings).model_copy(update=read_record(trials, Trials).best)
    scores = results_table({"detection": json.loads(metrics.read_bytes())})
    all_claims = list(read_records(claims, Claim))
    write_text(
        exported / "README.md", model_card(detector, origin, data, all_claims, settings, scores)
    )


if __name__ == "__main__":
    run(main)
