"""An untrained inference model that reads all the evidence as one text."""

from pathlib import Path

from claimseek.classifiers.card import Card
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.models.runtime import Runtime


def load(folder: Path, card: Card, runtime: Runtime) -> NliClassifier:
    """The model that the card names."""
    return NliClassifier(card.model, card.max_tokens, card.labels, runtime, joined=True)
