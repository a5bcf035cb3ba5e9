"""The model reads each pair once. Training then runs on what was stored, in seconds."""

from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np

from claimseek.models.pair_states import StateModel
from claimseek.records import Span
from claimseek.storage.atomic import atomic_file
from claimseek.storage.cache import Cache, Codec, digest
from claimseek.verdicts.features import Features, Pair, features_of


def stored_features(pairs: Sequence[Pair], model: StateModel, folder: Path) -> list[list[Features]]:
    """Each pair's features, window by window. A run that was killed goes on where it was."""
    files = {pair: folder / f"{_key(pair, model)}.npz" for pair in pairs}
    missing = [pair for pair, file in files.items() if not file.exists()]
    for done in features_of(missing, model, "Reading pairs"):
        for pair, windows in done.items():
            with atomic_file(files[pair]) as file:
                file.write(_packed(windows))
    return [_unpacked(files[pair].read_bytes()) for pair in pairs]


class CachedFeatures:
    """`features_of` through the user's cache, which is private and bounded."""

    def __init__(self) -> None:
        self._cache = Cache("states", of="pairs")

    def __call__(
        self, pairs: Sequence[Pair], model: StateModel, title: str
    ) -> Iterator[dict[Pair, list[Features]]]:
        """New ones are rounded like stored ones, so that a second run gives the same."""

        def compute(missing: list[Pair]) -> Iterator[dict[Pair, bytes]]:
            for done in features_of(missing, model, title):
                yield {pair: _packed(windows) for pair, windows in done.items()}

        key = partial(_key, model=model)
        packed = self._cache.get_or_compute(pairs, compute, Codec(bytes, bytes), key)
        return ({pair: _unpacked(own)} for pair, own in zip(pairs, packed, strict=True))


def _key(pair: Pair, model: StateModel) -> str:
    return digest(model.conditions, model.max_tokens, pair)


def _packed(windows: list[Features]) -> bytes:
    arrays, file = (np.asarray(field) for window in windows for field in window), BytesIO()
    np.savez(file, *(each.astype("f2") if each.dtype == "f4" else each for each in arrays))
    return file.getvalue()


def _unpacked(content: bytes) -> list[Features]:
    with np.load(BytesIO(content)) as stored:
        arrays = list(stored.values())
    fields = len(Features._fields)
    windows = (Features(*arrays[at : at + fields]) for at in range(0, len(arrays), fields))
    return [
        each._replace(
            places=[Span(*map(int, place)) for place in each.places], rows=list(map(int, each.rows))
        )
        for each in windows
    ]
