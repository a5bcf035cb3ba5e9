"""What a cell or a row of cells looks like."""

from collections.abc import Sequence
from itertools import groupby, takewhile

import regex

from claimseek.text.words import count_words

_MARKS = r"(?: ?\[[^\]]{1,9}\]|[*†‡]+)*"
_SPREAD = r"(?: ?± ?[\d.,]+%?| ?[(\[](?=.{0,3}\d)(?:to|[^\p{L}()\[\]])+[)\]])?"
_FIGURE = regex.compile(
    r"(?:[A-Z]{1,2}(?=\p{Sc})|[A-Z]{3} (?!(?:19|20)\d\d$))?[^\p{L}\d]{0,4}\d[\d\s.,'\u2019]*"
    r"(?:[eE][-+]?\d+)?(?:\p{Ll}{1,3}[²³]?|[A-Z]{1,2}|[mb]illion)?[^\p{L}\d]{0,4}"
    + _SPREAD
    + _MARKS
)
# Years, dates, "65+" and "'000s" head columns more often than they fill them.
_NO_FIGURE = regex.compile(
    r"(?:\(?(?:19|20)\d\d ?\p{L}?\)?(?: ?\(\d\d?\))?|\d\d?\.\d\d?\.\d+|\d\d\+|\W*000\W?s?\W*)"
    + _MARKS
)
_WORD = regex.compile(r"\p{L}\p{M}*\p{L}|\p{Han}")
_NOTE_MARK = regex.compile(r"\s*[\[(]?(?:\d\d?|\p{Ll}|[*†‡]+)[\]).]?")
_ROWS_TO_TELL = 200


def is_figure(cell: str) -> bool:
    """Whether it is an amount, with any sign, currency, short unit, or spread such as "± 2"."""
    return bool(_FIGURE.fullmatch(cell)) and not _NO_FIGURE.fullmatch(cell)


def is_wordy(cell: str) -> bool:
    """Whether it has a word, and is no amount."""
    return bool(_WORD.search(cell)) and not is_figure(cell)


def figure_columns(rows: Sequence[Sequence[str]]) -> list[int]:
    """The columns that have at least as many amounts as words."""
    return [
        at
        for at, column in enumerate(zip(*rows[:_ROWS_TO_TELL], strict=True))
        if sum(map(is_figure, column)) >= max(1, sum(map(is_wordy, column)))
    ]


def texts(cells: Sequence[str]) -> list[str]:
    """The cells that are not blank, with a merged one only once."""
    return [text for text, _ in groupby(filter(None, cells))]


def lone_text(cells: Sequence[str]) -> str | None:
    """The text of a row that has only one, and no amount: a title, a section or a note."""
    found = texts(cells)
    return found[0] if len(found) == 1 and not is_figure(found[0]) else None


def is_marked_note(cells: Sequence[str]) -> bool:
    """Whether a row is a note's mark, and beside it the note."""
    mark, *rest = texts(cells) or [""]
    if not rest:
        return sum(map(bool, cells)) == 1 and bool(_NOTE_MARK.fullmatch(mark))
    return len(rest) == 1 and bool(_NOTE_MARK.fullmatch(mark)) and count_words(rest[0]) > 4


def count_titles(rows: Sequence[Sequence[str]]) -> int:
    """The lone texts at the top. One that starts right of the labels heads columns instead."""

    def start(cells: Sequence[str]) -> int:
        return next(at for at, cell in enumerate(cells) if cell)

    full = (row for row in rows[:_ROWS_TO_TELL] if len(texts(row)) > 1 and not is_marked_note(row))
    left = min(map(start, full), default=0)
    is_title = (not any(row) or (lone_text(row) and start(row) <= left) for row in rows)
    return len(list(takewhile(bool, is_title)))
