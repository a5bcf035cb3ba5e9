"""Fitting a calibration to labels that the head never saw."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from claimseek.storage.vectors import Vectors
from claimseek.tuning.lessons import ALLOWED
from claimseek.verdicts.calibration import Calibration

# A pull towards no change, worth about one row, keeps a few rows from giving wild values.
_PULL = 0.5
_DECIMALS = 3


def fit_calibration(logits: Vectors, labels: Sequence[str]) -> Calibration:
    """The likeliest scales and shifts. A label is a key of `ALLOWED`."""
    centred = logits - logits.mean(axis=1, keepdims=True)
    allowed = np.array([ALLOWED[label] for label in labels])
    unchanged = np.array([Calibration().scales, Calibration().shifts], float).ravel()

    def surprise(values: NDArray[np.float64]) -> float:
        moved = centred * values[:3] + values[3:]
        right = logsumexp(moved, axis=1, b=allowed) - logsumexp(moved, axis=1)
        return float(_PULL * ((values - unchanged) ** 2).sum() - right.sum())

    scales, shifts = minimize(surprise, unchanged).x.round(_DECIMALS).reshape(2, 3).tolist()
    return Calibration(scales=scales, shifts=shifts)
