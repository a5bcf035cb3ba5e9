"""Logistic regression, whose weights are plain arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from claimseek.records import LabelSet

Weights = dict[str, NDArray[np.float32]]


def fit_linear(features: Any, gold: Sequence[str], labels: LabelSet, *, balanced: bool) -> Weights:
    """Slopes and intercepts for every label."""
    from sklearn.linear_model import LogisticRegression

    regression = LogisticRegression(class_weight="balanced" if balanced else None, max_iter=500)
    regression.fit(features, gold)
    # scikit-learn has no row for a class that it never saw, nor for the first of two.
    seen = [labels.names.index(name) for name in regression.classes_]
    fitted = seen[-len(regression.coef_) :]
    slopes = np.zeros((regression.n_features_in_, len(labels.names)), dtype=np.float32)
    intercepts = np.full(len(labels.names), -np.inf, dtype=np.float32)
    intercepts[seen] = 0
    slopes[:, fitted], intercepts[fitted] = regression.coef_.T, regression.intercept_
    return {"slopes": slopes, "intercepts": intercepts}


def linear_scores(features: Any, weights: Weights) -> list[list[float]]:
    """A row of probabilities for each row of features."""
    return list(softmax(features @ weights["slopes"] + weights["intercepts"], axis=1).tolist())
