"""What some evidence says of a claim: the model's reading, held to the literal checks."""

from collections.abc import Sequence
from typing import NamedTuple

from claimseek.records import Span
from claimseek.results import Verdict
from claimseek.verdicts.calibration import LIKELY, Chances
from claimseek.verdicts.comparison import Comparison
from claimseek.verdicts.features import Pair
from claimseek.verdicts.reader import Reading
from claimseek.verdicts.readers import Readers

# Of our training pairs with a retraction, this lets one false claim in twenty pass.
_SURE_BESIDE_A_RETRACTION = 0.95


class Assessment(NamedTuple):
    """`confidence` is the chance that the verdict is right. A veto of `supported` has none."""

    comparison: Comparison
    reading: Reading
    verdict: Verdict
    confidence: float | None

    def of(self, part: Span) -> Chances:
        """How a word or a value of the claim fared."""
        return self.reading.of(self.comparison.in_statement(part))

    @property
    def is_held_back(self) -> bool:
        """Whether a literal check or a retraction stands against support."""
        comparison = self.comparison
        may_be_retracted = comparison.retracting and (
            comparison.is_disowned or self.reading.least_support < _SURE_BESIDE_A_RETRACTION
        )
        return bool(comparison.objections or may_be_retracted)

    @property
    def was_vetoed(self) -> bool:
        """Whether the model leaned to support all the same."""
        return self.reading.chances.verdict == "supported" and self.is_held_back

    @property
    def deciding_rows(self) -> tuple[int, ...]:
        """Those that the head points to or, without one, those closest to each clause."""
        comparison, pointed = self.comparison, self.reading.lines
        if not pointed:
            return comparison.with_antecedents(comparison.relevance[1:].argmax(axis=1).tolist())
        least = min(LIKELY, max(pointed.values()))
        return comparison.with_antecedents(row for row in pointed if pointed[row] >= least)


def assess(comparisons: Sequence[Comparison], readers: Readers) -> list[Assessment]:
    """One reading each, and a second where the source has another figure in a claim's place."""
    readings = readers.read(each.whole for each in comparisons)
    return [_assessment(each, readings[each.whole], readers) for each in comparisons]


def unless_withdrawn(assessment: Assessment, readers: Readers) -> Assessment:
    """A page that is taken back refutes nothing, but for what its notice itself denies."""
    comparison = assessment.comparison
    rest = [row for row in range(len(comparison.lines)) if row not in comparison.retracting]
    if assessment.verdict != "refuted" or not (rest and comparison.is_withdrawn):
        return assessment
    (without_notice,) = readers.read([comparison.pair(comparison.statement(), rest)]).values()
    if without_notice.verdict != "refuted":
        return assessment
    return assessment._replace(verdict="not_enough_evidence", confidence=None)


def _assessment(comparison: Comparison, reading: Reading, readers: Readers) -> Assessment:
    read = Assessment(comparison, reading, reading.verdict, reading.confidence)
    if comparison.objections and reading.verdict != "refuted" and not comparison.is_disowned:
        mended = _mended(comparison)
        second = readers.read([mended])[mended] if mended and readers.fits(mended) else None
        if second and second.verdict == "supported":
            return read._replace(verdict="refuted", confidence=second.confidence)
    if read.was_vetoed:
        return read._replace(verdict="not_enough_evidence", confidence=None)
    return read


def _mended(comparison: Comparison) -> Pair | None:
    """The claim with the source's figure. If it then holds, that figure is for the same thing."""
    first, *others = comparison.objections
    if others or first.found is None or first.row is None or first.may_pick_out:
        return None
    rows = {first.row}.union(*comparison.clause_rows, comparison.retracting)
    return comparison.pair(comparison.statement([(first.part, first.found)]), rows)
