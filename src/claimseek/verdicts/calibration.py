"""From logits to a verdict and the chance that it is right."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, softmax

from claimseek.records import Record
from claimseek.results import Verdict
from claimseek.storage.vectors import Vectors

LIKELY = 0.5
_SUREST = 0.999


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

    def odds(self, verdict: Verdict) -> float:
        """The log odds of a verdict."""
        return float(logit(np.clip(getattr(self, verdict), 1 - _SUREST, _SUREST)))


class Calibration(Record):
    """For each verdict, the slope and the intercept that set its odds right (Platt scaling)."""

    lines: dict[Verdict, tuple[float, float]] = {}

    def verdict(self, chances: Chances) -> tuple[Verdict, float]:
        """With the chance that it is right. A claim stays open unless that is likelier than not."""
        if (confidence := self._confidence(chances, chances.verdict)) >= LIKELY:
            return chances.verdict, confidence
        return "not_enough_evidence", self._confidence(chances, "not_enough_evidence")

    def _confidence(self, chances: Chances, verdict: Verdict) -> float:
        slope, intercept = self.lines.get(verdict, (1, 0))
        return float(expit(slope * chances.odds(verdict) + intercept))
