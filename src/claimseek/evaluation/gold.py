"""Holding evidence against gold spans."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from claimseek.records import Block, Claim, GoldSpan, Page, Span
from claimseek.text.spans import uncovered


class Coverage(NamedTuple):
    """How many spans of a gold set lie wholly within the evidence."""

    found: int
    size: int


def best_coverage(
    claim: Claim, evidence: Mapping[str, Sequence[Span]], pages: Mapping[str, Page]
) -> Coverage:
    """The coverage of the gold set that fares best, given the evidence's spans by page id."""

    def is_found(gold: GoldSpan) -> bool:
        page = pages.get(claim.page_ids.get(gold.source, gold.source))
        if page is None:
            return False
        covers = evidence.get(page.id, ())
        written = claim.named_passages.get(gold.source, page.text)
        places = _places(gold, written)
        if written != page.text:
            places = [_as_read(place, page) for place in places] or _places(gold, page.text)
        return any(not uncovered(page.text, place, covers) for place in places)

    coverages = (Coverage(sum(map(is_found, spans)), len(spans)) for spans in claim.gold if spans)
    return max(coverages, key=lambda coverage: coverage.found / coverage.size)


def _places(gold: GoldSpan, text: str) -> list[Span]:
    """Offsets count unless a quote shows that they are stale. A quote may occur several times."""
    if gold.start is not None and gold.end is not None and gold.end <= len(text):
        place = Span(gold.start, gold.end)
        if gold.quote in (None, place.of(text)):
            return [place]
    if not gold.quote:
        return []
    pattern = r"\s+".join(map(re.escape, gold.quote.split()))
    return [Span(*match.span()) for match in re.finditer(pattern, text)]


def _as_read(place: Span, page: Page) -> Span:
    """A span of a passage with a table, in the text that it is read as. A row counts whole."""
    pairs = [(b.written, b) for b in page.blocks if b.written and b.written.overlaps(place)]
    if not pairs:  # A header, which stands in every row.
        rows = (b.span for b in page.blocks if b.written and b.written.start >= place.start)
        return next(rows, place)

    def moved(offset: int, written: Span, block: Block, edge: int) -> int:
        is_as_written = block.kind != "row" and written.start <= offset <= written.end
        return (
            min(offset - written.start + block.span.start, block.span.end)
            if is_as_written
            else edge
        )

    first, last = pairs[0], pairs[-1]
    return Span(
        moved(place.start, *first, first[1].span.start), moved(place.end, *last, last[1].span.end)
    )
