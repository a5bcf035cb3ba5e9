"""Why a claim got its verdict: the lines that decided, a reason, and the parts that fail."""

from itertools import groupby
from typing import NamedTuple

from claimseek.evidence.relevance import speaks_of
from claimseek.records import Span
from claimseek.text.rumours import passes_on_rumour
from claimseek.text.words import word_spans
from claimseek.verdicts.assessment import Assessment
from claimseek.verdicts.calibration import LIKELY
from claimseek.verdicts.comparison import Comparison
from claimseek.verdicts.readers import Readers
from claimseek.verdicts.rivals import Rival, best_rival

_ON_TOPIC = 0.4
_MARKS = '.,;:!?。，、；：！？"“”„«»'


class Grounds(NamedTuple):
    """The lines that matter most, a reason, and the parts of the claim that they leave open."""

    rows: tuple[int, ...]
    reason: str
    unsupported_parts: tuple[str, ...] = ()


def grounds_of(assessment: Assessment, readers: Readers) -> Grounds:
    """They may take another reading, so they are sought only for what is reported."""
    if assessment.verdict == "supported":
        unseen = _listed(_missing_names(assessment.comparison))
        reservation = f", though it does not spell out {unseen}" if unseen else ""
        return Grounds(assessment.deciding_rows, f"The quoted text bears it out{reservation}.")
    if assessment.verdict == "refuted":
        return _why_refuted(assessment, readers)
    return _why_open(assessment)


def _why_refuted(assessment: Assessment, readers: Readers) -> Grounds:
    """The reason names another value only if the claim holds with that in place."""
    comparison = assessment.comparison
    if assessment.reading.verdict != "refuted":
        part, _, row, found, _ = comparison.objections[0]
        return _other_value(comparison, part.of(comparison.claim.text), str(found), row or 0)
    rival = _likeliest_rival(assessment)
    if rival and readers.fits(rival.pair):
        (mended,) = readers.read([rival.pair]).values()
        if mended.verdict == "supported":
            return _other_value(comparison, rival.claimed, rival.found, rival.row)
    parts = _doubted_parts(assessment)
    is_pointed_at = max(assessment.reading.lines.values(), default=1) >= LIKELY
    # A rumour has the claim's very words, and contradicts nothing.
    is_a_rumour = passes_on_rumour(comparison.lines[comparison.closest].text)
    objecting = assessment.deciding_rows if is_pointed_at or is_a_rumour else [comparison.closest]
    rows = comparison.with_antecedents([*objecting, *comparison.retracting])
    return Grounds(rows, "The quoted text contradicts it.", parts)


def _other_value(comparison: Comparison, claimed: str, found: str, row: int) -> Grounds:
    reason = f"The source has “{found}” where the claim has “{claimed}”."
    return Grounds(comparison.with_antecedents([row, *comparison.retracting]), reason, (claimed,))


def _why_open(assessment: Assessment) -> Grounds:
    comparison = assessment.comparison
    rows, objections = comparison.with_antecedents([comparison.closest]), comparison.objections
    was_vetoed = assessment.was_vetoed
    if assessment.reading.verdict == "refuted":
        reason = "The source contradicts it, but seems to have been taken back."
        return Grounds(comparison.with_antecedents([*rows, *comparison.retracting]), reason)
    if objections and (was_vetoed or objections[0].row is not None):
        first = objections[0]
        parts = tuple(each.part.of(comparison.claim.text) for each in objections)
        near = rows if first.row is None else comparison.with_antecedents([first.row])
        return Grounds(near, first.reason, parts)
    if was_vetoed:
        reason = "The source says so, but it also takes something back, which may be this."
        return Grounds(comparison.with_antecedents([*rows, *comparison.retracting]), reason)
    cosine, closest = float(comparison.similarity.max()), comparison.lines[comparison.closest]
    if cosine < _ON_TOPIC and not speaks_of(comparison.claim.text, closest.text, cosine):
        return Grounds(rows, "Nothing was found on this subject.")
    if parts := _doubted_parts(assessment):
        return Grounds(rows, f"Nothing found confirms {_listed(parts)}.", parts)
    return Grounds(rows, "What was found does not settle it.")


def _likeliest_rival(assessment: Assessment) -> Rival | None:
    comparison = assessment.comparison
    suspicions = ((value, 1 - assessment.of(value.span).supported) for value in comparison.values)
    ranked = [
        (suspicion + rival.fit, rival)
        for value, suspicion in suspicions
        if suspicion >= LIKELY and (rival := best_rival(comparison, value))
    ]
    return max(ranked, key=lambda each: each[0])[1] if ranked else None


def _listed(parts: tuple[str, ...]) -> str:
    return ", ".join(f"“{part}”" for part in parts)


def _missing_names(comparison: Comparison) -> tuple[str, ...]:
    """Any first word has a capital, and another language spells names otherwise."""
    claim, lines = comparison.claim, comparison.lines
    if lines[comparison.closest].language != claim.language:
        return ()
    names = (v for v in comparison.values if v.kind == "name" and (v.span.start or " " in v.key))
    missing = (name for name in names if not comparison.has(name, range(len(lines))))
    return tuple(dict.fromkeys(name.span.of(claim.text) for name in missing))


def _doubted_parts(assessment: Assessment) -> tuple[str, ...]:
    """The runs of words that fared badly, or else what is missing. The whole claim is no part."""
    comparison = assessment.comparison
    text = comparison.claim.text
    values = [v.span for v in comparison.values if assessment.of(v.span).supported < LIKELY]

    def is_doubted(word: Span) -> bool:
        return any(map(word.overlaps, values)) or assessment.of(word).supported < LIKELY

    words = word_spans(text)
    runs = [list(run) for doubted, run in groupby(words, is_doubted) if doubted]
    parts = (Span(run[0].start, run[-1].end).of(text).strip(_MARKS) for run in runs if run != words)
    objected = tuple(each.part.of(text) for each in comparison.objections)
    return tuple(filter(None, parts)) or objected or _missing_names(comparison)
