"""What `claimseek tune` learns: how a reading's logits should move on the user's kind of text."""

import numpy as np

from claimseek.storage.vectors import Vectors
from claimseek.verdicts.calibration import Chances
from claimseek.verdicts.features import Features
from claimseek.verdicts.head import mapped

ODDS = 2
"""How many of the `signals` come from the chances. The others are states."""

_LEAST_CHANCE = 1e-6


def signals(chances: Chances, features: Features) -> Vectors:
    """The odds of either objection against support, and the mean state of the statement."""
    logits = np.log(np.maximum(chances, _LEAST_CHANCE))
    mean = features.tokens.mean(axis=0, dtype=np.float32)
    return np.hstack([logits[1:] - logits[0], mean], dtype=np.float32)


def corrected(given: Vectors, correction: Vectors) -> Chances:
    """A correction is an affine map from the first so many `signals` to new logits."""
    return Chances.of(mapped(given[: len(correction) - 1], correction))
