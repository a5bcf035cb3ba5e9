"""`make sweep`: an experiment for each value of a parameter, and what they show together."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

import typer

from claimseek.config.overrides import parse_overrides
from claimseek.errors import ClaimseekError
from claimseek.evaluation.comparison import Runs
from claimseek.evaluation.ranking import Ranking, Standing, rank, standings
from claimseek.report.sweep import conclusion, plot_sweep
from claimseek.report.tables import Figures, Format, format_table, interval, score
from claimseek.storage.atomic import write_text
from scripts.experiment import run_experiments
from scripts.presets import Overrides, Preset, Run, read_preset
from scripts.provenance import require_alike
from scripts.results import TASKS, chosen_tasks, read_outcomes, tasks_reached
from stages._shell import run

_FOLDER = Path("artifacts/sweeps")
_SUFFIXES = {Format.MARKDOWN: "md", Format.CSV: "csv", Format.LATEX: "tex"}
_SCORES = ("split", "n", "measure", "score", "95% interval")
_TESTS = ("against the chosen", "95% interval of that", "p")


def main(
    parameter: str,
    values: list[str],
    preset: Annotated[str, typer.Option(help="To start from, in place of params.yaml.")] = "",
    overrides: Annotated[list[str] | None, typer.Option("--set", help="name=value")] = None,
    task: Annotated[str | None, typer.Option(help=", ".join(TASKS))] = None,
    seeds: Annotated[str, typer.Option(help="Train with each, and take the mean.")] = "",
    name: Annotated[str | None, typer.Option(help="How the experiments' names start.")] = None,
) -> None:
    """Run each value, and score it on every task that the parameter bears on."""
    base = read_preset(preset) if preset else Preset(targets=["report"])
    extra = parse_overrides(overrides or [])
    grid = {parameter: [parse_overrides([f"{parameter}={each}"])[parameter] for each in values]}
    Run(parameter, {}, {parameter: grid[parameter][0]}).unchecked_params()
    tasks = [each for each in tasks_reached(base.targets, parameter) if each in chosen_tasks(task)]
    if not tasks:
        raise ClaimseekError(f"{parameter} bears on no score{f' of {task}' if task else ''}")
    if seeds:
        trained = "detector" if "detection" in tasks else "verifier"
        grid[f"{trained}.seed"] = parse_overrides([f"_=[{','.join(seeds.split())}]"])["_"]
    targets = list(dict.fromkeys(TASKS[each].stage for each in tasks))
    recipe = Preset(targets=targets, set=base.set, grid=base.grid | grid)
    name = name or recipe.name_for(f"{preset or 'sweep'}-{parameter}", extra)
    runs = _planned(recipe, name, extra, parameter)
    run_experiments(runs, targets, name)
    require_alike(runs, recipe)
    report(name, parameter, runs, tasks)


def _planned(recipe: Preset, name: str, extra: Overrides, parameter: str) -> list[Run]:
    """The runs, which may differ in nothing but the parameter and a seed."""
    runs = recipe.runs(name, extra)
    labels = {each.choices[parameter] for each in runs}
    if len(labels) < max(2, len(recipe.grid[parameter])):
        raise ClaimseekError("VALUES needs two or more values, which differ after their last /")
    for axis in recipe.grid.keys() - {parameter}:
        if len({each.choices[axis] for each in runs}) > 1 and not axis.endswith("seed"):
            raise ClaimseekError(f"the preset also varies {axis}: choose one with SET={axis}=…")
    return runs


def report(name: str, parameter: str, runs: list[Run], tasks: list[str]) -> None:
    """Print the table and the conclusions, and write the table in each format, and the plot."""
    values = {each.choices[parameter]: each.overrides[parameter] for each in runs}
    rows: list[tuple[object, ...]] = []
    conclusions, panels = [], {}
    for task in tasks:
        settings = {
            label: [read_outcomes(task, r.name) for r in runs if r.choices[parameter] == label]
            for label in values
        }
        if scores := standings(settings, TASKS[task].positive):
            ranking, said = _ranked(settings, task)
            rows += _rows(task, scores, ranking)
            conclusions.append(f"{task}: {said}")
            panels[f"{task}: {TASKS[task].measure}"] = scores
    if not rows:
        raise ClaimseekError("the runs have no claim with a label or gold spans to score")
    header = ("task", parameter, *_SCORES, *_TESTS)
    for form, suffix in _SUFFIXES.items():
        write_text(_FOLDER / f"{name}.{suffix}", format_table(header, rows, form))
    plot_sweep(_FOLDER / f"{name}.png", parameter, values, panels)
    typer.echo("\n".join(["", format_table(header, rows), *conclusions]))
    typer.echo("\np is from a paired permutation test, with Holm's correction within each task.")
    typer.echo(f"The plot is {_FOLDER / name}.png, and the table lies beside it as .csv and .tex.")


def _ranked(settings: Mapping[str, Runs], task: str) -> tuple[Ranking | None, str]:
    try:
        ranking = rank(settings, TASKS[task].positive)
    except ClaimseekError as error:
        return None, f"no value can be tested against another, as {error}."
    return ranking, conclusion(ranking)


def _rows(
    task: str, scores: list[Standing], ranking: Ranking | None
) -> Iterator[tuple[object, ...]]:
    for each in sorted(scores, key=lambda each: each.split):
        tested: tuple[object, ...] = ("",) * len(_TESTS)
        if ranking and each.split == ranking.tested_on and each.setting != ranking.best:
            difference, ends, p = ranking.contests[each.setting]
            chance = Figures(f"{p:.2g}", {"": p})
            tested = score(difference, signed=True), interval(*ends, signed=True), chance
        own = TASKS[task].measure, score(each.score), interval(*each.interval)
        yield task, each.setting, each.split, each.n, *own, *tested


if __name__ == "__main__":
    run(main)
