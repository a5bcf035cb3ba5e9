"""`make table`: a preset's grid as mean ± deviation over seeds, beside the paper's figures."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Annotated, Any

import typer

from claimseek.config.overrides import parse_overrides
from claimseek.errors import ClaimseekError
from claimseek.report.tables import Figures, Format, format_table, score
from scripts.presets import read_preset
from scripts.provenance import require_alike
from scripts.results import read_metrics, tasks_reached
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
    task: Annotated[str | None, typer.Option(help="Its table alone.")] = None,
    form: Annotated[Format, typer.Option("--format")] = Format.MARKDOWN,
) -> None:
    """Print a table for each task that the preset scores. Runs that are missing are counted."""
    recipe, extra = read_preset(preset), parse_overrides(overrides or [])
    planned = recipe.runs(name or recipe.name_for(preset, extra), extra)
    scored = [each for each in tasks_reached(recipe.targets) if each in _MEASURES]
    if task and task not in scored:
        raise ClaimseekError(f"{preset} has no table of {task}, only of: {', '.join(scored)}")
    tables, found, wanted = [], require_alike(planned, recipe), [task] if task else scored
    for task in wanted:
        by_row: dict[str, list[dict[str, Any] | None]] = defaultdict(list)
        for each in planned:
            metrics = read_metrics(task, each.name) if each in found else None
            by_row[each.row or preset].append(metrics)
        paper = {} if task == "evidence" else recipe.paper
        rows = [
            (setting, *cells)
            for setting, runs in by_row.items()
            for cells in _rows(task, runs, paper.get(setting, {}))
        ]
        header = ("setting", "split", "n", "runs", *_MEASURES[task].values(), _baseline(task))
        if rows:
            tables.append(format_table((*header, "paper"), rows, form))
    typer.echo("\n".join(tables), nl=False)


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
            baseline = score(own[0][_baseline(task)][keys[0]])
            count = f"{len(own)} of {len(runs)}"
            yield split, own[0]["n"], count, *scores, baseline, _published(paper.get(split))


def _baseline(task: str) -> str:
    return "lead" if task == "evidence" else "majority"


def _spread(scores: list[float]) -> Figures:
    return score(fmean(scores), stdev(scores) if len(scores) > 1 else None)


def _published(figures: float | dict[str, float] | None) -> str:
    if isinstance(figures, dict):
        return ", ".join(f"{measure} {figure:.3f}" for measure, figure in figures.items())
    return "" if figures is None else f"{figures:.2f}"


if __name__ == "__main__":
    run(main)
