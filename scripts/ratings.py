"""`make ratings`: means, agreement and paired tests from the raters' sheets."""

from pathlib import Path
from typing import Annotated

import typer
from tabulate import tabulate

from claimseek.errors import ClaimseekError
from claimseek.evaluation.rating_study import Study, paired_tests, system_scores
from claimseek.report.rating_sheets import read_sheet
from claimseek.storage.jsonl import read_manifest
from stages._shell import run


def main(
    sheets: Annotated[list[Path], typer.Argument(help="One for each rater.")],
    folder: Path = Path("data/ratings"),
) -> None:
    """Unblind the sheets by the folder's key."""
    if len({sheet.resolve() for sheet in sheets}) < len(sheets):
        raise ClaimseekError("a sheet is named twice, which would pass for agreement")
    study = read_manifest(folder / "key.json", Study)
    raters = [read_sheet(sheet, study) for sheet in sheets]
    typer.echo(f"{len(raters)} raters, {len({item.claim_id for item in study.items})} claims")
    scores_header = "dimension", "run", "mean", "standard error", "Fleiss' κ"
    tests_header = "dimension", "A", "B", "B - A", "t", "p"
    for header, table in ((scores_header, system_scores), (tests_header, paired_tests)):
        if rows := list(table(study, raters)):
            typer.echo("\n" + tabulate(rows, header, "github", ".3f", missingval="undefined"))


if __name__ == "__main__":
    run(main)
