"""Whether a sentence takes something back, told from its vector in any language."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import regex
from numpy.typing import NDArray

from claimseek.config.settings import WEIGHTS
from claimseek.storage.vectors import Vectors, VectorSpace

RETRACTIONS_FILE = WEIGHTS / "retractions.npz"

NONE, DENIAL, NOTICE, HEADING = KINDS = "none", "denial", "notice", "heading"
"""A denial answers a sentence, a notice speaks of its page, and a heading announces myths."""

_SHOUTED_LABEL = regex.compile(r"^\p{Lu}{4}[\p{Lu}'’ ]*?(?=:| [-–—] )")


def without_shouting(sentence: str) -> str:
    """What is embedded. The embedder hardly knows a word in capitals, such as "RETRACTED"."""
    if sentence.isupper():
        return sentence.capitalize()
    return _SHOUTED_LABEL.sub(lambda label: label[0].capitalize(), sentence)


class RetractionKinds(NamedTuple):
    """A network with one hidden layer, and the embedder whose vectors it was fitted on."""

    hidden: Vectors
    hidden_bias: Vectors
    output: Vectors
    output_bias: Vectors
    threshold: float
    revision: str
    document_prefix: str

    @classmethod
    def load(cls, path: Path = RETRACTIONS_FILE) -> Self:
        """From a file with an array for each field."""
        with np.load(path) as arrays:
            fields = (arrays[name] for name in cls._fields)
            return cls._make(each if each.ndim else each.item() for each in fields)

    def applies_to(self, space: VectorSpace) -> bool:
        """Precision only rounds, so it does not count."""
        return (self.revision, self.document_prefix) == (space.revision, space.document_prefix)

    def probabilities(self, vectors: Vectors) -> NDArray[np.float64]:
        """A row for each vector, and a column for each of `KINDS`."""
        states = (vectors @ self.hidden + self.hidden_bias).clip(min=0)
        odds = np.exp(states @ self.output + self.output_bias, dtype=np.float64)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def of(self, vectors: Vectors) -> list[str]:
        """Each sentence's kind."""
        return [
            KINDS[1 + int(row[1:].argmax())] if 1 - row[0] > self.threshold else NONE
            for row in self.probabilities(vectors)
        ]
