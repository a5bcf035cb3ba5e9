"""`make apply`: bring an experiment into the workspace, with its data."""

from pathlib import Path

import typer
from dvc.exceptions import DvcException
from dvc.repo import Repo
from dvc.scm import resolve_rev
from dvc_data.hashfile.hash import hash_file

from claimseek.errors import ClaimseekError
from stages._shell import run


def main(experiment: str) -> None:
    """Like `dvc exp apply`, which overwrites unsaved data, and fails if a track has never run."""
    if not experiment:
        raise ClaimseekError("give RUN=…, an experiment or a git revision")
    try:
        with Repo() as repo:
            # A .dvc file that the revision lacks can stay, and its data is then checked out too.
            for path in sorted({*_data_of(resolve_rev(repo.scm, experiment)), *_data_of(None)}):
                _require_held(repo, path)
            repo.experiments.apply(experiment, allow_missing=True)
        for path in (path for path in _data_of(None) if not path.exists()):
            typer.echo(f"{path} is not in DVC's cache: `dvc pull --allow-missing` gets it.")
    except DvcException as error:
        raise ClaimseekError(f"{experiment} cannot be applied: {error}") from None


def _data_of(revision: str | None) -> list[Path]:
    """What a revision, or else the workspace, has added to DVC."""
    with Repo(rev=revision) as repo:
        outs = (out for out in repo.index.outs if out.use_cache and out.stage.is_data_source)
        return [Path(*out.index_key[1]) for out in outs]


def _require_held(repo: Repo, data: Path) -> None:
    path = str(data.absolute())
    for file in [path] if data.is_file() else repo.dvcignore.find(repo.fs, path):
        if not repo.cache.local.exists(hash_file(file, repo.fs, "md5", repo.state)[1].value):
            raise ClaimseekError(
                f"{Path(file).relative_to(repo.root_dir)} would be lost, as DVC does not hold it: "
                f"run `dvc add {data}` first, or move it away"
            )


if __name__ == "__main__":
    run(main)
