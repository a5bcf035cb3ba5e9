"""The stage `report`."""

import json
from pathlib import Path

from claimseek.report.summary import results_table
from claimseek.storage.atomic import write_text
from stages._shell import run


def main(
    detection: Path = Path("metrics/detection.json"),
    evidence: Path = Path("metrics/evidence.json"),
    verification: Path = Path("metrics/verification.json"),
    report: Path = Path("artifacts/report.md"),
) -> None:
    """Put the headline figures of both tracks into one table."""
    metrics = {
        path.stem: json.loads(path.read_bytes()) for path in (detection, evidence, verification)
    }
    write_text(report, results_table(metrics))


if __name__ == "__main__":
    run(main)
