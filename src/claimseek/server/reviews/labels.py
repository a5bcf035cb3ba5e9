"""The decisions of all reviews as a labelled claims file, which needs no other file."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from claimseek.records import Span
from claimseek.results import Quote
from claimseek.server.reviews.records import Sentence, Work
from claimseek.server.reviews.store import Store
from claimseek.server.reviews.stored_review import StoredReview
from claimseek.text.sentences import split_sentences

_LONGEST_WHOLE_TEXT = 10_000
_NEAR_CHARACTERS = 500


def labelled_claims(store: Store) -> str:
    """JSON Lines, with the texts that each decision was made on as its passages."""
    lines = []
    for listed in reversed(store.listing()):
        with store.opened(listed["id"]) as stored:
            lines += [json.dumps(row, ensure_ascii=False) + "\n" for row in _rows(stored)]
    return "".join(lines)


def _rows(stored: StoredReview) -> Iterator[dict[str, Any]]:
    @cache
    def read(text_sha256: str) -> tuple[str, list[Span]]:
        page = stored.page(text_sha256)
        return page.text, split_sentences(page.text, page.language)

    for sentence in stored.sentences(with_removed=True):
        for number, work in enumerate(_last_on_each_wording(sentence), 1):
            if work.decision is None or work.decision.verdict == "no_claim":
                continue
            seen, by_text = work.decision.seen, defaultdict(list)
            for quote in (*work.quotes, *seen.evidence):
                by_text[quote.text_sha256].append(quote)
            if by_text:
                yield {
                    "id": f"{stored.id}-{sentence.key}-{number}",
                    "claim": seen.checked_as,
                    "label": work.decision.verdict,
                    "language": seen.language,
                    "passages": [_passage(*read(text), own) for text, own in by_text.items()],
                    "note": work.note,
                    "review": stored.review.title,
                }


def _last_on_each_wording(sentence: Sentence) -> list[Work]:
    """A false claim that was then put right is a lesson too. One that sources reopened is not."""
    works: dict[str, Work] = {}
    for work in sentence.history:
        if work.decision:
            works[work.decision.meaning] = work
    if sentence.reopened:
        works.pop(sentence.meaning, None)
    return list(works.values())


def _passage(text: str, sentences: Sequence[Span], quotes: Sequence[Quote]) -> str:
    """A short source whole, and of a long one the quotes with the sentences around them."""
    if len(text) <= _LONGEST_WHOLE_TEXT:
        return text
    near = [Span(each.start - _NEAR_CHARACTERS, each.end + _NEAR_CHARACTERS) for each in quotes]
    return "\n".join(span.of(text) for span in sentences if any(map(span.overlaps, near)))
