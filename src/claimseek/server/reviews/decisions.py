"""What a person does with one sentence."""

import datetime

from pydantic import BaseModel, Field

from claimseek.errors import ClaimseekError
from claimseek.records import Page, Span
from claimseek.results import Quote, Result
from claimseek.server.reviews.records import Choice, ConflictError, Decision, Sentence, Work
from claimseek.server.reviews.stored_review import StoredReview

_LONGEST_NOTE = _LONGEST_QUOTE = 5000
_OF_THE_SENTENCE = {"id", "claim", "checked_as", "start", "end", "language", "citations"}


class Place(BaseModel):
    """A stretch of a source that the review has quoted or found."""

    text_sha256: str
    start: int = Field(ge=0)
    end: int = Field(ge=0)

    def span_in(self, page: Page) -> Span:
        """It has to lie within the text."""
        if not self.start < self.end <= len(page.text):
            raise ClaimseekError("the source has no such place")
        return Span(self.start, self.end)


class Step(BaseModel):
    """One change, made on the versions of the sentence that the page shows."""

    version: int
    result_version: int
    verdict: Choice | None = None
    note: str | None = Field(None, max_length=_LONGEST_NOTE)
    attach: Place | None = None
    detach: int | None = None
    mark: bool = False
    undo: bool = False


def take_step(stored: StoredReview, key: int, step: Step) -> int:
    """Gives the sentence's new version. Refused if another tab came first."""
    stored.require_unsigned()
    sentence = stored.sentence(key)
    if sentence.version != step.version or sentence.is_removed:
        raise ConflictError("another tab has changed this claim: look at it again")
    if step.verdict and sentence.result_version != step.result_version:
        raise ConflictError("the evidence for this claim has just changed: look at it again")
    history = sentence.history
    history = history[:-1] if step.undo else (*history, _after(step, sentence, stored))
    changed = sentence.but(history=history, version=stored.revision + 1)
    if (is_marked := changed.work.is_marked) != sentence.work.is_marked:
        known = sentence.result.model_dump(include=_OF_THE_SENTENCE)
        changed = changed.but(result=Result(**known, checkable=is_marked), is_waiting=is_marked)
    stored.put(changed)
    return changed.version


def quote_of(page: Page, span: Span) -> Quote:
    """One that a person picks has no score."""
    place = page.places(span)[0]
    return Quote(
        source=page.source,
        text_sha256=page.text_sha256,
        date=page.date,
        fetched=page.fetched,
        start=span.start,
        end=span.end,
        quote=span.of(page.text),
        score=0,
        stance="neutral",
        page=place.page,
        location=place.location,
    )


def _after(step: Step, sentence: Sentence, stored: StoredReview) -> Work:
    work, outdated = sentence.work, stored.review.outdated
    decision, quotes = work.decision, [q for n, q in enumerate(work.quotes) if n != step.detach]
    was_outdated = any(q.text_sha256 in outdated for q in work.quotes if q not in quotes)
    if decision and was_outdated:  # Without it, the decision would seem to stand.
        raise ClaimseekError("the decision rests on that quote: decide again, which removes it")
    if step.attach:
        page = stored.page(step.attach.text_sha256)
        quotes.append(quote_of(page, step.attach.span_in(page)))
        if len(quotes[-1].quote) > _LONGEST_QUOTE:
            raise ClaimseekError(f"a quote may have {_LONGEST_QUOTE:,} characters: select less")
        if page.text_sha256 in outdated:
            raise ClaimseekError("that source has changed, or is gone: search again")
    if step.verdict:
        # A new decision does not rest on what is known to be gone.
        quotes = [each for each in quotes if each.text_sha256 not in outdated]
        seen = tuple(each for each in sentence.result.evidence if each.text_sha256 not in outdated)
        decision = Decision(
            verdict=step.verdict,
            at=datetime.datetime.now().astimezone().replace(microsecond=0),
            meaning=sentence.meaning,
            seen=sentence.result.model_copy(update={"evidence": seen}),
        )
    return Work(
        decision=decision,
        note=work.note if step.note is None else step.note,
        quotes=tuple(dict.fromkeys(quotes)),
        is_marked=work.is_marked or (step.mark and sentence.result.checkable is False),
    )
