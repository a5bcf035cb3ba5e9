"""What `claimseek tune` learns: how a reading's logits should move on the user's kind of text."""

from collections.abc import Sequence

import numpy as np

from claimseek.storage.vectors import Vectors, softmax
from claimseek.verdicts.calibration import Chances
from claimseek.verdicts.features import Features
from claimseek.verdicts.head import mapped

ODDS = 2
"""How many of the `signals` come from the chances. The others are states."""

_LEAST_CHANCE = 1e-6


def signals(statement: Chances, tokens: Sequence[Chances], features: Features) -> Vectors:
    """The odds of either objection against support, and two means of the statement's states.

    In the second, a token counts by the odds against it, so that one changed word is not lost.
    Tuned folders depend on this very layout.
    """
    logits = np.log(np.maximum(statement, _LEAST_CHANCE))
    supported = np.clip([each.supported for each in tokens], _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    doubts = (1 - supported) / supported if tokens else None
    states = features.tokens.astype(np.float32)
    means = states.mean(axis=0), np.average(states, axis=0, weights=doubts)
    return np.hstack([logits[1:] - logits[0], *means]).astype(np.float32)


def corrected(given: Vectors, correction: Vectors) -> Chances:
    """A correction is an affine map from the first so many `signals` to new logits."""
    return chances_of(mapped(given[: len(correction) - 1], correction), given)


def uncorrected(given: Vectors) -> Chances:
    """The chances from which some `signals` were made."""
    return Chances.of(np.append(0, given[:ODDS]))


def chances_of(logits: Vectors, given: Vectors) -> Chances:
    """Support that is taken away never becomes a refutation, as it may on text of another kind.

    Two logits, for supported or not, know nothing of refuting and never raise its chance.
    """
    before, (supported, against, *rest) = uncorrected(given), softmax(logits).tolist()
    doubt = before.refuted + before.not_enough_evidence
    refuted = min(against, doubt) if rest else before.refuted * min(1, against / doubt)
    return Chances(supported, refuted, max(0, 1 - supported - refuted))
