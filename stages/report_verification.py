"""The stage `report_verification`."""

from pathlib import Path

from stages._report import write_report
from stages._shell import run


def main(
    evidence: Path = Path("metrics/details/evidence.json"),
    verification: Path = Path("metrics/details/verification.json"),
    check: Path = Path("metrics/details/check.json"),
    shift_plot: Path = Path("artifacts/verification/shifts.png"),
    report: Path = Path("artifacts/verification/report.md"),
    page: Path = Path("artifacts/verification/report.html"),
) -> None:
    """Report on the verification track alone."""
    write_report(report, page, [evidence, verification, check], [shift_plot])


if __name__ == "__main__":
    run(main)
