"""What the page is told of a review."""

from typing import Any

from claimseek.claims.drafts import claims_in
from claimseek.records import Span
from claimseek.report.check_page import marked_draft
from claimseek.report.overview import leading_quotes
from claimseek.server.reviews.decisions import Place
from claimseek.server.reviews.desk import Desk
from claimseek.server.reviews.pictures import boxes
from claimseek.server.reviews.records import Sentence

_SURROUNDING_CHARACTERS = 3000
_OTHER_QUOTES = 4


def review_view(desk: Desk, name: str, since: int = -1, draft_version: int = 0) -> dict[str, Any]:
    """All but the sentences and the draft that a page at these versions has already."""
    is_running, failure = desk.runs.state(name)  # First, or the last verdict might be missed.
    with desk.store.opened(name) as stored:
        review, uploads, sentences = stored.review, stored.uploads(), stored.sentences(since)
        draft = stored.draft() if review.draft_version != draft_version else None
    results = [each.result for each in sentences]
    return review.model_dump(exclude={"server_sources"}) | {
        "id": name,
        "revision": stored.revision,
        "uses_server_sources": review.server_sources is not None,
        "uploads": uploads,
        "is_running": is_running,
        "is_loading": not desk.engine.loaded.done(),
        "failure": failure,
        "sentences": list(map(_sentence_view, sentences)),
        "draft": draft
        and {
            "html": marked_draft(claims_in(draft)[0], results),
            "text": draft.typed or draft.text,
            "language": draft.language,
            "unread": draft.unread,
        },
    }


def surroundings(desk: Desk, name: str, place: Place) -> dict[str, Any]:
    """The text around a quote, which starts at `start`, and its place on a PDF's page."""
    with desk.store.opened(name) as stored:
        page, pdf = stored.page(place.text_sha256), stored.pdf(place.text_sha256)
    span, text = place.span_in(page), page.text
    start = max(0, span.start - _SURROUNDING_CHARACTERS)
    end = span.end + _SURROUNDING_CHARACTERS
    before, number = Span(start, span.start).of(text), page.places(span)[0].page
    return {
        "title": page.title,
        "language": page.language,
        "start": start,
        "before": before,
        "quote": span.of(text),
        "after": text[span.end : end],
        "goes_on": end < len(text),
        "boxes": boxes(pdf, number, span.of(text), before) if pdf and number else None,
    }


def _sentence_view(sentence: Sentence) -> dict[str, Any]:
    result, work = sentence.result, sentence.work
    leading = leading_quotes(result)
    decision = work.decision and {
        "verdict": work.decision.verdict,
        "at": work.decision.at,
        "on": work.decision.seen.checked_as,
    }
    own = {"key", "said", "version", "result_version", "is_waiting", "reopened"}
    return {
        **sentence.model_dump(include=own),
        **result.model_dump(exclude={"evidence", "version"}),
        "is_claim": sentence.is_claim,
        "quotes": leading,
        "other_quotes": [each for each in result.evidence if each not in leading][:_OTHER_QUOTES],
        "decision": decision,
        "note": work.note,
        "attached": work.quotes,
        "can_undo": bool(sentence.history),
    }
