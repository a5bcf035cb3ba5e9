"""From a model's name to its files on disk, or to a message that says what to do."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from huggingface_hub import constants, errors, model_info, snapshot_download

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

    @property
    def pinned_name(self) -> str:
        """A name that finds these very files again, from any working directory."""
        return f"{self.name}@{self.revision}" if self.on_hub else str(self.folder.resolve())

    @contextmanager
    def loading(self, role: str) -> Iterator[None]:
        """Explain a failure to load the files as `role`."""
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
        return Checkpoint(name, folder, _folder_hash(folder), on_hub=False)
    repository, _, revision = name.partition("@")
    folder = _snapshot(repository, revision or None, weights)
    return Checkpoint(repository, folder, folder.name, on_hub=True)


@cache
def _snapshot(repository: str, revision: str | None, weights: bool) -> Path:
    def get(*, offline: bool) -> Path:
        folder = snapshot_download(
            repository,
            revision=revision,
            allow_patterns=_WANTED,
            ignore_patterns=_UNWANTED if weights else [*_UNWANTED, "*.safetensors"],
            local_files_only=offline,
        )
        return Path(folder)

    with _explained_refusal(repository):
        with suppress(OSError):
            if any((folder := get(offline=True)).rglob("*.safetensors")):
                return folder
        files = model_info(repository, revision=revision).siblings or []
        _require_weights(repository, (file.rfilename for file in files))
        log.info("Downloading %s%s.", "" if weights else "the tokenizer of ", repository)
        return get(offline=False)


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


def _advice(repository: str, error: BaseException) -> str:
    cause = error if isinstance(error, errors.HfHubHTTPError) else error.__cause__ or error
    page = f"https://huggingface.co/{repository}"
    log_in = "run `hf auth login` or set HF_TOKEN"
    if isinstance(cause, errors.GatedRepoError):
        return f"the model {repository} is gated: accept its terms at {page}, then {log_in}"
    if isinstance(cause, errors.RevisionNotFoundError):
        return f"the model {repository} has no such revision: see {page}"
    if isinstance(cause, errors.HfHubHTTPError) and cause.response.status_code in (401, 403, 404):
        return (
            f"the model {repository} is no local folder, and the Hub does not give it out "
            f"(HTTP {cause.response.status_code}): check the spelling; if it is gated or private, "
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
