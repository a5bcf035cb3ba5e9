"""From a claim's candidate chunks to its evidence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from claimseek.corpus.chunk_vectors import pooled_vector
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.candidates import Candidates, Excerpt
from claimseek.evidence.cover.greedy import cover
from claimseek.evidence.cover.needs import claim_needs
from claimseek.evidence.settings import SelectSettings
from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Evidence, Findings, Span
from claimseek.text.spans import uncovered
from claimseek.text.words import count_words, first_words


def select(
    claims: Sequence[Claim],
    candidates: Sequence[Candidates],
    pages: Mapping[str, EmbeddedPage],
    encoder: Encoder,
    settings: SelectSettings,
) -> Iterator[Findings]:
    """Each claim's evidence."""
    words = settings.word_budget
    chosen: Iterable[Iterable[Excerpt]]
    if settings.method == "cover" and words:
        pairs = zip(claim_needs(claims, encoder), candidates, strict=True)
        chosen = (cover(needs, own.hits, pages, words) for needs, own in pairs)
    else:
        chosen = (_top_chunks(own, pages, settings.top_k) for own in candidates)
    queries = encoder.queries([claim.text for claim in claims])
    for claim, query, own in zip(claims, queries, chosen, strict=True):
        excerpts = list(within_words(own, words) if words else own)
        cosines = [
            float(pooled_vector(pages[each.page.id], each.span) @ query) for each in excerpts
        ]
        yield Findings(
            claim_id=claim.id,
            evidence=tuple(map(quote, excerpts)),
            similarity=round(fmean(cosines), 4) if cosines else None,
        )


def whole_pages(
    claims: Sequence[Claim],
    candidates: Sequence[Candidates],
    pages: Mapping[str, EmbeddedPage],
    words: int | None,
) -> Iterator[Findings]:
    """Each claim's own pages as they come, with no search, less those that the guard dropped."""
    for claim, found in zip(claims, candidates, strict=True):
        ids = (id_ for id_ in claim.page_ids.values() if id_ in pages and id_ not in found.dropped)
        own = (Excerpt(pages[id_].page, Span(0, len(pages[id_].page.text)), 0.0) for id_ in ids)
        excerpts = within_words(own, words) if words else own
        yield Findings(claim_id=claim.id, evidence=tuple(map(quote, excerpts)))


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
    """Evidence that leads back to its place in the page, through a translation if need be."""
    page, span, score = excerpt
    translation = None
    if original := page.original:
        translation = span.of(page.text)
        page, span = original.page, original.behind(span)
    first, *later = page.places(span)
    return Evidence(
        page_id=page.id,
        source=page.source,
        text_sha256=page.text_sha256,
        date=page.date,
        start=span.start,
        end=span.end,
        quote=span.of(page.text),
        translation=translation,
        score=score,
        page=first.page,
        location=first.location,
        later_places=tuple(later),
    )


def _top_chunks(own: Candidates, pages: Mapping[str, EmbeddedPage], count: int) -> list[Excerpt]:
    return [Excerpt(pages[h.chunk.page_id].page, h.chunk.span, h.score) for h in own.hits[:count]]
