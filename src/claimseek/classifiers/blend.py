"""Two classifiers as one."""

from collections.abc import Sequence

import numpy as np

from claimseek.classifiers.examples import Classifier, Example, Scores
from claimseek.records import Failure


class Blend:
    """Mixes a `share` of another classifier's probabilities into those of the main one."""

    def __init__(self, main: Classifier, other: Classifier, share: float) -> None:
        self.kind = f"{main.kind}+{other.kind}"
        self.precision = main.precision
        self.labels = main.labels
        self._parts = main, other
        self._share = share

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """The mixed scores. An example that fails in either classifier is a failure."""
        return list(map(self._mix, *(part.score(examples) for part in self._parts)))

    def _mix(self, main: Scores | Failure, other: Scores | Failure) -> Scores | Failure:
        if isinstance(main, Failure):
            return main
        if isinstance(other, Failure):
            return other
        rows = [main.probabilities, other.probabilities]
        mixed = np.average(rows, axis=0, weights=[1 - self._share, self._share])
        return Scores(mixed.tolist(), main.trimmed_tokens)
