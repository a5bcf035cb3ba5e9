"""Inference through the cache, which keeps each batch's outputs as soon as it is done."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from claimseek.models.batching import Item
from claimseek.models.runtime import Runtime
from claimseek.storage.cache import Cache
from claimseek.storage.vectors import Vectors


def remembered_rows(
    compute: Callable[[list[Item]], Iterable[Vectors]],
    items: Sequence[Item],
    length: Callable[[Item], int],
    cache: Cache,
    runtime: Runtime,
    title: str,
) -> list[Vectors]:
    """A row of numbers for each item. `compute` is called only for those that the cache lacks."""

    def compute_and_keep(batch: list[Item]) -> list[Vectors]:
        computed = [row.astype("<f4") for row in compute(batch)]
        cache.put({repr(item): row.tobytes() for item, row in zip(batch, computed, strict=True)})
        return computed

    stored = {item: cache.get(repr(item)) for item in items}
    rows = {item: np.frombuffer(row, "<f4") for item, row in stored.items() if row}
    if missing := [item for item in stored if item not in rows]:
        rows |= zip(missing, runtime.map(compute_and_keep, missing, length, title), strict=True)
    return [rows[item] for item in items]
