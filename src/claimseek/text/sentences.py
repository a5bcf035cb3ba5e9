"""Sentences, as exact spans that together hold everything in a text but white space."""

from collections.abc import Iterator

import regex
from sentencex import get_sentence_boundaries

from claimseek.records import Span
from claimseek.text.quotations import without_stray_marks
from claimseek.text.rows import is_row
from claimseek.text.spans import stripped

MAX_SENTENCE_CHARACTERS = 600
"""Longer sentences are split: Thai, tables and transcripts may have no punctuation at all."""

FULL_STOP = regex.compile(r"\p{Sentence_Terminal}\W*$")
"""At a text's end, before any marks."""
CLOSING_STOP = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"']*$")
"""The same, before nothing but closing brackets and quotation marks."""

# A longer one is split where its own sentences end.
_LONGEST_QUOTATION = 400
# A line break ends a heading or list item, unless the sentence plainly runs on past it.
_LINE_END = regex.compile(r"\n(?![^\S\n]*\p{Ll})|(?<=[.!?:]\r?|\n[^\S\n]{0,9}| \|)\n")
_ORDINAL = regex.compile(r"(?<![\d.,:/-])\d{1,2}\.$")
_ORDINAL_DOT_LANGUAGES = {"cs", "da", "de", "et", "fi", "hr", "hu", "no", "pl", "sk", "sr", "tr"}
_HINDI_TITLE = regex.compile(r"(?:^|\s)(?:डॉ|डा|प्रो|पं|स्व)\.$")
_SPACE_FROM_THE_END = regex.compile(r"(?r)\s")
_GRAPHEME = regex.compile(r"\X")


def split_sentences(text: str, language: str) -> list[Span]:
    """The sentences of `text`, in order and without the white space around them.

    A table's row is one sentence.
    """
    return [piece for line in _lines(text) for piece in _pieces(text, line, language)]


def cut_before(text: str, start: int, limit: int) -> int:
    """Where to end a piece that may reach `limit`: at a space, or else between characters."""
    if space := _SPACE_FROM_THE_END.search(text, (start + limit) // 2 + 1, limit + 1):
        return space.start()
    ends = [match.end() for match in _GRAPHEME.finditer(text, start, limit + 1)]
    return ends[-2] if len(ends) > 1 else limit


def _lines(text: str) -> Iterator[Span]:
    start = 0
    for match in _LINE_END.finditer(text):
        yield Span(start, match.start())
        start = match.end()
    yield Span(start, len(text))


def _pieces(text: str, line: Span, language: str) -> Iterator[Span]:
    if is_row(line.of(text).strip()):
        yield stripped(text, line)
        return
    for sentence in _sentences(text, line, language):
        yield from _capped(text, sentence)


def _sentences(text: str, line: Span, language: str) -> Iterator[Span]:
    unambiguous = without_stray_marks(line.of(text), _LONGEST_QUOTATION)
    ends = [line.start + b["end_index"] for b in get_sentence_boundaries(language, unambiguous)]
    start = line.start
    for end in ends[:-1]:
        if not _ends_in_abbreviation(text[max(start, end - 12) : end].rstrip(), language):
            yield stripped(text, Span(start, end))
            start = end
    yield stripped(text, Span(start, line.end))


def _ends_in_abbreviation(ending: str, language: str) -> bool:
    """The two kinds of dot that sentencex mistakes for a full stop."""
    if language in _ORDINAL_DOT_LANGUAGES:
        return bool(_ORDINAL.search(ending))
    return bool(_HINDI_TITLE.search(ending))


def _capped(text: str, sentence: Span) -> Iterator[Span]:
    start, end = sentence
    while start < end:
        limit = start + MAX_SENTENCE_CHARACTERS
        cut = end if end <= limit else cut_before(text, start, limit)
        piece = stripped(text, Span(start, cut))
        if piece.start < piece.end:
            yield piece
        start = cut
