"""From a claim's candidate chunks to its evidence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from claimseek.evidence.chunks import Candidates
from claimseek.evidence.settings import SelectSettings
from claimseek.records import Evidence, Findings, Page, Span
from claimseek.text.spans import uncovered
from claimseek.text.words import count_words, first_words


class Excerpt(NamedTuple):
    """A stretch of a page that is to be quoted."""

    page: Page
    span: Span
    score: float


def select(candidates: Candidates, pages: Mapping[str, Page], settings: SelectSettings) -> Findings:
    """The best `top_k` chunks, as far as the word budget reaches."""
    excerpts: Iterable[Excerpt] = (
        Excerpt(pages[hit.chunk.page_id], hit.chunk.span, hit.score)
        for hit in candidates.hits[: settings.top_k]
    )
    if settings.words:
        excerpts = within_words(excerpts, settings.words)
    return Findings(claim_id=candidates.claim_id, evidence=tuple(map(quote, excerpts)))


def within_words(excerpts: Iterable[Excerpt], words: int) -> Iterator[Excerpt]:
    """The first `words` words of the excerpts, spending none on text that they repeat."""
    taken: dict[str, list[Span]] = defaultdict(list)
    for page, span, score in excerpts:
        for part in uncovered(page.text, span, taken[page.id]):
            if words <= 0:
                return
            text = first_words(part.of(page.text), words)
            words -= count_words(text)
            yield Excerpt(page, Span(part.start, part.start + len(text)), score)
        taken[page.id].append(span)


def quote(excerpt: Excerpt) -> Evidence:
    """Evidence that leads back to its place in the page."""
    page, span, score = excerpt
    return Evidence(
        page_id=page.id,
        source=page.source,
        text_sha256=page.text_sha256,
        date=page.date,
        start=span.start,
        end=span.end,
        quote=span.of(page.text),
        score=score,
    )
