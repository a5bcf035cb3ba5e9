"""The folder that `claimseek tune` writes. It needs none of the weights in the package."""

import os
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple, Self

from safetensors.numpy import load, save

from claimseek.errors import ClaimseekError
from claimseek.models.hub import locate
from claimseek.records import Record
from claimseek.storage.atomic import atomic_file
from claimseek.storage.jsonl import read_manifest, write_json
from claimseek.storage.vectors import Vectors
from claimseek.verdicts.calibration import Calibration
from claimseek.verdicts.head import Head
from claimseek.verdicts.passing import Passing
from claimseek.verdicts.reader import Weights

Script = Literal["latin", "any"]
"""Which pairs a model reads. That for `any` script gets those that no other takes."""

_MANIFEST, _ARRAYS = "tuned.json", "weights.safetensors"


class Fitted(NamedTuple):
    """A model, and the weights that belong to this very revision of it."""

    model: str
    """`owner/model@revision`, or a folder."""
    revision: str
    weights: Weights

    def require_its_model(self) -> None:
        """A name on the Hub is pinned, but a folder can change."""
        if locate(self.model).revision != self.revision:
            raise ClaimseekError(
                f"the verifier was tuned on other files than {self.model} now holds: put them "
                f"back, give their place as `model` in {_MANIFEST}, or run `claimseek tune` again"
            )


class _Model(Record):
    model: str
    revision: str
    calibration: Calibration


class _Manifest(Record):
    version: int = 1
    models: dict[Script, _Model]
    passing: Passing
    weights_sha256: str
    learned: tuple[str, ...]


class Tuned(NamedTuple):
    """All that a verifier needs besides its models."""

    models: dict[Script, Fitted]
    passing: Passing
    learned: frozenset[str] = frozenset()
    """The fingerprints of the rows that it has learned from."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        """What `save` wrote."""
        manifest, file = read_manifest(folder / _MANIFEST, _Manifest), folder / _ARRAYS
        content = file.read_bytes() if file.is_file() else b""
        if sha256(content).hexdigest() != manifest.weights_sha256 or "any" not in manifest.models:
            raise ClaimseekError(
                f"{folder} is damaged: copy it anew, or run `claimseek tune` again"
            )
        arrays, models = load(content), {}
        for script, own in manifest.models.items():
            maps = [arrays.get(f"{script}.{name}") for name in Head._fields]
            head = Head(*maps) if f"{script}.statement" in arrays else None  # type: ignore[arg-type]
            weights = Weights(head, own.calibration, arrays.get(f"{script}.correction"))
            models[script] = Fitted(own.model, own.revision, weights)
        return cls(models, manifest.passing, frozenset(manifest.learned))

    def save(self, folder: Path) -> None:
        """The manifest comes last, and has the hash of the weights that it belongs to."""
        arrays: dict[str, Vectors] = {}
        models = {}
        for script, (model, revision, (head, calibration, correction)) in self.models.items():
            own = (head._asdict() if head else {}) | {"correction": correction}
            arrays |= {f"{script}.{n}": a.copy("C") for n, a in own.items() if a is not None}
            models[script] = _Model(model=model, revision=revision, calibration=calibration)
        content = save(arrays)
        with atomic_file(folder / _ARRAYS) as file:
            file.write(content)
        manifest = _Manifest(
            models=models,
            passing=self.passing,
            weights_sha256=sha256(content).hexdigest(),
            learned=tuple(sorted(self.learned)),
        )
        write_json(folder / _MANIFEST, manifest)


def tuned_in(name: str | os.PathLike[str] | None) -> Tuned | None:
    """What `--verifier` names, unless that is a chat model or a folder from the pipeline."""
    return Tuned.load(Path(name)) if name and Path(name, _MANIFEST).is_file() else None


def require_replaceable(folder: Path) -> None:
    """Refuse, before any work, a place where the folder cannot go or would mix with other files."""
    nearest = next(each for each in (folder, *folder.resolve().parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise ClaimseekError(f"--out {folder}: no folder can be written there")
    if not (folder / _MANIFEST).is_file() and any(folder.glob("[!.]*")):
        raise ClaimseekError(
            f"--out {folder} holds files that `claimseek tune` did not write: name a new folder"
        )
