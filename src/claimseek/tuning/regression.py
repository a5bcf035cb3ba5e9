"""The two kinds of fit behind a head. Each gives an affine map, with its bias as the last row."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import Ridge

from claimseek.storage.vectors import Vectors
from claimseek.tuning.lessons import ALLOWED


def fit_ridge(states: Vectors, targets: Vectors, weights: Vectors, penalty: float) -> Vectors:
    """Least squares on standardised states, which are overwritten. `penalty` is for each row."""
    spread = states.std(axis=0) + 1e-3
    states /= spread
    ridge = Ridge(penalty * weights.sum(), copy_X=False).fit(states, targets, weights)
    slopes = np.atleast_2d(ridge.coef_) / spread
    return np.vstack([slopes.T, ridge.intercept_]).astype(np.float32)


def fit_logistic(
    rows: Vectors, labels: Sequence[str], penalty: float, weights: Vectors | None = None
) -> Vectors:
    """To the verdicts' logits. Unlike scikit-learn's, it takes labels that allow several."""
    allowed = np.array([ALLOWED[label] for label in labels])
    counts = np.ones((len(rows), 1)) if weights is None else weights[:, None]
    inputs = np.column_stack([rows, np.ones(len(rows))])
    penalties = np.append(penalty * rows.var(axis=0), 0)[:, None]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        affine = flat.reshape(-1, allowed.shape[1])
        chances = softmax(inputs @ affine, axis=1)
        right = (chances * allowed).sum(axis=1, keepdims=True) + 1e-12
        slope = inputs.T @ (counts * (chances - chances * allowed / right)) + 2 * penalties * affine
        return float((penalties * affine**2).sum() - (counts * np.log(right)).sum()), slope.ravel()

    found = minimize(loss, np.zeros(inputs.shape[1] * allowed.shape[1]), jac=True)
    return np.asarray(found.x.reshape(-1, allowed.shape[1]), np.float32)
