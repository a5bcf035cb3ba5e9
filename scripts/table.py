"""`make table`: a preset's grid as mean ± deviation over seeds, beside the paper's figures."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Annotated, Any

import typer

from claimseek.classifiers.settings import COMPLETENESS
from claimseek.config.overrides import parse_overrides
from claimseek.errors import ClaimseekError
from claimseek.evaluation.comparison import Runs, mean_interval
from claimseek.report.tables import Figures, Format, format_table, interval, score
from scripts.presets import Run, read_preset
from scripts.provenance import require_alike
from scripts.results import read_metrics, read_outcomes, tasks_reached
from stages._shell import run

_MEASURES = {
    "detection": {"accuracy": "accuracy", "precision": "precision", "recall": "recall", "f1": "F1"},
    "evidence": {"complete": "complete"},
    "verification": {"f1": "macro-F1"},
    "check": {"f1": "macro-F1"},
}
_JUDGE = "judge"
_RATINGS = (*COMPLETENESS.names, "failed")
_AGREEMENT = (
    "n with gold",
    "same as gold",
    "its interval",
    "majority",
    "kappa",
    "kappa interval",
    "AUC",
)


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
    if "evidence" in scored and any(each.params()["judge"]["model"] for each in planned):
        scored.append(_JUDGE)
    if task and task not in scored:
        raise ClaimseekError(f"{preset} has no table of {task}, only of: {', '.join(scored)}")
    tables, found, wanted = [], require_alike(planned, recipe), [task] if task else scored
    for task in wanted:
        if task == _JUDGE:
            columns = ("run", "split", "n", *_RATINGS, *_AGREEMENT)
            tables.append(format_table(columns, list(_judges_rows(found)), form))
            continue
        by_row: dict[str, list[dict[str, Any] | None]] = defaultdict(list)
        outcomes = defaultdict(list)
        for each in planned:
            metrics = read_metrics(task, each.name) if each in found else None
            by_row[each.row or preset].append(metrics)
            if metrics:
                outcomes[each.row or preset].append(read_outcomes(task, each.name))
        paper = {} if task == "evidence" else recipe.paper
        rows = [
            (setting, *cells)
            for setting, runs in by_row.items()
            for cells in _rows(task, runs, outcomes[setting], paper.get(setting, {}))
        ]
        first, *others = _MEASURES[task].values()
        header = ("setting", "split", "n", "runs", first, "95% interval", *others, _baseline(task))
        if rows:
            tables.append(format_table((*header, "paper"), rows, form))
    typer.echo("\n".join(tables), nl=False)


def _rows(
    task: str,
    runs: list[dict[str, Any] | None],
    outcomes: Runs,
    paper: dict[str, float | dict[str, float]],
) -> Iterator[tuple[object, ...]]:
    keys = list(_MEASURES[task])
    done = [metrics for metrics in runs if metrics]
    if not done:
        for split in paper or [""]:
            blanks = [""] * (len(keys) + 2)
            yield split, "", f"0 of {len(runs)}", *blanks, _published(paper.get(split))
    for split in dict.fromkeys(split for metrics in done for split in metrics):
        own = [metrics[split] for metrics in done if split in metrics]
        if own[0]["n"]:
            first, *others = (_spread([scores[key] for scores in own]) for key in keys)
            ends = mean_interval(outcomes, split, of_f1=keys[0] == "f1")
            scores = first, interval(*ends) if ends else "", *others
            baseline = score(own[0][_baseline(task)][keys[0]])
            count = f"{len(own)} of {len(runs)}"
            yield split, own[0]["n"], count, *scores, baseline, _published(paper.get(split))


def _judges_rows(runs: list[Run]) -> Iterator[tuple[object, ...]]:
    for each in runs:
        for split, scores in read_metrics("evidence", each.name).items():
            if judged := scores.get("judged"):
                shares = (score(judged[rating]) for rating in _RATINGS)
                yield each.name, split, judged["n"], *shares, *_agreement(scores.get("agreement"))


def _agreement(found: dict[str, Any] | None) -> list[object]:
    if not found:
        return [""] * len(_AGREEMENT)
    same, kappa = (
        (score(own["value"]), interval(own["low"], own["high"]))
        for own in (found["same"], found["kappa"])
    )
    auc = "" if found["auc"] is None else score(found["auc"])
    return [found["n"], *same, score(found["majority"]), *kappa, auc]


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
