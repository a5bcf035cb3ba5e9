"""From a model's name to its files on disk, or to a message that says what to do."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from huggingface_hub import constants, errors, hf_hub_download, model_info, snapshot_download
from huggingface_hub.utils import filter_repo_objects  # type: ignore[attr-defined]

from claimseek.errors import ClaimseekError
from claimseek.storage.cache import digest

constants.HF_HUB_DISABLE_TELEMETRY = True

# Weights come as safetensors only: the other formats are pickles, which can run code.
_WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.spm", "*.jinja"]
_UNWANTED = ["onnx/*", "openvino/*", "original/*", "runs/*", "consolidated*"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Checkpoint:
    """A model's files."""

    name: str
    folder: Path
    revision: str
    """The Hub's commit, or a hash of a local folder's files."""
    on_hub: bool

    @contextmanager
    def loading(self, role: str) -> Iterator[None]:
        """Quieten transformers, and explain its failure to load the files as `role`."""
        from transformers.utils import logging as transformers_logging

        transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        transformers_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        try:
            yield
        except (OSError, ValueError, KeyError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise ClaimseekError(f"{self.name} cannot be loaded as {role}: {cause}") from error


def locate(name: str, *, weights: bool = True) -> Checkpoint:
    """Find a local folder, or `owner/model[@revision]` on the Hub, which is asked only once.

    Without `weights`, they are only looked for, and the other files are downloaded.
    """
    folder = Path(name).expanduser()
    if folder.is_dir():
        _require_weights(name, map(str, folder.rglob("*.safetensors")))
        # sentence-transformers would load a layer's pickle, whatever it is told.
        for layer in (pickled.parent for pickled in folder.glob("[0-9]*/pytorch_model.bin")):
            _require_weights(str(layer), map(str, layer.glob("*.safetensors")))
        return Checkpoint(name, folder, _folder_hash(folder), on_hub=False)
    repository, _, revision = name.partition("@")
    folder = _snapshot(repository, revision or None, weights)
    return Checkpoint(repository, folder, folder.name, on_hub=True)


@cache
def _snapshot(repository: str, revision: str | None, weights: bool) -> Path:
    def on_disk() -> Path:
        return Path(
            snapshot_download(
                repository,
                revision=revision,
                allow_patterns=_WANTED,
                ignore_patterns=unwanted,
                local_files_only=True,
            )
        )

    unwanted = _UNWANTED if weights else [*_UNWANTED, "*.safetensors"]
    with _explained_refusal(repository):
        with suppress(OSError):
            if _has_all_weights(folder := on_disk()):
                return folder
        files = [f.rfilename for f in model_info(repository, revision=revision).siblings or []]
        _require_weights(repository, files)
        wanted = filter_repo_objects(files, allow_patterns=_WANTED, ignore_patterns=unwanted)
        _download(repository, revision, wanted)
        return on_disk()


def _download(repository: str, revision: str | None, files: Iterable[str]) -> None:
    """File by file, as not every mirror lists folders. The main weights, last, mark the end."""
    ordered = sorted(files, key=lambda file: (file.endswith(".safetensors"), "/" not in file))
    planned = []
    for file in ordered:
        try:
            planned.append(hf_hub_download(repository, file, revision=revision, dry_run=True))
        except OSError as error:
            # A mirror may list notes and logs that it does not hold. Loading shows if one matters.
            if file.endswith(".safetensors") or _status(error) != 404:
                raise
            log.warning("%s lists %s, which is not there.", repository, file)
    if size := sum(each.file_size or 0 for each in planned if each.will_download):
        log.warning("Downloading %s, once: %.0f MB.", repository, size / 1e6)
    for each in planned:
        hf_hub_download(repository, each.filename, revision=revision)


def _has_all_weights(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    if index.is_file():
        shards = set(json.loads(index.read_bytes())["weight_map"].values())
        return all((folder / shard).is_file() for shard in shards)
    is_flat = (folder / "config.json").is_file()
    return any(folder.glob("*.safetensors" if is_flat else "*/*.safetensors"))


def _require_weights(name: str, files: Iterable[str]) -> None:
    if not any(file.endswith(".safetensors") for file in files):
        raise ClaimseekError(
            f"{name} has no safetensors weights, and pickled ones are not loaded: "
            "convert it with `save_pretrained`, and name that folder"
        )


@contextmanager
def _explained_refusal(repository: str) -> Iterator[None]:
    """Turn the Hub's errors about a model into advice."""
    try:
        yield
    except errors.HFValidationError:
        raise ClaimseekError(
            f"the model {repository!r} is neither a folder nor a Hugging Face name (owner/model)"
        ) from None
    except OSError as error:
        raise ClaimseekError(_advice(repository, error)) from error


def _cause(error: BaseException) -> BaseException:
    return error if isinstance(error, errors.HfHubHTTPError) else error.__cause__ or error


def _status(error: BaseException) -> int | None:
    cause = _cause(error)
    return cause.response.status_code if isinstance(cause, errors.HfHubHTTPError) else None


def _advice(repository: str, error: BaseException) -> str:
    cause = _cause(error)
    page = f"https://huggingface.co/{repository}"
    log_in = "run `hf auth login` or set HF_TOKEN"
    if isinstance(cause, errors.GatedRepoError):
        return f"the model {repository} is gated: accept its terms at {page}, then {log_in}"
    if isinstance(cause, errors.RevisionNotFoundError):
        return f"the model {repository} has no such revision: see {page}"
    if (status := _status(error)) in (401, 403, 404):
        return (
            f"the model {repository} is no local folder, and the Hub does not give it out "
            f"(HTTP {status}): check the spelling; if it is gated or private, "
            f"get access at {page}, then {log_in}"
        )
    detail = str(cause).strip().partition("\n")[0]
    return (
        f"the model {repository} is not on this machine, and could not be downloaded ({detail}): "
        "check the name, the connection and HF_HUB_OFFLINE, or name a local folder"
    )


def _folder_hash(folder: Path) -> str:
    hashes = {}
    for path in (path for pattern in _WANTED for path in folder.rglob(pattern)):
        with path.open("rb") as file:
            hashes[path.relative_to(folder).as_posix()] = hashlib.file_digest(file, "sha256")
    return digest({name: file_hash.hexdigest() for name, file_hash in hashes.items()})
