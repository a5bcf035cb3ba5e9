"""Evidence, sentence by sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from claimseek.records import Evidence, Span
from claimseek.text.language import detect_language
from claimseek.text.sentences import split_sentences
from claimseek.verdicts.wording import as_read


class Line(NamedTuple):
    """A sentence of a quote, or of its translation."""

    piece: Evidence
    span: Span
    language: str
    text: str
    """What it says on the claim."""


def lines_by_page(evidence: Sequence[Evidence], claim: str) -> list[list[Line]]:
    """The pages in the order of their best quotes, and each one's sentences in its own order."""
    pages: dict[str, list[Evidence]] = {}
    for piece in evidence:
        pages.setdefault(piece.page_id, []).append(piece)
    return [
        _lines(sorted(pieces, key=lambda piece: piece.start), claim) for pieces in pages.values()
    ]


def _lines(pieces: list[Evidence], claim: str) -> list[Line]:
    texts = [piece.translation or piece.quote for piece in pieces]
    language = detect_language(" ".join(texts))
    sentences = [
        (piece, span, span.of(text))
        for piece, text in zip(pieces, texts, strict=True)
        for span in split_sentences(text, language)
    ]
    read = as_read([text for _, _, text in sentences], claim)
    return [
        Line(piece, span, language, text)
        for (piece, span, _), text in zip(sentences, read, strict=True)
        if text
    ]
