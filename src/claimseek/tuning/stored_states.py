"""The model reads each pair once. Training then runs on what was stored, in seconds."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from claimseek.models.pair_states import StateModel
from claimseek.records import Span
from claimseek.storage.atomic import atomic_file
from claimseek.storage.cache import digest
from claimseek.verdicts.features import Features, Pair, features_of


def stored_features(pairs: Sequence[Pair], model: StateModel, folder: Path) -> list[list[Features]]:
    """Each pair's features, window by window. A run that was killed goes on where it was."""
    files = {p: folder / f"{digest(model.conditions, model.max_tokens, p)}.npz" for p in pairs}
    missing = [pair for pair, file in files.items() if not file.exists()]
    for done in features_of(missing, model, "Reading pairs"):
        for pair, windows in done.items():
            _write(files[pair], windows)
    return [_read(files[pair]) for pair in pairs]


def _write(path: Path, windows: list[Features]) -> None:
    arrays = (np.asarray(field) for window in windows for field in window)
    with atomic_file(path) as file:
        np.savez(file, *(each.astype("f2") if each.dtype == "f4" else each for each in arrays))


def _read(path: Path) -> list[Features]:
    with np.load(path) as stored:
        arrays = list(stored.values())
    fields = len(Features._fields)
    windows = (Features(*arrays[at : at + fields]) for at in range(0, len(arrays), fields))
    return [
        each._replace(
            places=[Span(*map(int, place)) for place in each.places], rows=list(map(int, each.rows))
        )
        for each in windows
    ]
