"""How much each labelled row counts in a fit."""

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.class_weight import compute_sample_weight

from claimseek.storage.vectors import Vectors

FEWEST_OF_A_LABEL = 8
# The readings as they were count for as much as this many labelled rows.
_ROWS_OF_HABIT = 15


def has_enough(is_supported: NDArray[np.bool_]) -> bool:
    """On either side."""
    return FEWEST_OF_A_LABEL <= int(is_supported.sum()) <= len(is_supported) - FEWEST_OF_A_LABEL


def balance(is_supported: NDArray[np.bool_]) -> Vectors:
    """Weights under which the supported rows count for as much as the others."""
    return np.asarray(compute_sample_weight("balanced", is_supported), np.float32)


def targets_of(right: Vectors, before: Vectors) -> Vectors:
    """How much each row speaks for each verdict, of which `supported` is the first."""
    return balance(right[:, 0] > 0)[:, None] * right + before * _ROWS_OF_HABIT / len(right)
