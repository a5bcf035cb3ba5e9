"""Score the detector that ships on PoliClaim's test split."""

from pathlib import Path

import typer

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import DetectionData
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import TEST
from detector.build import detection_scores
from stages._shell import run


def main(policlaim: Path = Path("data/policlaim")) -> None:
    """Run this once, when the detector is settled."""
    claims = load_dataset(DetectionData(reader="policlaim", path=policlaim, splits=[TEST])).claims
    typer.echo(detection_scores(claims, Runtime(RuntimeSettings(precision="fp32"))))


if __name__ == "__main__":
    run(main)
