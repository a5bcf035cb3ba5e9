"""Hashes of the local inputs that `dvc.yaml` cannot name, on which their readers depend instead."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from claimseek.storage.atomic import write_text
from claimseek.storage.jsonl import write_json

MODELS = Path("artifacts/fingerprints/models")

_MODEL_KEYS = ("model", "query_model", "embedder", "reranker")


def model_slots(section: str, values: Mapping[str, Any]) -> Iterator[tuple[str, Path | None]]:
    """A section's parameters that name a model, each with its folder if the model is local."""
    for key in (key for key in _MODEL_KEYS if key in values):
        folder = Path(values[key] or "").expanduser()
        yield f"{section}.{key}", folder if values[key] and folder.is_dir() else None


def file_hashes(folder: Path) -> dict[str, str | None]:
    """The hash of each file that is not hidden. DVC reads a file again only if it has changed."""
    from dvc.repo import Repo
    from dvc_data.hashfile.hash import hash_file

    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    # An experiment runs in a copy, and DVC_ROOT is the workspace, which remembers the hashes.
    with Repo(os.environ.get("DVC_ROOT"), config={"core": {"no_scm": True}}) as repo:
        return {
            name: hash_file(str(folder.resolve() / name), repo.fs, "md5", repo.state)[1].value
            for name in sorted(names)
            if "/." not in f"/{name}"
        }


def add_late_models(section: str, values: Mapping[str, Any]) -> None:
    """Fingerprint a folder that was missing before, when its name passed for one on the Hub."""
    for slot, folder in model_slots(section, values):
        if folder and (path := MODELS / slot).exists() and path.read_bytes() == b"{}\n":
            write_json(path, file_hashes(folder))


def set_trigger(path: Path, *, has_local_inputs: bool) -> None:
    """Have DVC run the calling stage every time, or only when its other dependencies change.

    `always_changed` cannot be a variable, but a dependency can, and each run changes `dvc.lock`.
    """
    trigger = "dvc.lock" if has_local_inputs else "artifacts/params_checked.txt"
    write_text(path, f"# Written by the pipeline: see docs/pipeline.md.\ntrigger: {trigger}\n")
