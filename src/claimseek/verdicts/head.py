"""What reads a verdict, and where it comes from, out of an NLI model's top layers.

The model's own answer lets through a sentence that is nearly all true. The state of each token
still tells how that token fared, and a statement is only as sound as its worst one.
"""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load, save

from claimseek.storage.atomic import atomic_file
from claimseek.storage.vectors import Vectors
from claimseek.verdicts.features import Features


class Answer(NamedTuple):
    """The logits have a column each for supported, refuted and not enough evidence."""

    statement: Vectors
    tokens: Vectors
    lines: Vectors
    """For each line, about 1 if it settles the statement, and about 0 if not."""


class Head(NamedTuple):
    """Affine maps, each with its bias as the last row. `tuning.training` fits them."""

    doubts: Vectors
    """From a token's states to how wrong it is, and how unstated."""
    tokens: Vectors
    """From those doubts to the token's logits."""
    statement: Vectors
    """From `pooled` to the statement's logits."""
    lines: Vectors

    @classmethod
    def load(cls, path: Path) -> "Head":
        """What `save` wrote."""
        return cls(**load(path.read_bytes()))

    def save(self, path: Path) -> None:
        """As safetensors."""
        with atomic_file(path) as file:
            file.write(save({name: each.copy("C") for name, each in self._asdict().items()}))

    @property
    def fingerprint(self) -> str:
        """For a cache's key."""
        return sha256(b"".join(each.tobytes() for each in self)).hexdigest()

    def answer(self, features: Features) -> Answer:
        """For one window."""
        doubts = mapped(features.tokens, self.doubts)
        return Answer(
            mapped(pooled(features.logits, doubts), self.statement),
            mapped(doubts, self.tokens),
            mapped(features.lines, self.lines)[:, 0],
        )


def pooled(logits: Vectors, doubts: Vectors) -> Vectors:
    """The model's own odds against a statement, its tokens' worst doubts, and their mean."""
    worst = [*doubts.max(axis=0), doubts.sum(axis=1).max()]
    return np.array([*(logits[1:] - logits[0]), *worst, *doubts.mean(axis=0)], np.float32)


def mapped(rows: Vectors, affine: Vectors) -> Vectors:
    """Apply one of a head's maps."""
    return np.asarray(rows.astype(np.float32) @ affine[:-1] + affine[-1])
