"""From a model's name to its files on disk."""

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from huggingface_hub import constants
from safetensors import SafetensorError

from claimseek.errors import ClaimseekError
from claimseek.models.model_files import WANTED, has_all_listed, require_weights
from claimseek.storage.cache import digest

_NO_BAR = {"disable": True}


@dataclass(frozen=True)
class Checkpoint:
    """A model's files."""

    name: str
    folder: Path
    revision: str
    """The Hub's commit, or a hash of a local folder's files."""
    on_hub: bool

    @cached_property
    def config(self) -> dict[str, Any]:
        """Its `config.json`, without the defaults that transformers would add."""
        try:
            return dict(json.loads((self.folder / "config.json").read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ClaimseekError(f"{self.name} has no readable config.json: {error}") from error

    @contextmanager
    def loading(self, role: str) -> Iterator[None]:
        """Quieten transformers, and explain its failure to load the files as `role`."""
        from transformers.utils import logging as their_log

        level = their_log.get_logger().level
        hook = their_log.set_tqdm_hook(lambda bar, items, rest: bar(*items, **rest | _NO_BAR))
        their_log.set_verbosity(logging.ERROR)
        try:
            yield
        except (OSError, ValueError, KeyError, ImportError, SafetensorError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise ClaimseekError(f"{self.name} cannot be loaded as {role}: {cause}") from error
        finally:
            their_log.set_verbosity(level)
            their_log.set_tqdm_hook(hook)


def locate(name: str, *, weights: bool = True) -> Checkpoint:
    """Find a local folder, or `owner/model[@revision]` on the Hub, which is asked only once.

    With `weights=False`, the weights must exist, but only the other files are downloaded.
    """
    folder = Path(name).expanduser()
    if folder.is_dir():
        require_weights(name, map(str, folder.rglob("*.safetensors")))
        # sentence-transformers would load a layer's pickle, whatever it is told.
        for layer in (pickled.parent for pickled in folder.glob("[0-9]*/pytorch_model.bin")):
            require_weights(str(layer), map(str, layer.glob("*.safetensors")))
        return Checkpoint(name, folder, _folder_hash(folder), on_hub=False)
    repository, _, revision = name.partition("@")
    folder = _snapshot(repository, revision, weights)
    return Checkpoint(repository, folder, folder.name, on_hub=True)


def _snapshot(repository: str, revision: str, weights: bool) -> Path:
    """The Hub's client is slow to import, and not needed for a commit that is on disk."""
    in_cache = Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}", "snapshots")
    if revision.isalnum() and has_all_listed(in_cache / revision):
        return in_cache / revision
    from claimseek.models.snapshots import snapshot

    return snapshot(repository, revision or None, weights)


def _folder_hash(folder: Path) -> str:
    hashes = {}
    for path in (path for pattern in WANTED for path in folder.rglob(pattern)):
        with path.open("rb") as file:
            hashes[path.relative_to(folder).as_posix()] = hashlib.file_digest(file, "sha256")
    return digest({name: file_hash.hexdigest() for name, file_hash in hashes.items()})
