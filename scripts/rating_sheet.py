"""`make rating-sheet`: a blinded, shuffled sheet of some runs' summaries, and its key."""

from pathlib import Path
from typing import Annotated

import typer

from claimseek.errors import ClaimseekError
from claimseek.evaluation.rating_study import draw_study
from claimseek.report.rating_sheets import write_sheet
from claimseek.storage.jsonl import write_json
from scripts.results import claim_texts, summary_texts
from stages._shell import run


def main(
    runs: Annotated[list[str], typer.Argument(help="Experiments, git revisions or `workspace`.")],
    claims: int = 40,
    seed: int = 42,
    folder: Path = Path("data/ratings"),
) -> None:
    """Write `sheet.xlsx` for the raters, and `key.json` for you."""
    sheet, key = folder / "sheet.xlsx", folder / "key.json"
    if sheet.exists() or key.exists():
        raise ClaimseekError(f"{folder} holds a study already: FOLDER=… can name another")
    texts = list(map(claim_texts, runs))
    if any(own != texts[0] for own in texts):
        raise ClaimseekError("the runs are not on the same claims")
    study = draw_study(texts[0], {name: summary_texts(name) for name in runs}, claims, seed)
    write_sheet(sheet, study)
    write_json(key, study)
    typer.echo(f"Give each rater a copy of {sheet}, with {len(study.items)} items. Keep {key}.")


if __name__ == "__main__":
    run(main)
