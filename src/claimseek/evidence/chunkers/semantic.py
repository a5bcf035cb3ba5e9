"""Semantic chunking: cut between the neighbouring sentences that are least alike."""

from collections.abc import Sequence

import numpy as np

from claimseek.evidence.chunkers.seek import measure_shifts
from claimseek.evidence.settings import SeekSettings
from claimseek.storage.vectors import Vectors


def find_cuts(sentences: Sequence[str], vectors: Vectors, settings: SeekSettings) -> list[int]:
    """The sentences whose distance from the one before reaches the page's percentile."""
    if len(vectors) < 2:
        return []
    shifts = measure_shifts(vectors, window=1, smoothing=1, percentile=settings.percentile)
    return [int(at) + 1 for at in np.flatnonzero(shifts.is_high)]
