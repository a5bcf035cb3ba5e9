"""Evidence, sentence by sentence."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from claimseek.records import Evidence, Span
from claimseek.text.language import detect_language
from claimseek.text.sentences import split_sentences


class Line(NamedTuple):
    """A sentence of a quote, or of its translation."""

    piece: Evidence
    span: Span
    language: str

    @property
    def text(self) -> str:
        """What it says."""
        return self.span.of(self.piece.translation or self.piece.quote)


def lines_by_page(evidence: Sequence[Evidence]) -> list[list[Line]]:
    """The pages in the order of their best quotes, and each one's sentences in its own order."""
    pages: dict[str, list[Evidence]] = {}
    for piece in evidence:
        pages.setdefault(piece.page_id, []).append(piece)
    return [_lines(sorted(pieces, key=lambda piece: piece.start)) for pieces in pages.values()]


def joined(lines: Iterable[Line]) -> str:
    """One text, in which a heading does not run into the next sentence."""
    texts = (line.text for line in lines)
    return " ".join(text + "." if text[-1].isalnum() else text for text in texts)


def _lines(pieces: list[Evidence]) -> list[Line]:
    texts = [piece.translation or piece.quote for piece in pieces]
    language = detect_language(" ".join(texts))
    return [
        Line(piece, span, language)
        for piece, text in zip(pieces, texts, strict=True)
        for span in split_sentences(text, language)
    ]
