"""From logits to a verdict and the chance that it is right."""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from claimseek.records import Record
from claimseek.results import Verdict
from claimseek.storage.vectors import Vectors

LIKELY = 0.5


class Chances(NamedTuple):
    """They add up to 1."""

    supported: float
    refuted: float
    not_enough_evidence: float

    @classmethod
    def of(cls, logits: Vectors) -> "Chances":
        """The softmax."""
        return cls(*softmax(logits).tolist())

    @property
    def verdict(self) -> Verdict:
        """`supported` must be likelier than the other two together."""
        if self.supported >= LIKELY:
            return "supported"
        return "refuted" if self.refuted > self.not_enough_evidence else "not_enough_evidence"

    @property
    def confidence(self) -> float:
        """The verdict's own chance."""
        return float(getattr(self, self.verdict))


class Calibration(Record):
    """A scale and a shift for each verdict's logit. By default they change nothing."""

    scales: tuple[float, float, float] = (1, 1, 1)
    shifts: tuple[float, float, float] = (0, 0, 0)

    def chances(self, logits: Vectors) -> Chances:
        """The logits count from their mean, which means nothing."""
        return Chances.of((logits - logits.mean()) * np.array(self.scales) + self.shifts)
