"""Holding evidence against gold spans."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from claimseek.records import Claim, GoldSpan, Page, Span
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
        return any(not uncovered(page.text, place, covers) for place in _places(gold, page.text))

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
