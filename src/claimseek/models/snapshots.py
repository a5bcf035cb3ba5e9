"""Fetching a model from the Hub, once, or saying what to do if that fails."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

from huggingface_hub import constants, errors, hf_hub_download, model_info, snapshot_download
from huggingface_hub.utils import filter_repo_objects, httpx  # type: ignore[attr-defined]

from claimseek.errors import ClaimseekError
from claimseek.models.model_files import LISTING, WANTED, require_weights

_UNWANTED = ["onnx/*", "openvino/*", "original/*", "runs/*", "consolidated*"]
# Without one of these, a model may load and be another model.
_ESSENTIAL = (".safetensors", "modules.json", "bert_config.json", "tokenizer_config.json")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_FILES_OF_LAYER = {
    "Transformer": ["config.json", "*.safetensors"],
    "Dense": ["config.json", "*.safetensors"],
    "Pooling": ["config.json"],
}
_FETCH_ERRORS = (OSError, httpx.HTTPError, errors.XetDownloadError)

log = logging.getLogger(__name__)


@cache
def snapshot(repository: str, revision: str | None, weights: bool) -> Path:
    """The folder of a model's files, with or without its `weights`."""

    def on_disk() -> Path:
        return Path(
            snapshot_download(
                repository,
                revision=revision,
                allow_patterns=WANTED,
                ignore_patterns=[*_UNWANTED, *skipped],
                local_files_only=True,
            )
        )

    skipped = [] if weights else ["*.safetensors"]
    with _explained_refusal(repository), patch.object(constants, "HF_HUB_DISABLE_TELEMETRY", True):
        unlisted = None
        with suppress(OSError, ValueError):
            if _is_whole(folder := on_disk(), skipped):
                if (folder / LISTING).is_file():
                    return folder
                # Another program may have fetched only what it needed. That commit is completed.
                unlisted = folder
        try:
            _download(repository, unlisted.name if unlisted else revision, skipped)
        except _FETCH_ERRORS:
            if not (unlisted and _is_whole(unlisted, skipped)):
                raise
        return on_disk()


def _download(repository: str, revision: str | None, skipped: list[str]) -> None:
    """Download file by file: `snapshot_download` fails on a mirror that cannot list folders."""
    info = model_info(repository, revision=revision, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    names = [each.rfilename for each in info.siblings or []]
    files = list(filter_repo_objects(names, allow_patterns=WANTED, ignore_patterns=_UNWANTED))
    require_weights(repository, files)
    planned = []
    for file in list(filter_repo_objects(files, ignore_patterns=skipped)):
        try:
            planned.append(hf_hub_download(repository, file, revision=revision, dry_run=True))
        except OSError as error:
            # A mirror may list notes and logs that it does not hold.
            if file.endswith(_ESSENTIAL) or _status(error) != 404:
                raise
            log.warning("%s lists %s, which is not there.", repository, file)
            files.remove(file)
    if size := sum(each.file_size or 0 for each in planned if each.will_download):
        log.warning("Downloading %s, once: %.0f MB.", repository, size / 1e6)
    with suppress(OSError, IndexError):  # A read-only folder of models must still serve.
        folder = Path(planned[0].local_path).parents[planned[0].filename.count("/")]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / LISTING).write_text(json.dumps(files))
    for each in planned:
        hf_hub_download(repository, each.filename, revision=revision)


def _is_whole(folder: Path, skipped: list[str]) -> bool:
    """Whether all files are there that the listing names or, without one, the configuration."""
    if (listing := folder / LISTING).is_file():
        files = filter_repo_objects(json.loads(listing.read_bytes()), ignore_patterns=skipped)
        return all((folder / file).is_file() for file in files)
    needed = _FILES_OF_LAYER["Transformer"]
    if (modules := folder / "modules.json").is_file():
        needed = [
            str(Path(layer["path"], file))
            for layer in json.loads(modules.read_bytes())
            for file in _FILES_OF_LAYER.get(layer["type"].rpartition(".")[2], [])
        ]
    if (index := folder / "model.safetensors.index.json").is_file():
        needed = [*needed, *set(json.loads(index.read_bytes())["weight_map"].values())]
    has_vocabulary = any(any(folder.rglob(pattern)) for pattern in _VOCABULARIES)
    return has_vocabulary and all(any(folder.glob(pattern)) for pattern in needed)


@contextmanager
def _explained_refusal(repository: str) -> Iterator[None]:
    """Turn the Hub's errors about a model into advice."""
    try:
        yield
    except errors.HFValidationError:
        raise ClaimseekError(
            f"the model {repository!r} is neither a folder nor a Hugging Face name (owner/model)"
        ) from None
    except _FETCH_ERRORS as error:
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
