"""Which parts of a claim the evidence bears out, as the NLI model's inner states show it.

The model's own answer is one for the whole claim, and for a long claim mostly "neutral". Below its
top layer, each token's state still tells how that token fared, and a linear probe can read this.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np
from safetensors.numpy import load
from scipy.special import softmax

from claimseek.config.settings import WEIGHTS
from claimseek.records import Span
from claimseek.storage.vectors import Vectors

PROBES_FILE = WEIGHTS / "verdicts/probes.safetensors"

Unit = Literal["word", "value", "claim"]
UNITS: tuple[Unit, ...] = get_args(Unit)


class Chances(NamedTuple):
    """They add up to 1."""

    supported: float
    refuted: float
    not_enough_evidence: float


class Marks(NamedTuple):
    """The places of a claim's tokens, and logits by token, unit and verdict."""

    places: Sequence[Span]
    logits: Vectors

    @classmethod
    def alike(cls, claim: str, chances: Chances) -> "Marks":
        """For a model without probes, whose one answer has to stand for every part."""
        logits = np.log(np.maximum(chances, 1e-6), dtype=np.float32)
        return cls([Span(0, len(claim))], np.tile(logits, (1, len(UNITS), 1)))

    def of(self, unit: Unit, span: Span) -> Chances:
        """How a word, a value or the claim fared."""
        logits = mean_within(span, self.places, self.logits)[UNITS.index(unit)]
        return Chances(*softmax(logits).tolist())


class Probes(NamedTuple):
    """A logistic regression for each unit, with their columns side by side."""

    weights: Vectors
    bias: Vectors

    @classmethod
    def shipped(cls) -> "Probes":
        """`make shipped` writes them."""
        return cls(**load(PROBES_FILE.read_bytes()))

    def marks(self, places: Sequence[Span], weighted_states: Vectors) -> Marks:
        """From the tokens' states, times `weights`."""
        shape = len(places), len(UNITS), len(Chances._fields)
        return Marks(places, (weighted_states + self.bias).reshape(shape))


def mean_within(span: Span, places: Sequence[Span], rows: Vectors) -> Vectors:
    """The mean row of the tokens that overlap a span, or zeros if the tokenizer dropped it."""
    own = rows[[n for n, place in enumerate(places) if span.overlaps(place)]]
    return np.asarray(own.sum(axis=0) / max(len(own), 1))
