"""Fitting a correction and its calibration to a user's labels."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.utils.class_weight import compute_sample_weight

from claimseek.results import Answer
from claimseek.storage.vectors import Vectors
from claimseek.tuning.calibrating import fit_calibration
from claimseek.tuning.folds import Folds, folds_of
from claimseek.tuning.lessons import ALLOWED
from claimseek.tuning.regression import fit_logistic, fit_ridge
from claimseek.verdicts.calibration import Calibration, Chances
from claimseek.verdicts.correction import ODDS, corrected
from claimseek.verdicts.head import mapped
from claimseek.verdicts.reader import Weights
from claimseek.verdicts.risk_line import RiskLine, odds_of

FEWEST_OF_A_LABEL = 8
_FEWEST_FOR_STATES = 60
# The readings as they were count for as much as this many labelled rows.
_ROWS_OF_HABIT = 15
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
    if not _has_enough(is_supported):
        return weights
    given = np.array([each.signals for each in examples])
    before = softmax(np.column_stack([np.zeros(len(given)), given[:, :ODDS]]), axis=1)
    # Where a label allows two verdicts, they keep their odds against each other.
    right = before * [ALLOWED[label] for label in labels]
    right /= right.sum(axis=1, keepdims=True)
    balance, targets = _balance(is_supported), _targets(right, before)

    folds = folds_of(is_supported, [each.group for each in examples])
    if len(given) >= _FEWEST_FOR_STATES and len(folds) > 1:
        correction, readings = _with_states(given, right - before, balance, targets, folds)
    else:
        correction = _fit_verdicts(given[:, :ODDS], targets)
        readings = [corrected(each, correction) for each in given]
    calibration = _calibration(weights.calibration, readings, labels)
    return Weights(weights.head, calibration, correction)


def fit_risk_line(answers: Sequence[Answer], labels: Sequence[str]) -> RiskLine:
    """A line that would let the riskier answers pass is only noise."""
    known = [
        (odds, label == "supported")
        for answer, label in zip(answers, labels, strict=True)
        if (odds := odds_of(answer)) is not None
    ]
    odds_against, is_supported = (np.array([each[n] for each in known]) for n in (0, 1))
    if not _has_enough(is_supported):
        return RiskLine()
    before = np.column_stack([expit(-odds_against), expit(odds_against)])
    targets = _targets(np.column_stack([is_supported, ~is_supported]), before)
    fitted = LogisticRegression().fit(
        np.repeat(odds_against, 2)[:, None], [False, True] * len(known), targets.ravel()
    )
    slope, intercept = round(fitted.coef_.item(), 3), round(fitted.intercept_.item(), 3)
    return RiskLine(slope=slope, intercept=intercept) if slope > 0 else RiskLine()


def _has_enough(is_supported: NDArray[np.bool_]) -> bool:
    return FEWEST_OF_A_LABEL <= int(is_supported.sum()) <= len(is_supported) - FEWEST_OF_A_LABEL


def _balance(is_supported: NDArray[np.bool_]) -> Vectors:
    """Weights under which the supported rows count for as much as the others."""
    return np.asarray(compute_sample_weight("balanced", is_supported), np.float32)


def _targets(right: Vectors, before: Vectors) -> Vectors:
    """How much each row speaks for each verdict, of which `supported` is the first."""
    return _balance(right[:, 0] > 0)[:, None] * right + before * _ROWS_OF_HABIT / len(right)


def _as_far_as_known(labels: list[str]) -> list[str]:
    """Labels that hardly ever leave a claim open would teach that what is unstated is false."""
    counts = Counter(labels)
    if min(counts["refuted"], counts["not_enough_evidence"]) >= FEWEST_OF_A_LABEL:
        return labels
    return [label if label == "supported" else "unsupported" for label in labels]


def _with_states(
    given: Vectors, errors: Vectors, balance: Vectors, targets: Vectors, folds: Folds
) -> tuple[Vectors, list[Chances]]:
    """The states foretell the errors, and count as far as they do so on rows that were held out."""
    states, foretold, maps = given[:, ODDS:], np.zeros_like(errors), []
    for fold in folds:
        rest = np.setdiff1d(range(len(given)), fold)
        maps.append(fit_ridge(states[rest], errors[rest], balance[rest], _RIDGE_PENALTY))
        foretold[fold] = mapped(states[fold], maps[-1])
    inputs = np.hstack([given[:, :ODDS], foretold])
    verdicts = _fit_verdicts(inputs, targets)
    # Two affine maps in a row are one.
    correction = np.vstack([verdicts[:ODDS], np.mean(maps, axis=0) @ verdicts[ODDS:-1]])
    correction[-1] += verdicts[-1]
    return correction, list(map(Chances.of, mapped(inputs, verdicts)))


def _fit_verdicts(inputs: Vectors, targets: Vectors) -> Vectors:
    """Each row stands once for each verdict, with its target as the weight."""
    thrice = np.repeat(inputs, len(Chances._fields), axis=0)
    return fit_logistic(thrice, Chances._fields * len(inputs), _LOGISTIC_PENALTY, targets.ravel())


def _calibration(old: Calibration, readings: list[Chances], labels: list[str]) -> Calibration:
    """A verdict keeps its line if it is rare, or if the labels cannot tell when it is right."""
    counts, is_vague = Counter(each.verdict for each in readings), "unsupported" in labels
    new = {
        verdict: line
        for verdict, line in fit_calibration(readings, labels).lines.items()
        if counts[verdict] >= FEWEST_OF_A_LABEL and (verdict == "supported" or not is_vague)
    }
    if "supported" in new:
        typical = np.mean([each.odds for each in readings if each.verdict == "supported"])
        new["supported"] = _keeping_the_threshold(*new["supported"], float(typical))
    return old.model_copy(update={"lines": old.lines | new})


def _keeping_the_threshold(slope: float, intercept: float, typical: float) -> tuple[float, float]:
    """Where few rows are supported, a line would overrule the close calls and undo the balance.

    So it is turned about the typical odds, unless even those are wrong more often than right.
    """
    if intercept < 0 < slope * typical + intercept:
        return round(slope + intercept / typical, 3), 0
    return slope, intercept
