"""Files that are made once from a model's own, and kept beside the downloaded models."""

import os
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from huggingface_hub import constants

from claimseek.models.hub import Checkpoint
from claimseek.storage.cache import digest
from claimseek.storage.cache_folder import cache_folder, subfolder

_MAKERS = ("claimseek", "transformers", "sentence-transformers", "ctranslate2")


def derived_folder(checkpoint: Checkpoint, kind: str, fill: Callable[[Path], None]) -> Path:
    """A folder that `fill` has written, now or earlier. It appears whole or not at all."""
    name = f"{kind}-{digest(checkpoint.revision, *_makers_versions())[:20]}"
    usual = Path(constants.HF_ASSETS_CACHE, "claimseek", name)
    # Shared machines and containers often hold their models in a folder that is read-only.
    is_writable = os.access(next(each for each in usual.parents if each.exists()), os.W_OK)
    for folder in (usual, cache_folder() / "models" / name):
        if folder.is_dir():
            return folder
    folder = usual if is_writable else subfolder("models") / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")), TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.is_dir():
            (unfinished := Path(scratch, name)).mkdir()
            fill(unfinished)
            unfinished.rename(folder)
    return folder


@cache
def _makers_versions() -> list[str]:
    return list(map(version, _MAKERS))
