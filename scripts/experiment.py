"""`make experiment`: run a preset, apart from the workspace."""

import subprocess
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer
from dvc.repo import Repo

from claimseek.config.overrides import parse_overrides
from claimseek.datasets.download import Catalogue
from claimseek.errors import ClaimseekError
from claimseek.report.summary import results_table
from claimseek.storage.jsonl import read_record
from scripts.presets import Run, override_argument, read_preset
from scripts.results import read_file, read_metrics, tasks_reached
from stages._data import LEADS, public_files, why_missing
from stages._shell import run
from stages.check_params import DATA_PARAMETERS

_LONGEST_NAME = 250
# A run takes its name only at its end, so that a failure leaves the last one in place.
_UNFINISHED = "-unfinished"


def main(
    preset: str,
    overrides: Annotated[list[str] | None, typer.Argument(help="More, as name=value.")] = None,
    name: Annotated[
        str | None, typer.Option(help="For the experiment, if not the preset's.")
    ] = None,
) -> None:
    """Run each experiment of a preset. An older one of that name goes only if it was the same."""
    recipe, extra = read_preset(preset), parse_overrides(overrides or [])
    name = name or recipe.name_for(preset, extra)
    run_experiments(recipe.runs(name, extra), recipe.targets, name)


def run_experiments(runs: list[Run], targets: list[str], name: str) -> None:
    """Run each in a copy of the repository, and print its scores. Their names start with `name`."""
    commands = [_command(each, targets) for each in runs]  # All are checked before any runs.
    tasks = [task for task in tasks_reached(targets) if task != "nli"]  # It is in `verification`.
    taken = _experiments()
    free = (f"{name}-old{number}" for number in count(1))
    aside = next(old for old in free if not any(other.startswith(old) for other in taken))
    for each, command in zip(runs, commands, strict=True):
        if each.name + _UNFINISHED in taken:
            with Repo() as repo:
                repo.experiments.remove(each.name + _UNFINISHED)
        if subprocess.run(command, check=False).returncode:
            raise ClaimseekError(f"the experiment {each.name} failed, for the reason above")
        if each.name in taken:
            _make_way(each.name, aside + each.name.removeprefix(name))
        with Repo() as repo:
            repo.experiments.rename(each.name, each.name + _UNFINISHED)
        table = results_table({task: read_metrics(task, each.name) for task in tasks})
        typer.echo(f"\n{each.name}\n\n{table}")


def _command(experiment: Run, targets: list[str]) -> list[str]:
    # Without --temp, the overrides would stay in params.yaml and leak into the next preset.
    command = ["dvc", "exp", "run", "--temp", "--name", experiment.name + _UNFINISHED]
    for path in _ignored_paths(experiment.params()):
        command += ["--copy-paths", path]
    for name, value in experiment.overrides.items():
        command += ["--set-param", override_argument(name, value)]
    return command + targets


def _ignored_paths(params: dict[str, Any]) -> list[str]:
    """The data, models and prompts that the experiment's copy of the repository would lack."""
    catalogue = read_record(Path("data/sources.json"), Catalogue)
    for _, section, key in DATA_PARAMETERS:
        path, dataset = Path(params[section][key]), params[section].get("reader", LEADS)
        if not (path.exists() or public_files(path, dataset, catalogue)):
            raise ClaimseekError(f"{section}.{key}: {why_missing(path)}")
    values = (value for section in params.values() for value in section.values())
    named = {
        Path(value) for value in values if isinstance(value, str) and 0 < len(value) < _LONGEST_NAME
    }
    named |= set(map(Path, params["crawl"]["more_folders"]))
    # A claims file needs the pages beside it.
    claims = Path(params["verification"]["path"])
    named |= set(claims.parent.iterdir()) if claims.is_file() and claims.parent.parts else set()
    local = {path for path in named if not path.is_absolute() and path.exists()}
    untracked = {path for path in local if not _is_tracked(path)}
    # DVC cannot copy a file into a folder that is not there.
    untracked |= {p.parent for p in untracked if p.is_file() and not _is_tracked(p.parent)}
    return sorted(str(path) for path in untracked if not untracked.intersection(path.parents))


def _is_tracked(path: Path) -> bool:
    return bool(subprocess.run(["git", "ls-files", path], capture_output=True, check=False).stdout)


def _experiments() -> set[str]:
    with Repo() as repo:
        by_commit = repo.experiments.ls(all_commits=True).values()
        return {name for experiments in by_commit for name, _ in experiments}


def _make_way(name: str, aside: str) -> None:
    """Remove an experiment that has just been repeated, or else rename it."""
    is_repeated = read_file("dvc.lock", name) == read_file("dvc.lock", name + _UNFINISHED)
    with Repo() as repo:
        if is_repeated:
            repo.experiments.remove(name)
        else:
            repo.experiments.rename(aside, name)
            typer.echo(f"\nThe earlier {name} differs from this one, and is now called {aside}.")


if __name__ == "__main__":
    run(main)
