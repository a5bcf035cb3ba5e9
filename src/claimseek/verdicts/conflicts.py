"""Telling a source that contradicts a claim from one about another thing or another year."""

from claimseek.claims.subjects import subject_span
from claimseek.evidence.cover.needs import stems
from claimseek.evidence.relevance import content_stems
from claimseek.models.encoder import Encoder
from claimseek.records import Span
from claimseek.text.lexical import terms
from claimseek.verdicts.assessment import Assessment
from claimseek.verdicts.comparison import Comparison, is_same
from claimseek.verdicts.readers import Readers
from claimseek.verdicts.rivals import best_rival

_SYNONYMS = 0.6
_OPENING_STEMS = 3


def is_about_something_else(refuting: Assessment, readers: Readers, encoder: Encoder) -> bool:
    """An NLI model takes any two texts to be about one thing, and so sees too many conflicts."""
    comparison, rows = refuting.comparison, refuting.deciding_rows
    return _has_another_subject(comparison, rows, encoder) or _differs_twice(comparison, readers)


def _has_another_subject(comparison: Comparison, rows: tuple[int, ...], encoder: Encoder) -> bool:
    text, everywhere = comparison.claim.text, range(len(comparison.lines))
    is_same_language = comparison.lines[rows[0]].language == comparison.claim.language
    if text.lower() == text.upper():
        return is_same_language and _opens_otherwise(comparison)
    subject = subject_span(text, comparison.claim.language or "und") or Span(0, 0)
    names = [v for v in comparison.values if v.kind == "name" and v.span.overlaps(subject)]
    objects = [v for v in comparison.values if v.kind == "name" and v not in names]
    if names and objects and all(comparison.has(name, rows) for name in objects):
        return False  # It disagrees on who did this.
    has_the_names = all(comparison.has(name, everywhere) for name in names)
    lacks_a_name = comparison.spells_names_alike and not has_the_names
    if lacks_a_name:
        others = (v for row in rows for v in comparison.line_values[row] if v.kind == "name")
        if any(not any(is_same(own, other) for own in comparison.values) for other in others):
            return True
    nouns = [word for word in subject.of(text).split()[1:][-1:] if word.islower()]
    if not (nouns and is_same_language):
        return lacks_a_name
    if any(set(stems(nouns[0])) <= own for own in comparison.line_stems):
        return False
    words = [word for row in rows for word in terms(comparison.lines[row].text)]
    return bool(words) and (encoder.documents(words) @ encoder.documents(nouns).T).max() < _SYNONYMS


def _opens_otherwise(comparison: Comparison) -> bool:
    """Without capitals, a name is known only by coming first, or soon after a verb."""
    wanted = content_stems(comparison.claim.text)
    lacking = set(wanted).difference(*comparison.line_stems)
    reach = _OPENING_STEMS if any(map(str.isdecimal, lacking)) else 1
    return any(stem in lacking and not stem.isdecimal() for stem in wanted[:reach])


def _differs_twice(comparison: Comparison, readers: Readers) -> bool:
    """Whether it still objects once the claim has its year or name, which are then not at issue."""
    firsts = {value.kind: value for value in reversed(comparison.values)}
    lacking = [
        value
        for value in (firsts.get("year"), firsts.get("name"))
        if value and not comparison.has(value, range(len(comparison.lines)))
    ]
    rivals = filter(None, (best_rival(comparison, value) for value in lacking))
    readings = readers.read(rival.pair for rival in rivals if readers.fits(rival.pair))
    return any(each.verdict == "refuted" for each in readings.values())
