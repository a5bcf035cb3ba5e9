"""Where a user draws the line between answers that pass and answers that do not."""

import numpy as np
from scipy.special import expit, logit

from claimseek.records import Record
from claimseek.results import Answer
from claimseek.verdicts.calibration import LIKELY

_LEAST_RISK = 0.001


class RiskLine(Record):
    """From the log odds of an answer's risk to new ones. `claimseek tune` fits it."""

    slope: float = 1
    intercept: float = 0

    def applied(self, answer: Answer) -> Answer:
        """With the new risk, and the decision that follows."""
        if (odds := odds_of(answer)) is None or self == RiskLine():
            return answer
        risk = round(float(expit(self.slope * odds + self.intercept)), 3)
        return answer.model_copy(update={"risk": risk, "passed": risk < LIKELY})


def odds_of(answer: Answer) -> float | None:
    """Those of its risk. An answer that failed or has no claims is no matter of odds."""
    if answer.risk is None or answer.score is None:
        return None
    return float(logit(np.clip(answer.risk, _LEAST_RISK, 1 - _LEAST_RISK)))
