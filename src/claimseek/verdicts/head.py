"""A small network that reads a verdict, and where it comes from, out of an NLI model's states.

The model's own answer about a long claim is mostly "neutral", and it believes a sentence that its
page takes back. Below its top layer, each token's state still tells how that token fared.
"""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load, save
from scipy.special import logsumexp

from claimseek.storage.atomic import atomic_file
from claimseek.storage.vectors import Vectors
from claimseek.verdicts.features import Features


class Logits(NamedTuple):
    """The first two have a column for supported, refuted and not enough evidence."""

    statement: Vectors
    tokens: Vectors
    lines: Vectors
    """For each line, whether it settles the statement."""


class Head(NamedTuple):
    """Affine maps, each with its bias as the last row. `tuning.network` learns them."""

    hidden: Vectors
    tokens: Vectors
    pooled: Vectors
    summary: Vectors
    lines: Vectors

    @classmethod
    def load(cls, path: Path) -> "Head":
        """What `save` wrote."""
        return cls(**load(path.read_bytes()))

    def save(self, path: Path) -> None:
        """As safetensors."""
        with atomic_file(path) as file:
            file.write(save(self._asdict()))

    @property
    def fingerprint(self) -> str:
        """For a cache's key."""
        return sha256(b"".join(each.tobytes() for each in self)).hexdigest()

    def logits(self, features: Features) -> Logits:
        """A statement is only as sound as its worst tokens."""
        hidden = np.maximum(_apply(self.hidden, features.tokens), 0)
        tokens = _apply(self.tokens, hidden)
        worst = logsumexp(tokens[:, 1:] - tokens[:, :1], axis=0)
        pooled = _apply(self.pooled, np.concatenate([features.logits, worst, hidden.mean(0)]))
        statement = pooled + _apply(self.summary, features.summary)
        return Logits(statement, tokens, _apply(self.lines, features.lines)[:, 0])


def _apply(affine: Vectors, rows: Vectors) -> Vectors:
    return np.asarray(rows @ affine[:-1] + affine[-1], np.float32)
