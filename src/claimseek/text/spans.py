"""Arithmetic on the spans of one text."""

from collections.abc import Iterable

from claimseek.records import Span


def stripped(text: str, span: Span) -> Span:
    """The span without white space at its ends. It is empty if there is nothing else."""
    part = span.of(text)
    start = span.end - len(part.lstrip())
    return Span(start, start + len(part.strip()))


def uncovered(text: str, span: Span, covers: Iterable[Span]) -> list[Span]:
    """The parts of `span` outside all `covers`, leaving out white space."""
    gaps = []
    position = span.start
    for cover in sorted(covers):
        if cover.start < span.end and cover.end > position:
            gaps.append(Span(position, max(position, cover.start)))
            position = min(cover.end, span.end)
    parts = (stripped(text, gap) for gap in [*gaps, Span(position, span.end)])
    return [part for part in parts if part.start < part.end]
