"""From logits to a verdict and the chance that it is right."""

from typing import NamedTuple

import numpy as np

from claimseek.records import Record
from claimseek.results import Verdict
from claimseek.storage.vectors import Vectors, softmax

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
        """`supported` and `refuted` must each be likelier than the other two together."""
        if self.supported >= LIKELY:
            return "supported"
        return "refuted" if self.refuted >= LIKELY else "not_enough_evidence"

    @property
    def odds(self) -> float:
        """The log odds of the verdict."""
        chance = np.clip(getattr(self, self.verdict), 1 - _SUREST, _SUREST)
        return float(np.log(chance / (1 - chance)))


class Calibration(Record):
    """For each verdict, the slope and the intercept that set its odds right (Platt scaling)."""

    lines: dict[Verdict, tuple[float, float]] = {}

    def verdict(self, chances: Chances) -> tuple[Verdict, float | None]:
        """With the chance that it is right. If that is under a half, the claim stays open."""
        slope, intercept = self.lines.get(chances.verdict, (1, 0))
        confidence = float(1 / (1 + np.exp(-slope * chances.odds - intercept)))
        return (
            (chances.verdict, confidence) if confidence >= LIKELY else ("not_enough_evidence", None)
        )
