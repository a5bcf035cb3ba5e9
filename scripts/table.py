"""`make table`: a preset's grid as mean ± deviation over seeds, beside the paper's figures."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Annotated, Any

import typer
from tabulate import tabulate

from claimseek.errors import ClaimseekError
from scripts.presets import Preset, read_preset
from scripts.results import TASK_OF_STAGE, read_metrics
from stages._shell import run

_MEASURES = {
    "detection": ("f1", "F1", "majority"),
    "evidence": ("complete", "complete", "lead"),
    "verification": ("f1", "macro-F1", "majority"),
}


def main(
    preset: str, name: Annotated[str | None, typer.Option(help="Of the runs.")] = None
) -> None:
    """Print a table for each task that the preset scores. Runs that are missing are counted."""
    recipe = read_preset(preset)
    for task in (task for stage, task in TASK_OF_STAGE.items() if stage in recipe.targets):
        by_row: dict[str, list[dict[str, Any] | None]] = defaultdict(list)
        for each in recipe.runs(name or preset):
            try:
                by_row[each.row or preset].append(read_metrics(task, each.name))
            except ClaimseekError:
                by_row[each.row or preset].append(None)
        rows = [
            row for setting, runs in by_row.items() for row in _rows(recipe, task, setting, runs)
        ]
        _, measure, baseline = _MEASURES[task]
        header = ("setting", "split", "n", "runs", measure, baseline, "paper")
        if rows:
            typer.echo(tabulate(rows, header, tablefmt="github", disable_numparse=True) + "\n")


def _rows(
    recipe: Preset, task: str, name: str, runs: list[dict[str, Any] | None]
) -> Iterator[tuple[object, ...]]:
    key, _, baseline = _MEASURES[task]
    done = [metrics for metrics in runs if metrics]
    count = f"{len(done)} of {len(runs)}"
    published = {} if task == "evidence" else recipe.paper.get(name, {})
    paper = {split: f"{figure:.2f}" for split, figure in published.items()}
    if not done:
        yield from ((name, split, "", count, "", "", paper.get(split)) for split in paper or [""])
        return
    for split, first in done[0].items():
        if first["n"]:
            scores = [metrics[split][key] for metrics in done]
            spread = f" ± {stdev(scores):.3f}" if len(scores) > 1 else ""
            score, beside = f"{fmean(scores):.3f}{spread}", f"{first[baseline][key]:.3f}"
            yield name, split, first["n"], count, score, beside, paper.get(split)


if __name__ == "__main__":
    run(main)
