"""Sentence packing: fill each chunk up to the token budget, whatever the topic."""

from collections.abc import Sequence

from claimseek.evidence.settings import SeekSettings
from claimseek.storage.vectors import Vectors


def find_cuts(sentences: Sequence[str], vectors: Vectors, settings: SeekSettings) -> list[int]:
    """None: the budget makes all the cuts."""
    return []
