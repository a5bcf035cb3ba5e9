"""SEEK: cut where the sentences before a boundary differ most from those after it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimseek.evidence.settings import SeekSettings
from claimseek.storage.vectors import Vectors, unit_length

Scores = NDArray[np.float64]

# Scores that differ by less are equal but for the rounding of 32-bit vectors.
_DECIMALS = 6


class Shifts(NamedTuple):
    """Score `i` belongs to the boundary between the sentences `i` and `i + 1`."""

    raw: Scores
    smoothed: Scores
    threshold: float

    @property
    def is_high(self) -> NDArray[np.bool_]:
        """Where the threshold is met. A page's lowest score is no shift, even if most equal it."""
        return np.asarray((self.smoothed >= self.threshold) & (self.smoothed > self.smoothed.min()))


def find_cuts(sentences: Sequence[str], vectors: Vectors, settings: SeekSettings) -> list[int]:
    """The sentences that start a new topic.

    Smoothing spreads one shift over its neighbours, so each run of high scores gives one cut,
    at its highest raw score.
    """
    if len(vectors) < 2:
        return []
    shifts = measure_shifts(vectors, settings.window, settings.smoothing, settings.percentile)
    runs = groupby(range(len(shifts.raw)), key=shifts.is_high.tolist().__getitem__)
    return [max(run, key=lambda at: shifts.raw[at]) + 1 for is_high, run in runs if is_high]


def measure_shifts(vectors: Vectors, window: int, smoothing: int, percentile: float) -> Shifts:
    """The paper's scores for two or more sentences. Windows shrink at the page's edges."""
    boundaries = np.arange(1, len(vectors))
    before = _means(vectors, boundaries - window, boundaries)
    after = _means(vectors, boundaries, boundaries + window)
    cosines = np.sum(unit_length(before) * unit_length(after), axis=1, dtype=np.float64)
    raw: Scores = np.asarray(1 - cosines).round(_DECIMALS)
    at, reach = np.arange(len(raw)), smoothing // 2
    smoothed = _means(raw[:, None], at - reach, at + reach + 1)[:, 0].round(_DECIMALS)
    return Shifts(raw, smoothed, float(np.percentile(smoothed, percentile)))


def _means(rows: NDArray[np.floating], starts: NDArray[np.int_], ends: NDArray[np.int_]) -> Scores:
    """The mean of `rows[start:end]` for each pair, clipped to the rows that exist."""
    starts, ends = starts.clip(0, len(rows)), ends.clip(0, len(rows))
    sums = np.pad(np.cumsum(rows, axis=0, dtype=np.float64), ((1, 0), (0, 0)))
    return np.asarray((sums[ends] - sums[starts]) / (ends - starts)[:, None])
