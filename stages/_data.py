"""Making sure that a track's data is there, and that DVC holds it."""

import logging
import os
import shutil
import subprocess
from pathlib import Path

from claimseek.datasets.download import Catalogue, PublicFile, obtain_all
from claimseek.errors import ClaimseekError
from stages._dvc import experiment_start, hold, workspace
from stages._shell import read_yaml

MIRROR_VARIABLE = "CLAIMSEEK_MIRROR"
LEADS = "wikipedia"

_DATA = Path("data")

log = logging.getLogger("claimseek.data")


def provide(parameter: str, path: Path, dataset: str, catalogue: Catalogue) -> None:
    """Get and track the public `dataset` if `path` is its place, or else check the user's data."""
    if files := public_files(path, dataset, catalogue):
        _get(dataset, files)
        _track(dataset, [file for file in files if (_DATA / file.path).exists()])
    elif not path.exists():
        if _pointer(path) or not (pointer := _pointer(path, workspace())):
            raise ClaimseekError(f"{parameter}: {why_missing(path)}")
        _check_out_as_queued(path, pointer)
    elif pointer := _pointer(path):
        _git("add", "--", str(pointer))
    elif _git("check-ignore", "--", str(path)):
        log.warning(
            "DVC does not hold %s, so no experiment can bring it back, and --queue and --temp do "
            "not find it: %s.",
            path,
            _how_to_add(path),
        )


def public_files(path: Path, dataset: str, catalogue: Catalogue) -> list[PublicFile]:
    """The dataset's pinned files, or none if `path` is not where they go."""
    files = catalogue.datasets.get(dataset, [])
    is_public = all(path in (_DATA / file.path, _DATA / Path(file.path).parts[0]) for file in files)
    return files if is_public else []


def why_missing(path: Path) -> str:
    """What to do about data that is not there."""
    if _pointer(path):
        return f"{path} is missing: `dvc pull --allow-missing` brings it back"
    if (workspace() / path).exists():
        return f"{path} is not in this experiment's copy of the repository: {_how_to_add(path)}"
    return f"{path} is missing"


def _get(dataset: str, files: list[PublicFile]) -> None:
    """Download into the workspace, so that all experiments share one download."""
    store, mirror = workspace() / _DATA, os.environ.get(MIRROR_VARIABLE)
    lacking = [file for file in files if not (_DATA / file.path).exists()]
    wanted = [file for file in lacking if not (store / file.path).exists()]
    if wanted:
        log.info("Getting %s from %s.", dataset, mirror or "its pinned address")
    faults = "; ".join(obtain_all(wanted, store, workspace() / mirror if mirror else None))
    for file in lacking:
        if (store / file.path).exists() and not (own := _DATA / file.path).exists():
            own.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(store / file.path, own)
    if not any((_DATA / file.path).exists() for file in files):
        raise ClaimseekError(
            f"{dataset} could not be got ({faults}); {MIRROR_VARIABLE} can name a folder with it"
        )
    if faults:  # The reader knows which files its variant needs.
        log.warning("A part of %s could not be got (%s).", dataset, faults)


def _track(dataset: str, files: list[PublicFile]) -> None:
    """Add each file, as DVC would take a user's files in the same folder for strays."""
    if new := [file.path for file in files if not _pointer(_DATA / file.path)]:
        from dvc.utils.serialize import modify_yaml

        pointer, hashes = _DATA / f"{dataset}.dvc", hold([_DATA / path for path in new])
        with modify_yaml(pointer) as content:
            content.setdefault("outs", []).extend(
                {"md5": md5, "size": (_DATA / path).stat().st_size, "hash": "md5", "path": path}
                for path, md5 in zip(new, hashes, strict=True)
            )
        _git("add", "--", str(pointer))


def _check_out_as_queued(path: Path, pointer: Path) -> None:
    """Get added data whose `.dvc` file this copy lacks, as git did not know it."""
    from dvc.repo import Repo

    data = workspace() / path
    changed = (each.stat().st_mtime for each in [data, *data.rglob("*")] if each.exists())
    if int(max(changed, default=0)) > experiment_start().seconds:
        raise ClaimseekError(
            f"{path} has changed since this experiment was queued: commit {pointer}, so that each "
            "experiment keeps its own version, and queue it again"
        )
    pointer.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(workspace() / pointer, pointer)
    _git("add", "--", str(pointer))
    with Repo() as repo:
        repo.checkout([str(pointer)])


def _pointer(path: Path, root: Path = Path()) -> Path | None:
    """The `.dvc` file in the repository `root` that holds `path`, if there is one."""
    places = [path, *path.parents]
    on_top = (each.relative_to(root) for each in (root / _DATA).glob("*.dvc"))
    for pointer in (*on_top, *(Path(f"{place}.dvc") for place in places)):
        outs = read_yaml(root / pointer)["outs"] if (root / pointer).is_file() else []
        if any(pointer.parent / out["path"] in places and out.get("cache", True) for out in outs):
            return pointer
    return None


def _how_to_add(path: Path) -> str:
    if path.is_relative_to(_DATA / "sample"):
        return "move it to a folder of its own under data/, and `dvc add` that"
    # Git sees a .dvc file only at the top of data/.
    return f"run `dvc add {Path(*path.parts[:2]) if path.is_relative_to(_DATA) else path}`"


def _git(*arguments: str) -> bool:
    return subprocess.run(["git", *arguments], capture_output=True, check=False).returncode == 0
