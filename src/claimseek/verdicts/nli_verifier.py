"""The default verifier: it reads each source alone, and then sets them against each other."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from claimseek.evidence.relevance import content_stems, speaks_of
from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Findings
from claimseek.results import Stance
from claimseek.verdicts.assessment import Assessment, assess, unless_withdrawn
from claimseek.verdicts.comparison import Comparison
from claimseek.verdicts.conflicts import is_about_something_else
from claimseek.verdicts.decision import NOTHING_FOUND, STANCES, Decision, conflict
from claimseek.verdicts.grounds import grounds_of
from claimseek.verdicts.lines import Line, lines_by_page
from claimseek.verdicts.quotes import quotes
from claimseek.verdicts.readers import Readers

_SOURCES_JOINED = 5
# A source whose best cosine is this near the best source's is read, however low both are.
_SCORE_MARGIN = 0.15
_TOO_LONG = Decision("failed", "It is too long to judge within nli.max_tokens: split it.")
_NO_WORDS = Decision("not_enough_evidence", "It has no words to check.")

Pages = list[list[Line]]


class NliVerifier:
    """Sources are not counted, so a text that is often copied outvotes nothing."""

    def __init__(self, readers: Readers, encoder: Encoder) -> None:
        self._readers, self._encoder = readers, encoder

    def decide(self, claims: Sequence[tuple[Claim, Findings]]) -> list[Decision]:
        """Sources that settle nothing alone may still support a claim together."""
        pages = {
            claim.id: lines_by_page(found.evidence, claim.text) if _has_words(claim) else []
            for claim, found in claims
        }
        alone = self._assess(
            (claim, lines)
            for claim, _ in claims
            for lines in _worth_reading(claim, pages[claim.id])
        )
        alone = {
            name: _without_reprints_of_the_retracted(self._on_the_same_matter(own))
            for name, own in alone.items()
        }
        together = self._assess(
            (claim, [line for lines in pages[claim.id][:_SOURCES_JOINED] for line in lines])
            for claim, _ in claims
            if len(pages[claim.id]) > 1 and _need_reading_together(alone.get(claim.id, []))
        )
        decisions = []
        for claim, _ in claims:
            if claim.id in alone:
                assessments = _with_the_joint_one(alone[claim.id], together.get(claim.id, []))
                decision = self._decision(assessments, pages[claim.id])
                leaning = _leaning([*assessments, *together.get(claim.id, [])])
                decisions.append(decision._replace(leaning=leaning))
            elif _has_words(claim):
                decisions.append(_TOO_LONG if pages[claim.id] else NOTHING_FOUND)
            else:
                decisions.append(_NO_WORDS)
        return decisions

    def _assess(self, pairs: Iterable[tuple[Claim, list[Line]]]) -> dict[str, list[Assessment]]:
        """By claim. One that is too long for any of its readers has none."""
        comparisons = [Comparison(claim, lines, self._encoder) for claim, lines in pairs]
        too_long = {each.claim.id for each in comparisons if not self._readers.fits(each.whole)}
        by_claim: dict[str, list[Assessment]] = {}
        for each in assess([c for c in comparisons if c.claim.id not in too_long], self._readers):
            by_claim.setdefault(each.comparison.claim.id, []).append(each)
        return by_claim

    def _on_the_same_matter(self, assessments: list[Assessment]) -> list[Assessment]:
        """Less the sources that object only because they speak of something else."""
        is_supported = any(each.verdict == "supported" for each in assessments)
        return [
            each
            for rank, each in enumerate(assessments)
            if each.verdict != "refuted"
            or not (rank or is_supported)
            or not is_about_something_else(each, self._readers, self._encoder)
        ]

    def _decision(self, assessments: Sequence[Assessment], pages: Pages) -> Decision:
        # Beside a source that supports, a conflict is safer: the notice may be a false one.
        if all(each.verdict != "supported" for each in assessments):
            assessments = [unless_withdrawn(each, self._readers) for each in assessments]
        decided = [each for each in assessments if each.verdict in STANCES]
        decided.sort(key=lambda each: -(each.confidence or 0))
        speaking = decided or [_nearest_to_a_verdict(assessments)]
        explained = [(each, grounds_of(each, self._readers)) for each in speaking]
        deciding: dict[Line, Stance] = {
            each.comparison.lines[row]: STANCES.get(each.verdict, "neutral")
            for each, grounds in explained
            for row in grounds.rows
        }
        evidence = quotes(pages, deciding)
        surest = {
            each.verdict: Decision(each.verdict, reason, each.confidence, evidence, parts)
            for each, (_, reason, parts) in reversed(explained)
        }
        if len(surest) > 1:
            return conflict(surest["supported"], surest["refuted"])
        return surest[speaking[0].verdict]


def _without_reprints_of_the_retracted(assessments: list[Assessment]) -> list[Assessment]:
    """A copy that lacks the notice is no second witness. A refutation makes a conflict anyway."""
    retracted = [
        each.comparison
        for each in assessments
        if each.verdict == "not_enough_evidence" and each.comparison.retracting
    ]
    return [
        each
        for each in assessments
        if each.verdict != "supported"
        or not any(original.has_the_like_of(each.comparison) for original in retracted)
    ]


def _nearest_to_a_verdict(open_ones: Sequence[Assessment]) -> Assessment:
    """A close call, or else the best source. The claim is no more surely open than in any other."""
    nearest = min(open_ones, key=lambda each: (each.confidence or 0, not each.was_vetoed))
    shown = nearest if nearest.confidence is None else open_ones[0]
    return shown._replace(confidence=nearest.confidence)


def _leaning(assessments: Sequence[Assessment]) -> float:
    """A reading counts for nothing if a literal check or a retraction stands against it."""
    free = (each for each in assessments if not each.is_held_back)
    return max((each.reading.chances.supported for each in free), default=0)


def _has_words(claim: Claim) -> bool:
    return any(map(str.isalnum, claim.text))


def _worth_reading(claim: Claim, pages: Pages) -> Pages:
    """The best source, and every other that speaks of the claim's subject."""
    scores = [max(line.piece.score for line in lines) for lines in pages]
    return pages[:1] + [
        lines
        for lines, score in zip(pages[1:], scores[1:], strict=True)
        if score >= max(scores) - _SCORE_MARGIN
        or any(speaks_of(claim.text, text, score) for text in _two_at_a_time(lines))
    ]


