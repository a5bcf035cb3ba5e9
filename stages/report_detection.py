"""The stage `report_detection`."""

from pathlib import Path

from stages._report import write_report
from stages._shell import run


def main(
    detection: Path = Path("metrics/details/detection.json"),
    detector_plot: Path = Path("artifacts/detection/precision_recall.png"),
    report: Path = Path("artifacts/detection/report.md"),
    page: Path = Path("artifacts/detection/report.html"),
) -> None:
    """Report on the detection track alone."""
    write_report(report, page, [detection], [detector_plot])


if __name__ == "__main__":
    run(main)
