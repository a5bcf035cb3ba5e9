"""Fitting the doubt at which an answer fails, to labels of whole answers."""

from collections.abc import Iterable

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from claimseek.results import Answer, Result
from claimseek.tuning.balancing import has_enough, targets_of
from claimseek.tuning.grading import Outcome
from claimseek.verdicts.passing import Passing, shipped_passing

# Whatever the labels say, an answer passes if all its claims hold, and fails if one is refuted.
_LIMITS = 0.01, 1
_LEAST_RISK = 0.001


def fit_passing(outcomes: Iterable[Outcome]) -> Passing:
    """The shipped one, unless there are enough answers and the doubted ones are the worse."""
    shipped = shipped_passing()
    known = [(doubt, row.label) for row, given in outcomes if (doubt := _doubt(given)) is not None]
    doubts = [doubt for doubt, _ in known]
    is_supported = np.array([label == "supported" for _, label in known])
    if not has_enough(is_supported):
        return shipped
    risks = np.array(list(map(shipped.risk, doubts)))
    targets = targets_of(np.c_[is_supported, ~is_supported], np.c_[1 - risks, risks])
    twice = np.repeat(doubts, 2)[:, None]
    fitted = LogisticRegression().fit(twice, [False, True] * len(doubts), targets.ravel())
    slope, intercept = round(fitted.coef_.item(), 3), fitted.intercept_.item()
    if slope <= 0:
        return shipped
    return Passing(slope=slope, limit=round(float(np.clip(-intercept / slope, *_LIMITS)), 3))


def decided_by(passing: Passing, outcome: Outcome) -> Outcome:
    """An outcome that the shipped `Passing` decided, as another would have."""
    if (doubt := _doubt(outcome.given)) is None:
        return outcome
    decision = {"risk": round(passing.risk(doubt), 3), "passed": doubt < passing.limit}
    return outcome._replace(given=outcome.given.model_copy(update=decision))


def _doubt(given: Result | Answer) -> float | None:
    """That of an answer with claims, worked back from its risk."""
    if isinstance(given, Result) or given.score is None or given.risk is None:
        return None
    shipped, risk = shipped_passing(), np.clip(given.risk, _LEAST_RISK, 1 - _LEAST_RISK)
    return shipped.limit + float(logit(risk)) / shipped.slope