def _two_at_a_time(lines: Sequence[Line]) -> list[str]:
    return [" ".join(line.text for line in lines[at : at + 2]) for at in range(len(lines))]


def _names_the_subject_in_each_source(together: Assessment) -> bool:
    """Else one source's "he" is taken for the person in another."""
    comparison = together.comparison
    by_source = groupby(together.deciding_rows, lambda row: comparison.lines[row].piece.page_id)
    return all(_names_the_subject(comparison, list(rows)) for _, rows in by_source)


def _names_the_subject(comparison: Comparison, rows: list[int]) -> bool:
    """That is taken to be the claim's first name or, without one, its first content word."""
    if names := [value for value in comparison.values if value.kind == "name"]:
        return comparison.has(names[0], rows)
    opening = content_stems(comparison.claim.text)[:1]
    return any(stem in comparison.line_stems[row] for stem in opening for row in rows)


def _need_reading_together(alone: Sequence[Assessment]) -> bool:
    """Whether some source leaves the claim open, and none supports it."""
    verdicts = {each.verdict for each in alone}
    return "not_enough_evidence" in verdicts and "supported" not in verdicts


def _with_the_joint_one(alone: list[Assessment], together: list[Assessment]) -> list[Assessment]:
    """An objection that the other sources explain away leaves the claim open."""
    supporting = [each for each in together if each.verdict == "supported"]
    unrefuting = [each for each in alone if each.verdict != "refuted"]
    if supporting and len(unrefuting) < len(alone):
        return unrefuting
    return [*alone, *filter(_names_the_subject_in_each_source, supporting)]
