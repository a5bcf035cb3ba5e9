"""Searching a review's sources for a better quote, in the way that evidence is found."""

from claimseek.check.inputs import Claims
from claimseek.evidence.cover.needs import stem_set
from claimseek.records import Claim, Span
from claimseek.results import Quote
from claimseek.server.reviews.decisions import quote_of
from claimseek.server.reviews.desk import Desk
from claimseek.server.reviews.records import ConflictError
from claimseek.server.reviews.sources import ReviewSources
from claimseek.text.sentences import split_sentences

_MOST_SHOWN = 12


def search(desk: Desk, name: str, query: str) -> list[Quote]:
    """Single sentences. Those with most of the query's words come first."""
    with desk.store.opened(name) as stored:
        stored.require_unsigned()
        sources = ReviewSources(stored, desk.server_sources, desk.engine.settings)
        version = stored.review.sources_version
        claim = Claim(id="1", text=query, language=stored.draft().language)
    asked = sources.for_checking(Claims.of_rows([claim]))
    (found,) = desk.engine.submit(lambda: desk.engine.search(*asked)).result()
    pages = desk.engine.with_its_cache(lambda: sources.newly_quoted(found.pages.values()))
    with desk.store.opened(name) as stored:
        stored.require_unsigned()
        if stored.review.sources_version != version:
            raise ConflictError("the sources have just changed: search again")
        for page, body in pages:
            stored.put_page(page, body)
    quotes = [
        quote_of(page, Span(piece.start + span.start, piece.start + span.end))
        for piece in sorted(found.findings.evidence, key=lambda piece: -piece.score)
        for page in [found.pages[piece.text_sha256]]
        for span in split_sentences(piece.quote, page.language)
    ]
    quotes.sort(key=lambda quote: -len(stem_set(query) & stem_set(quote.quote)))
    return list(dict.fromkeys(quotes))[:_MOST_SHOWN]
