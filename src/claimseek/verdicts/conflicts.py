"""Telling a source that contradicts a claim from one about another thing or another year."""

from claimseek.claims.subjects import subject_span
from claimseek.evidence.cover.needs import stems
from claimseek.evidence.relevance import content_stems
from claimseek.models.encoder import Encoder
from claimseek.models.pairs import PairModel
from claimseek.records import Span
from claimseek.text.lexical import terms
from claimseek.verdicts.case import Case, is_same
from claimseek.verdicts.inference import LIKELY, answer
from claimseek.verdicts.opinion import Opinion
from claimseek.verdicts.rivals import best_rival

_SYNONYMS = 0.6
_OPENING_STEMS = 3


def is_about_something_else(refuting: Opinion, model: PairModel, encoder: Encoder) -> bool:
    """An NLI model takes any two texts to be about one thing, and so sees too many conflicts."""
    case, rows = refuting.case, refuting.grounds.rows
    return _has_another_subject(case, rows, encoder) or _differs_twice(case, model)


def _has_another_subject(case: Case, rows: tuple[int, ...], encoder: Encoder) -> bool:
    text, everywhere = case.claim.text, range(len(case.lines))
    is_same_language = case.lines[rows[0]].language == case.claim.language
    if text.lower() == text.upper():
        return is_same_language and _opens_otherwise(case)
    subject = subject_span(text, case.claim.language or "und") or Span(0, 0)
    names = [v for v in case.values if v.kind == "name" and v.span.overlaps(subject)]
    if case.spells_names_alike and not all(case.has(name, everywhere) for name in names):
        others = (v for row in rows for v in case.line_values[row] if v.kind == "name")
        if any(not any(is_same(own, other) for own in case.values) for other in others):
            return True
    nouns = [word for word in subject.of(text).split()[1:][-1:] if word.islower()]
    if not (nouns and is_same_language):
        return case.spells_names_alike and not all(case.has(name, everywhere) for name in names)
    if any(set(stems(nouns[0])) <= own for own in case.line_stems):
        return False
    words = [word for row in rows for word in terms(case.lines[row].text)]
    return bool(words) and (encoder.documents(words) @ encoder.documents(nouns).T).max() < _SYNONYMS


def _opens_otherwise(case: Case) -> bool:
    """Without capitals, a name is known only by coming first, or soon after a verb."""
    wanted = content_stems(case.claim.text)
    lacking = set(wanted).difference(*case.line_stems)
    reach = _OPENING_STEMS if any(map(str.isdecimal, lacking)) else 1
    return any(stem in lacking and not stem.isdecimal() for stem in wanted[:reach])


def _differs_twice(case: Case, model: PairModel) -> bool:
    """Whether it still objects once the claim has its year or name, which are then not at issue."""
    firsts = {value.kind: value for value in reversed(case.values)}
    lacking = [
        value
        for value in (firsts.get("year"), firsts.get("name"))
        if value and not case.has(value, range(len(case.lines)))
    ]
    rivals = filter(None, (best_rival(case, value) for value in lacking))
    questions = [rival.question for rival in rivals if model.fits(rival.question.statement)]
    return any(chances.refuted >= LIKELY for chances in answer(questions, model).values())
