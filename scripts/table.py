"""`make table`: a preset's grid as mean ± deviation over seeds, beside the paper's figures."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from statistics import fmean, stdev
from typing import Annotated, Any

import typer
from dvc.utils.flatten import flatten
from tabulate import tabulate

from claimseek.config.overrides import parse_overrides
from claimseek.errors import ClaimseekError
from scripts.presets import Preset, Run, read_preset
from scripts.provenance import Provenance
from scripts.results import TASK_OF_STAGE, read_metrics
from stages._shell import run

_MEASURES = {
    "detection": {"accuracy": "accuracy", "precision": "precision", "recall": "recall", "f1": "F1"},
    "evidence": {"complete": "complete"},
    "verification": {"f1": "macro-F1"},
    "check": {"f1": "macro-F1"},
}


def main(
    preset: str,
    overrides: Annotated[list[str] | None, typer.Argument(help="As the runs were given.")] = None,
    name: Annotated[str | None, typer.Option(help="Of the runs.")] = None,
) -> None:
    """Print a table for each task that the preset scores. Runs that are missing are counted."""
    recipe, extra = read_preset(preset), parse_overrides(overrides or [])
    planned = recipe.runs(name or recipe.name_for(preset, extra), extra)
    done = []
    for each in planned:
        with suppress(ClaimseekError):
            done.append((each, Provenance.read(each.name, TASK_OF_STAGE.keys() & recipe.targets)))
    _require_alike(done, recipe)
    found = {each.name for each, _ in done}
    for task in (task for stage, task in TASK_OF_STAGE.items() if stage in recipe.targets):
        by_row: dict[str, list[dict[str, Any] | None]] = defaultdict(list)
        for each in planned:
            metrics = read_metrics(task, each.name) if each.name in found else None
            by_row[each.row or preset].append(metrics)
        paper = {} if task == "evidence" else recipe.paper
        rows = [
            (setting, *cells)
            for setting, runs in by_row.items()
            for cells in _rows(task, runs, paper.get(setting, {}))
        ]
        header = ("setting", "split", "n", "runs", *_MEASURES[task].values(), _baseline(task))
        if rows:
            table = tabulate(rows, (*header, "paper"), tablefmt="github", disable_numparse=True)
            typer.echo(table + "\n")


def _require_alike(runs: list[tuple[Run, Provenance]], recipe: Preset) -> None:
    """Refuse runs that differ in more than the grid says, or are not what their row says."""
    for each, made in runs:
        planned = made._replace(params=made.params | flatten(recipe.axis_overrides(each)))
        if unlike := made.differences(planned, planned.params.keys() - made.params):
            raise ClaimseekError(f"{each.name} and its preset differ in {unlike}: run it again")
    for (a, of_a), (b, of_b) in combinations(runs, 2):
        varied = [
            key
            for key in a.overrides | b.overrides
            if a.overrides.get(key, ...) != b.overrides.get(key, ...)
        ]
        if unlike := of_a.differences(of_b, but_for=varied):
            raise ClaimseekError(
                f"{a.name} and {b.name} cannot stand in one table, as they differ in {unlike}: "
                "run the older again, or choose a part of the grid with SET"
            )


def _rows(
    task: str, runs: list[dict[str, Any] | None], paper: dict[str, float | dict[str, float]]
) -> Iterator[tuple[object, ...]]:
    keys = list(_MEASURES[task])
    done = [metrics for metrics in runs if metrics]
    if not done:
        for split in paper or [""]:
            blanks = [""] * (len(keys) + 1)
            yield split, "", f"0 of {len(runs)}", *blanks, _published(paper.get(split))
    for split in dict.fromkeys(split for metrics in done for split in metrics):
        own = [metrics[split] for metrics in done if split in metrics]
        if own[0]["n"]:
            scores = (_spread([scores[key] for scores in own]) for key in keys)
            baseline = f"{own[0][_baseline(task)][keys[0]]:.3f}"
            count = f"{len(own)} of {len(runs)}"
            yield split, own[0]["n"], count, *scores, baseline, _published(paper.get(split))


def _baseline(task: str) -> str:
    return "lead" if task == "evidence" else "majority"


def _spread(scores: list[float]) -> str:
    return f"{fmean(scores):.3f}" + (f" ± {stdev(scores):.3f}" if len(scores) > 1 else "")


def _published(figures: float | dict[str, float] | None) -> str:
    if isinstance(figures, dict):
        return ", ".join(f"{measure} {figure:.3f}" for measure, figure in figures.items())
    return "" if figures is None else f"{figures:.2f}"


if __name__ == "__main__":
    run(main)
