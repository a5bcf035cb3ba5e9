"""What stages ask of DVC while it runs them. It is slow to import, so that waits until needed."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimseek.storage.atomic import write_text

_LAST_EXPERIMENT = Path(".dvc/tmp/scores_withdrawn_for")


class Start(NamedTuple):
    """The commit from which an experiment starts, and its time."""

    commit: str
    seconds: int


def workspace() -> Path:
    """The user's repository, of which a queued or temporary experiment runs in a copy."""
    return Path(os.environ.get("DVC_ROOT", "."))


def experiment_start() -> Start:
    """How the running experiment was queued."""
    command = ["git", "show", "--no-patch", "--format=%H %ct", "refs/exps/exec/EXEC_MERGE"]
    commit, seconds = subprocess.check_output(command, text=True).split()
    return Start(commit, int(seconds))


def hold(files: Sequence[Path]) -> list[str]:
    """Put the files into DVC's cache, and give their hashes."""
    from dvc.repo import Repo
    from dvc_data.hashfile.hash import file_md5

    paths = [str(file.resolve()) for file in files]
    with Repo(config={"core": {"no_scm": True}}) as repo:
        hashes = [file_md5(path, repo.fs) for path in paths]
        repo.cache.local.add(paths, repo.fs, hashes)
    return hashes


def withdraw_stale_scores() -> None:
    """After the first stage that an experiment runs, empty the scores that it has yet to earn.

    Otherwise it would record its baseline's scores for the stages that it does not reach. Those
    that it reaches are scored again or, if their inputs are the same, come back from DVC's cache.
    """
    if "DVC_EXP_NAME" not in os.environ:
        return
    experiment = experiment_start().commit  # Unlike its name, this is never used again.
    if _LAST_EXPERIMENT.exists() and _LAST_EXPERIMENT.read_text() == experiment:
        return
    hold(stale := _stale_scores())
    for path in stale:
        header = path.read_text("utf-8").partition("\n")[0]
        write_text(path, "{}\n" if path.suffix == ".json" else f"{header}\n")
    write_text(_LAST_EXPERIMENT, experiment)


def _stale_scores() -> list[Path]:
    """The files in git of each other scoring stage that is out of date, or follows one that is."""
    from dvc.repo import Repo
    from networkx import descendants

    with Repo() as repo:
        graph = repo.index.graph
        return [
            Path(out.fs_path)
            for stage in graph
            if stage.metrics
            and stage.addressing != os.environ["DVC_STAGE"]
            and any(
                dep.status()
                for each in (stage, *descendants(graph, stage))
                if not each.frozen and each.relpath == stage.relpath
                for dep in each.deps
            )
            for out in stage.outs
            if out.exists and not out.use_cache and out.def_path.endswith((".json", ".csv"))
        ]
