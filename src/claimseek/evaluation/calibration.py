"""How a classifier of two classes errs, and whether its probabilities mean what they say."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimseek.records import Claim, Prediction

_BINS = 10


class Forecasts(NamedTuple):
    """The positive class's probability, the truth and the prediction, for labelled claims."""

    chances: NDArray[np.float64]
    is_positive: NDArray[np.bool_]
    said_positive: NDArray[np.bool_]

    @classmethod
    def of(cls, pairs: Sequence[tuple[Claim, Prediction]], positive: str) -> "Forecasts":
        """Gather them from claims and their predictions."""
        known = [(claim, made) for claim, made in pairs if claim.label and made.label]
        return cls(
            np.array([made.probabilities[positive] for _, made in known], dtype=float),
            np.array([claim.label == positive for claim, _ in known], dtype=bool),
            np.array([made.label == positive for _, made in known], dtype=bool),
        )

    def bins(self) -> list[tuple[float, float, int]]:
        """For each tenth of 0..1 that is used: the mean chance, the share positive, the size."""
        tenth = np.minimum((self.chances * _BINS).astype(int), _BINS - 1)
        members = (tenth == each for each in np.unique(tenth))
        return [(self.chances[m].mean(), self.is_positive[m].mean(), m.sum()) for m in members]

    def metrics(self) -> dict[str, Any]:
        """The two kinds of error, the expected calibration error and Brier's score."""
        size = len(self.chances)
        gap = sum(abs(chance - share) * count for chance, share, count in self.bins())
        squares = ((self.chances - self.is_positive) ** 2).sum()
        return {
            "false_positives": int((self.said_positive & ~self.is_positive).sum()),
            "false_negatives": int((~self.said_positive & self.is_positive).sum()),
            "calibration": {
                name: round(float(total / size), 4) if size else None
                for name, total in (("ece", gap), ("brier", squares))
            },
        }
