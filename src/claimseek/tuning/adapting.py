"""Fitting a correction and its calibration to a user's labels."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from claimseek.storage.vectors import Vectors
from claimseek.tuning.balancing import FEWEST_OF_A_LABEL, balance, has_enough, targets_of
from claimseek.tuning.calibrating import fit_calibration
from claimseek.tuning.folds import Folds, folds_of
from claimseek.tuning.lessons import ALLOWED
from claimseek.tuning.regression import fit_logistic, fit_ridge
from claimseek.verdicts.calibration import LIKELY, Calibration, Chances
from claimseek.verdicts.correction import ODDS, chances_of, corrected, uncorrected
from claimseek.verdicts.head import mapped
from claimseek.verdicts.reader import Weights

_FEWEST_FOR_STATES = 60
_RIDGE_PENALTY = 10
_LOGISTIC_PENALTY = 0.01


class Example(NamedTuple):
    """The pair that decides a row. `label` is a key of `ALLOWED`."""

    signals: Vectors
    label: str
    group: int


def adapted(weights: Weights, examples: Sequence[Example]) -> Weights:
    """The thresholds move, and with enough rows the states count too. The head stays."""
    labels = _as_far_as_known([each.label for each in examples])
    is_supported = np.array(labels) == "supported"
    if not has_enough(is_supported):
        return weights
    given = np.array([each.signals for each in examples])
    before = np.array(list(map(uncorrected, given)))
    if set(labels) == {"supported", "unsupported"}:
        before, right = np.c_[before[:, 0], 1 - before[:, 0]], np.c_[is_supported, ~is_supported]
    else:
        # Where a label allows two verdicts, they keep their odds against each other.
        right = before * [ALLOWED[label] for label in labels]
        right /= right.sum(axis=1, keepdims=True)
    targets = targets_of(right, before)

    folds = folds_of(is_supported, [each.group for each in examples])
    if len(given) >= _FEWEST_FOR_STATES and len(folds) > 1:
        correction, readings = _with_states(
            given, right - before, balance(is_supported), targets, folds
        )
    else:
        correction = _fit_verdicts(given[:, :ODDS], targets)
        readings = [corrected(each, correction) for each in given]
    calibration = _calibration(weights.calibration, readings, labels)
    return Weights(weights.head, calibration, correction)


def _as_far_as_known(labels: list[str]) -> list[str]:
    """Labels that hardly ever leave a claim open would teach that what is unstated is false."""
    counts = Counter(labels)
    if min(counts["refuted"], counts["not_enough_evidence"]) >= FEWEST_OF_A_LABEL:
        return labels
    return [label if label == "supported" else "unsupported" for label in labels]


def _with_states(
    given: Vectors, errors: Vectors, counts: Vectors, targets: Vectors, folds: Folds
) -> tuple[Vectors, list[Chances]]:
    """The states foretell the errors, and count as far as they do so on rows that were held out."""
    states, foretold, maps = given[:, ODDS:], np.zeros_like(errors), []
    for fold in folds:
        rest = np.setdiff1d(range(len(given)), fold)
        maps.append(fit_ridge(states[rest], errors[rest], counts[rest], _RIDGE_PENALTY))
        foretold[fold] = mapped(states[fold], maps[-1])
    inputs = np.hstack([given[:, :ODDS], foretold])
    verdicts = _fit_verdicts(inputs, targets)
    # Two affine maps in a row are one.
    correction = np.vstack([verdicts[:ODDS], np.mean(maps, axis=0) @ verdicts[ODDS:-1]])
    correction[-1] += verdicts[-1]
    return correction, list(map(chances_of, mapped(inputs, verdicts), given))


def _fit_verdicts(inputs: Vectors, targets: Vectors) -> Vectors:
    """Each row stands once for each of two or three verdicts, with its target as the weight."""
    labels = Chances._fields[: targets.shape[1]]
    repeated = np.repeat(inputs, len(labels), axis=0)
    affine = fit_logistic(repeated, labels * len(inputs), _LOGISTIC_PENALTY, targets.ravel())
    return affine[:, : len(labels)]


def _calibration(old: Calibration, readings: list[Chances], labels: list[str]) -> Calibration:
    """A verdict keeps its line if it is rare, or if the labels cannot tell when it is right."""
    counts, is_vague = Counter(each.verdict for each in readings), "unsupported" in labels
    new = {
        verdict: line
        for verdict, line in fit_calibration(readings, labels).lines.items()
        if counts[verdict] >= FEWEST_OF_A_LABEL and (verdict == "supported" or not is_vague)
    }
    if "supported" in new:
        odds = np.array([each.odds for each in readings if each.verdict == "supported"])
        new["supported"] = _keeping_the_threshold(*new["supported"], odds)
    return old.model_copy(update={"lines": old.lines | new})


def _keeping_the_threshold(slope: float, intercept: float, odds: Vectors) -> tuple[float, float]:
    """Where few rows are supported, a line would overrule the close calls and undo the balance.

    So it starts at even odds, with the same mean confidence, unless that mean is under a half.
    """
    mean = expit(slope * odds + intercept).mean()
    if intercept >= 0 or mean <= LIKELY:
        return slope, intercept
    return round(brentq(lambda flatter: expit(flatter * odds).mean() - mean, 0, slope), 3), 0
