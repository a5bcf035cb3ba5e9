"""From a claim's candidate chunks to its evidence."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean

from claimseek.corpus.chunk_vectors import pooled_vector
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.candidates import Candidates, Excerpt
from claimseek.evidence.cover.greedy import cover
from claimseek.evidence.cover.needs import claim_needs
from claimseek.evidence.settings import SelectSettings
from claimseek.models.encoder import Encoder
from claimseek.records import Chunk, Claim, Evidence, Findings, Hit, Span
from claimseek.text.spans import uncovered
from claimseek.text.words import count_words, first_words

Window = Callable[[Claim, Sequence[str]], bool]
"""Whether a verifier can read all of a claim and its texts."""


def select(
    claims: Sequence[Claim],
    candidates: Sequence[Candidates],
    pages: Mapping[str, EmbeddedPage],
    encoder: Encoder,
    settings: SelectSettings,
    window: Window | None = None,
) -> Iterator[Findings]:
    """Each claim's evidence. Of top chunks that overflow the `window`, `cover` keeps what fits."""
    words, is_cover = settings.word_budget, settings.method == "cover"
    needs = claim_needs(claims, encoder) if is_cover or window else []
    queries = encoder.queries([claim.text for claim in claims])
    for number, (claim, query, own) in enumerate(zip(claims, queries, candidates, strict=True)):
        fits = partial(_fits, window, claim)
        hits = own.hits if is_cover else own.hits[: settings.top_k]
        excerpts = [] if is_cover else _within(_as_excerpts(hits, pages), words)
        if is_cover or not fits(excerpts):
            excerpts = _within(cover(needs[number], hits, pages, words or math.inf, fits), words)
        cosines = [
            float(pooled_vector(pages[each.page.id], each.span) @ query) for each in excerpts
        ]
        yield Findings(
            claim_id=claim.id,
            evidence=tuple(map(quote, excerpts)),
            similarity=round(fmean(cosines), 4) if cosines else None,
        )


def best_sentences(
    claims: Sequence[Claim],
    candidates: Sequence[Candidates],
    pages: Mapping[str, EmbeddedPage],
    encoder: Encoder,
    window: Window,
) -> Iterator[Findings]:
    """What `cover` fits into the window from all of each claim's pages, however they are cut."""
    for claim, needs, found in zip(claims, claim_needs(claims, encoder), candidates, strict=True):
        uncut = [
            Hit(chunk=Chunk(page_id=page.id, span=span, ended_by="end"), score=score)
            for page, span, score in _own_pages(claim, found, pages)
        ]
        excerpts = cover(needs, uncut, pages, math.inf, partial(_fits, window, claim))
        yield Findings(claim_id=claim.id, evidence=tuple(map(quote, excerpts)))


def whole_pages(
    claims: Sequence[Claim],
    candidates: Sequence[Candidates],
    pages: Mapping[str, EmbeddedPage],
    words: int | None,
) -> Iterator[Findings]:
    """Each claim's own pages as they come, with no search, less those that the guard dropped."""
    for claim, found in zip(claims, candidates, strict=True):
        excerpts = _within(_own_pages(claim, found, pages), words)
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


def _as_excerpts(hits: Iterable[Hit], pages: Mapping[str, EmbeddedPage]) -> list[Excerpt]:
    return [Excerpt(pages[hit.chunk.page_id].page, hit.chunk.span, hit.score) for hit in hits]


def _own_pages(claim: Claim, found: Candidates, pages: Mapping[str, EmbeddedPage]) -> list[Excerpt]:
    ids = (id_ for id_ in claim.page_ids.values() if id_ in pages and id_ not in found.dropped)
    return [
        Excerpt(page, Span(0, len(page.text)), 0.0) for page in (pages[id_].page for id_ in ids)
    ]


def _within(excerpts: list[Excerpt], words: int | None) -> list[Excerpt]:
    return list(within_words(excerpts, words)) if words else excerpts


def _fits(window: Window | None, claim: Claim, excerpts: Iterable[Excerpt]) -> bool:
    return not window or window(claim, [span.of(page.text) for page, span, _ in excerpts])
