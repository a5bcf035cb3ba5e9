"""A claim's evidence, cut where its stance changes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from claimseek.records import Evidence, Span
from claimseek.results import Quote, Stance
from claimseek.verdicts.lines import Line


def as_quote(piece: Evidence, stance: Stance, span: Span | None = None) -> Quote:
    """A piece of evidence, or a `span` of it."""
    start, end = span if span and not piece.translation else (0, len(piece.quote))
    reached = [place for place in piece.later_places if place.start <= piece.start + start]
    place = reached[-1] if reached else piece
    return Quote(
        source=piece.source,
        text_sha256=piece.text_sha256,
        date=piece.date,
        fetched=piece.fetched,
        start=piece.start + start,
        end=piece.start + end,
        quote=piece.quote[start:end],
        score=piece.score,
        stance=stance,
        page=place.page,
        location=place.location,
    )


def quotes(pages: Iterable[Sequence[Line]], deciding: Mapping[Line, Stance]) -> tuple[Quote, ...]:
    """All the lines, with neighbours joined. The deciding ones come first, in their order."""
    ranks = {line: rank for rank, line in enumerate(deciding)}
    runs = [
        list(run)
        for lines in pages
        for _, run in groupby(lines, lambda line: (line.piece, deciding.get(line)))
    ]
    runs.sort(key=lambda run: (ranks.get(run[0], len(ranks)), -run[0].piece.score))
    return tuple(
        as_quote(
            run[0].piece,
            deciding.get(run[0], "neutral"),
            Span(run[0].span.start, run[-1].span.end),
        )
        for run in runs
    )
