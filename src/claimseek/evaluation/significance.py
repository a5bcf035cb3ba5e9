"""McNemar's test and bootstrap intervals, for runs on the same claims."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest, chi2

Rows = NDArray[np.int_]
Statistic = Callable[[Rows], float]
"""A run's score on some of its claims, given by position."""

_FEWEST_FOR_CHI_SQUARED = 25
_RESAMPLES = 5000


class McNemar(NamedTuple):
    """The claims that only one run gets right, and how unlikely their imbalance is by chance."""

    only_a: int
    only_b: int
    chi_squared: float
    p: float


def mcnemar(a_is_right: Sequence[bool], b_is_right: Sequence[bool]) -> McNemar:
    """McNemar's test with continuity correction, as in SEEK. `p` is exact on few disagreements."""
    pairs = list(zip(a_is_right, b_is_right, strict=True))
    only_a, only_b = pairs.count((True, False)), pairs.count((False, True))
    total = only_a + only_b
    if not total:
        return McNemar(0, 0, 0.0, 1.0)
    statistic = max(abs(only_a - only_b) - 1, 0) ** 2 / total
    is_few = total < _FEWEST_FOR_CHI_SQUARED
    p = binomtest(only_a, total).pvalue if is_few else chi2.sf(statistic, df=1)
    return McNemar(only_a, only_b, statistic, float(p))


def bootstrap_interval(statistic: Statistic, size: int) -> tuple[float, float]:
    """The central 95% of a statistic over resamples of the claims."""
    generator = np.random.default_rng(0)
    resamples = (generator.integers(size, size=size) for _ in range(_RESAMPLES))
    low, high = np.percentile(list(map(statistic, resamples)), [2.5, 97.5])
    return float(low), float(high)


def share_statistic(is_right: Sequence[bool]) -> Statistic:
    """Accuracy, or the share of complete evidence."""
    values = np.array(is_right)
    return lambda rows: float(values[rows].mean())


def f1_statistic(
    gold: Sequence[str], predicted: Sequence[str | None], positive: str | None
) -> Statistic:
    """The F1 of the metrics files, in a form that is quick enough to resample."""
    classes = [positive] if positive else sorted({*gold, *filter(None, predicted)})
    is_gold, is_predicted = (
        np.array([[label == name for name in classes] for label in labels])
        for labels in (gold, predicted)
    )

    def f1(rows: Rows) -> float:
        hits = (is_gold[rows] & is_predicted[rows]).sum(axis=0)
        sizes = is_gold[rows].sum(axis=0) + is_predicted[rows].sum(axis=0)
        return float(np.mean(2 * hits[sizes > 0] / sizes[sizes > 0])) if sizes.any() else 0.0

    return f1
