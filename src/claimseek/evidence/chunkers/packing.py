"""Sentence packing: fill each chunk up to the token budget, whatever the topic."""

from claimseek.evidence.settings import SeekSettings
from claimseek.storage.vectors import Vectors


def find_cuts(vectors: Vectors, settings: SeekSettings) -> list[int]:
    """None: the budget makes all the cuts."""
    return []
