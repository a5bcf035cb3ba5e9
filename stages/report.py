"""The stage `report`."""

import json
from pathlib import Path

from claimseek.report.pipeline_page import pipeline_page
from claimseek.report.summary import results_table
from claimseek.storage.atomic import write_text
from stages._shell import run


def main(
    detection: Path = Path("metrics/detection.json"),
    evidence: Path = Path("metrics/evidence.json"),
    verification: Path = Path("metrics/verification.json"),
    check: Path = Path("metrics/check.json"),
    detector_plot: Path = Path("artifacts/detection/precision_recall.png"),
    shift_plot: Path = Path("artifacts/verification/shifts.png"),
    report: Path = Path("artifacts/report.md"),
    page: Path = Path("artifacts/report.html"),
) -> None:
    """Put the headline figures of both tracks into one table, and into a page with plots."""
    metrics = {
        path.stem: json.loads(path.read_bytes())
        for path in (detection, evidence, verification, check)
    }
    write_text(report, results_table(metrics))
    plots = {"The detector": detector_plot, "Where a page is cut": shift_plot}
    write_text(
        page, pipeline_page(metrics, {name: png.read_bytes() for name, png in plots.items()})
    )


if __name__ == "__main__":
    run(main)
