"""From a generated answer to its claims."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from claimseek.claims.answers.parts import Part
from claimseek.claims.answers.phrases import as_a_sentence
from claimseek.claims.answers.picks import only_picked, picks_in
from claimseek.claims.answers.prose import Sentence, restated, says_nothing, sentences_in, stated
from claimseek.claims.answers.questions import Question
from claimseek.claims.answers.talk import is_small_talk, without_lead_in
from claimseek.claims.answers.wrappers import parts_of
from claimseek.claims.drafts import Draft, Written, row_claim
from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Page, Passage, Span
from claimseek.text.language import detect_language
from claimseek.text.spans import stripped

_ONLY_REASONING = "the answer is only the model's reasoning, so it may have been cut short"
_ONLY_A_WRAPPER = "the answer is JSON or tags with nothing in it to check"


def claims_in_answer(
    page: Page, question: str | None, passages: Sequence[Passage] = ()
) -> tuple[Draft, list[Sentence]]:
    """Every sentence, and what is set aside. Where a rule knows what is a claim, it says so."""
    asked = Question(question) if question and question.strip() else None
    if not page.text.strip():
        raise ClaimseekError("the answer is empty")
    parts = parts_of(page.text)
    shown = "\n\n".join(each.text for each in parts if each.is_checked)
    language = detect_language(" ".join(f"{shown[:1000]} {asked.text}".split()) if asked else shown)
    seen = page.model_copy(update={"text": shown, "typed": shown, "language": language})
    found = [
        (claim, written._replace(text=place.of(page.text), place=place))
        for part in parts
        for claim, written, place in _of_a_part(part, seen, asked, passages)
    ]
    is_wrapped = shown != page.text.strip()
    if is_wrapped and all(map(says_nothing, found)):
        is_reasoning = any(each.kind == "reasoning" for each in parts)
        raise ClaimseekError(_ONLY_REASONING if is_reasoning else _ONLY_A_WRAPPER)
    numbered = [(_after(asked, c, str(number)), w) for number, (c, w) in enumerate(found, 1)]
    return Draft(seen, [], {}), numbered


def _of_a_part(
    part: Part, seen: Page, asked: Question | None, passages: Sequence[Passage]
) -> Iterator[tuple[Claim, Written, Span]]:
    """Each sentence, with its place in the whole answer."""
    whole = Claim(id="1", text=part.text, language=seen.language)
    if not part.is_checked:
        yield whole, Written("", checkable=False), part.whole
    elif part.kind != "text":
        is_the_answer = part.kind == "fields"
        said = asked.joined(part.text).text if asked and is_the_answer else as_a_sentence(part.text)
        yield whole.model_copy(update={"text": said}), Written("", checkable=True), part.whole
    else:
        text, picked = _picked(whole, asked) if asked else (part.text, [])
        own = seen.model_copy(update={"text": text, "typed": text})
        found = [*picked, *sentences_in(own, asked, passages, is_answered=bool(picked))]
        placed = ((c, w, part.place(w.place or Span(0, len(text)))) for c, w in found)
        yield from sorted(placed, key=lambda each: each[2].start)


def _picked(answer: Claim, asked: Question) -> tuple[str, list[Sentence]]:
    """The text with blanks for the options that it picks, and their claims.

    This comes before Markdown is read, where "2." would open an item, and "[2]" be a citation.
    """
    text, found = answer.text, []
    for pick in picks_in(text, asked):
        start, end = pick.span
        text = text[:start] + "\n" * (end - start) + text[end:]
        written = Written(pick.span.of(answer.text), stripped(answer.text, pick.span))
        found += [restated(each, answer, written, asked) for each in pick.statements]
    return text, found


def row_as_an_answer(row: Claim) -> Sentence:
    """A row of a claims file stays one claim, also if it has a question."""
    claim, written = row_claim(row)
    if not (row.question and row.question.strip()):
        return claim, written
    asked = Question(row.question)
    claim = claim.model_copy(update={"text": without_lead_in(claim.text, asked.language)[0]})
    if len(picked := only_picked(claim.text, asked)) == 1:
        claim, written = restated(picked[0], claim, written, asked)
    else:
        claim, written = stated(claim, written, asked) or (claim, written)
    return _after(asked, claim, claim.id), written


def _after(asked: Question | None, claim: Claim, name: str) -> Claim:
    """With the question before it, in which a pronoun may find its subject."""
    if not asked:
        return claim.model_copy(update={"id": name})
    before = filterfalse(is_small_talk, claim.context.split("\n"))
    context = "\n".join(filter(None, [asked.as_context, *before]))
    return claim.model_copy(update={"id": name, "question": asked.text, "context": context})
