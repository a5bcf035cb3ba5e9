"""Fitting a calibration to labels that the head never saw."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from claimseek.results import Verdict
from claimseek.tuning.lessons import ALLOWED
from claimseek.verdicts.calibration import Calibration, Chances

_VERDICTS: tuple[Verdict, ...] = ("supported", "refuted", "not_enough_evidence")
# A right and a wrong verdict at even odds keep a few rows from giving certainty.
_PRIOR = ((0.0, True), (0.0, False))
_DECIMALS = 3


def fit_calibration(readings: Sequence[Chances], labels: Sequence[str]) -> Calibration:
    """A label is a key of `ALLOWED`. It counts where it can tell whether the verdict is right."""
    lines = {}
    for column, verdict in enumerate(_VERDICTS):
        judged = [
            (chances.odds, ALLOWED[label][column])
            for chances, label in zip(readings, labels, strict=True)
            if chances.verdict == verdict and (label == verdict or not ALLOWED[label][column])
        ]
        odds, is_right = zip(*judged, *_PRIOR, strict=True)
        fitted = LogisticRegression().fit([[each] for each in odds], is_right)
        slope, intercept = fitted.coef_.item(), fitted.intercept_.item()
        lines[verdict] = round(slope, _DECIMALS), round(intercept, _DECIMALS)
    return Calibration(lines=lines)
