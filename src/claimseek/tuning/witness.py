"""Finding the pair that a row's label speaks of, among all that the verifier read for it."""

from collections.abc import Iterable

from claimseek.models.encoder import Encoder
from claimseek.records import Claim
from claimseek.results import Result
from claimseek.tuning.grading import Outcome
from claimseek.verdicts.assessment import Assessment
from claimseek.verdicts.features import Pair
from claimseek.verdicts.lines import Line
from claimseek.verdicts.nli_verifier import NliVerifier
from claimseek.verdicts.reader import Reading
from claimseek.verdicts.readers import Readers


class Witness(NliVerifier):
    """The default verifier, which also remembers what it read."""

    def __init__(self, readers: Readers, encoder: Encoder) -> None:
        super().__init__(readers, encoder)
        self._read: dict[tuple[str, str | None], dict[Pair, Reading]] = {}

    def deciding_pair(self, outcome: Outcome) -> Pair | None:
        """A claim is as sound as its best source says, and an answer as its weakest claim.

        A row teaches nothing if a claim was judged in other words than `checked_as`, as a "No." is.
        """
        claims, label = outcome.claims, outcome.row.label
        readings = [self._read.pop((each.id, each.checked_as), {}) for each in claims]
        if not (readings and all(readings)) or label == "conflicting":
            return None
        if len(claims) > 1 and any(map(_was_overruled, claims, readings)):
            return None  # That may explain the label, so no other claim is to blame.
        verdict = "refuted" if label == "refuted" else "supported"
        best = (
            max((getattr(reading.chances, verdict), pair) for pair, reading in read.items())
            for read in readings
        )
        return min(best)[1]

    def _assess(self, pairs: Iterable[tuple[Claim, list[Line]]]) -> dict[str, list[Assessment]]:
        by_claim = super()._assess(pairs)
        for comparison, reading, *_ in (each for own in by_claim.values() for each in own):
            claim = comparison.claim
            self._read.setdefault((claim.id, claim.text), {})[comparison.whole] = reading
        return by_claim


def _was_overruled(claim: Result, read: dict[Pair, Reading]) -> bool:
    """As by a literal check."""
    return claim.verdict != "supported" and any(r.verdict == "supported" for r in read.values())
