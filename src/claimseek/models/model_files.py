"""Which of a model's files are used."""

import json
from collections.abc import Iterable
from pathlib import Path

from claimseek.errors import ClaimseekError

# Weights come as safetensors only: the other formats are pickles, which can run code.
WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.spm", "*.jinja"]
# Kept among a model's files, it names them all, as the Hub's cache does not know what is missing.
LISTING = ".claimseek-files"


def has_all_listed(folder: Path) -> bool:
    """Whether a download into this folder was finished."""
    try:
        return all(
            (folder / file).is_file() for file in json.loads((folder / LISTING).read_bytes())
        )
    except (OSError, ValueError):
        return False


def require_weights(name: str, files: Iterable[str]) -> None:
    """Refuse a model that has only pickles."""
    if not any(file.endswith(".safetensors") for file in files):
        raise ClaimseekError(
            f"{name} has no safetensors weights, and pickled ones are not loaded: "
            "convert it with `save_pretrained`, and name that folder"
        )
