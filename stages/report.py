"""The stage `report`."""

from pathlib import Path

from stages._report import write_report
from stages._shell import run


def main(
    detection: Path = Path("metrics/details/detection.json"),
    evidence: Path = Path("metrics/details/evidence.json"),
    verification: Path = Path("metrics/details/verification.json"),
    check: Path = Path("metrics/details/check.json"),
    detector_plot: Path = Path("artifacts/detection/precision_recall.png"),
    shift_plot: Path = Path("artifacts/verification/shifts.png"),
    report: Path = Path("artifacts/report.md"),
    page: Path = Path("artifacts/report.html"),
) -> None:
    """Put the headline figures of both tracks into one table, and into a page with plots."""
    write_report(
        report, page, [detection, evidence, verification, check], [detector_plot, shift_plot]
    )


if __name__ == "__main__":
    run(main)
