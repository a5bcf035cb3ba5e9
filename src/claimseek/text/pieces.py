"""A text in pieces, which know what they say without their markup, and where they stand."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

import regex

from claimseek.records import Span

_PUNCTUATION = regex.compile(r"[^\w\s]")
_STOP = regex.compile(r"[\p{Sentence_Terminal}\r\n]")
_GAP = regex.compile(r" (?=[.,](?: |$))")


class Piece(NamedTuple):
    """A stretch of a text that looks the same throughout."""

    span: Span
    shown: str
    """What a reader sees."""
    said: str
    """What it adds to its sentence."""
    role: Literal["text", "opener", "closer", "citation", "aside"] = "text"
    looks: tuple[str, ...] = ()
    """The names of the HTML elements that it is shown in."""
    url: str | None = None


def cut(pieces: Iterable[Piece], offsets: Sequence[int]) -> Iterator[Piece]:
    """The pieces, cut at sorted offsets. One that is not shown as it is written stays whole."""
    for piece in pieces:
        start, end = piece.span
        inside = offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]
        if not inside or len(piece.shown) != end - start:
            yield piece
            continue
        for left, right in pairwise([start, *inside, end]):
            own = slice(left - start, right - start)
            yield piece._replace(
                span=Span(left, right), shown=piece.shown[own], said=piece.said[own]
            )


def tidied(said: str) -> str:
    """On one line, and without the gaps that silent pieces leave."""
    return _GAP.sub("", " ".join(said.split()))


class Wording:
    """What some pieces say, and the way back to their places."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = [piece for piece in pieces if piece.said]
        self._openers = {p.span.end: p.span.start for p in pieces if p.role == "opener"}
        self._closers = dict(p.span for p in pieces if p.role in ("closer", "citation"))
        self._starts = list(accumulate((len(piece.said) for piece in self._pieces), initial=0))
        self.text = "".join(piece.said for piece in self._pieces)
        self.prose = "".join(map(_as_prose, self._pieces))
        """The same, with a filler for punctuation that is to end and cite nothing."""

    def place(self, span: Span) -> Span:
        """Where a span of `text` is written."""
        first = self._place(bisect_right(self._starts, span.start) - 1, span.start)
        last = self._place(bisect_left(self._starts, span.end) - 1, span.end - 1)
        return Span(first.start, last.end)

    def with_markup(self, place: Span) -> Span:
        """The place, with the markup that opens at its start and closes or cites at its end."""
        start, end = place
        while start in self._openers:
            start = self._openers[start]
        while end in self._closers:
            end = self._closers[end]
        return Span(start, end)

    def within(self, span: Span) -> list[Piece]:
        """The pieces that say a span of `text`."""
        first = bisect_right(self._starts, span.start) - 1
        return self._pieces[first : bisect_left(self._starts, span.end)]

    def _place(self, number: int, character: int) -> Span:
        span, _, said, *_ = self._pieces[number]
        start = span.start + character - self._starts[number]
        return Span(start, start + 1) if len(said) == span.end - span.start else span


def _as_prose(piece: Piece) -> str:
    """No sentence can end within a reworded piece, as its characters have no places."""
    if "code" in piece.looks:
        return _PUNCTUATION.sub("_", piece.said)
    is_reworded = 1 < len(piece.said) != piece.span.end - piece.span.start
    return _STOP.sub("_", piece.said) if is_reworded else piece.said
