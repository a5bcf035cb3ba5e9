"""Deciding by a threshold on the positive class's probability, in place of the likeliest class."""

import logging
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.records import DEV, Claim, LabelSet, Prediction

log = logging.getLogger(__name__)


def apply_threshold(
    predictions: Sequence[Prediction],
    claims: Iterable[Claim],
    labels: LabelSet,
    threshold: float | Literal["dev"],
) -> list[Prediction]:
    """The predictions of a task with two classes, relabelled. No label outside dev is read."""
    positive = str(labels.positive)
    (negative,) = set(labels.names) - {positive}
    if threshold == "dev":
        gold = {claim.id: claim.label for claim in claims if claim.split == DEV and claim.label}
        on_dev = [each for each in predictions if each.label and each.claim_id in gold]
        threshold = most_accurate_threshold(
            [each.probabilities[positive] for each in on_dev],
            [gold[each.claim_id] == positive for each in on_dev],
        )
        log.info("The threshold chosen on %d dev claims is %g.", len(on_dev), threshold)

    def decided(made: Prediction) -> Prediction:
        label = made.label and (positive if made.probabilities[positive] >= threshold else negative)
        return made.model_copy(update={"label": label, "threshold": threshold})

    return list(map(decided, predictions))


def most_accurate_threshold(probabilities: Sequence[float], is_positive: Sequence[bool]) -> float:
    """The threshold with the fewest errors and, among equals, the nearest to a half."""
    if len(set(is_positive)) < 2:
        raise ClaimseekError(
            "detect.threshold = 'dev' needs predictions for both classes in the split `dev`"
        )
    scores, gold = np.array(probabilities), np.array(is_positive)
    distinct = np.unique(scores)
    candidates = np.append((distinct[:-1] + distinct[1:]) / 2, 0.5).round(7)
    missed = np.searchsorted(np.sort(scores[gold]), candidates)
    false_alarms = (~gold).sum() - np.searchsorted(np.sort(scores[~gold]), candidates)
    return float(candidates[np.lexsort((abs(candidates - 0.5), missed + false_alarms))[0]])
