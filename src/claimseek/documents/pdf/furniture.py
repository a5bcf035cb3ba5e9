"""Leaving out running heads, running feet and page numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from claimseek.documents.pdf.shapes import Line, Sheet, is_alike, overlap, side_by_side
from claimseek.documents.pdf.wording import goes_on, is_ended
from claimseek.documents.tables.captions import gives_units, is_numbered

_MARGIN_SHARE = 0.2
_MOST_LINES = 3
_SAME_HEIGHT = 3.0
_PAGES_APART = 4
_NUMBER = regex.compile(r"(?<![\d.,])\d{1,6}(?![.,]?\d)")
_ROMAN = regex.compile("[ivxl]+")
_PAGE_NUMBER = regex.compile(
    r"(?i)[-\u2013\u2014\[( ]*(?:(?:page|p\.|seite|página|pagina|стр\.?) ?)?"
    r"(?:(?:[A-Z]-)?\d{1,3}(?: ?(?:/|of|von|de|sur|di|van|из) ?\d{1,4})?|(?-i:[ivx]{1,5}))"
    r"[-\u2013\u2014\]) ]*"
)


class _Outer(NamedTuple):
    """A line that stands apart at the top or the bottom of a sheet."""

    sheet: Sheet
    line: Line
    place: float
    """How far it is from its edge of the page; negative at the bottom."""


def without_furniture(sheets: Sequence[Sheet], body_size: float) -> list[Sheet]:
    """Less the outer lines that are page numbers, or recur on the pages around."""
    outer = [each for sheet in sheets for each in _outer_lines(sheet)]
    alike = defaultdict(list)
    for each in outer:
        for key in set(_keys(each, body_size)):
            alike[key].append(each)
    furniture = {each.line for each in outer if _is_page_number(each.line)}
    for group in alike.values():
        for at, one in enumerate(group):
            for other in group[at + 1 : at + 1 + _PAGES_APART]:
                is_near = 0 < other.sheet.page - one.sheet.page <= _PAGES_APART
                if is_near and abs(one.place - other.place) < _SAME_HEIGHT:
                    # A title that each page repeats still heads the first.
                    furniture |= (
                        {other.line} if _is_a_title(one, body_size) else {one.line, other.line}
                    )
    dropped = {phrase for line in furniture for phrase in line.phrases}
    return [
        sheet._replace(phrases=[phrase for phrase in sheet.phrases if phrase not in dropped])
        for sheet in sheets
    ]


def _is_page_number(line: Line) -> bool:
    return len(line.phrases) == 1 and bool(_PAGE_NUMBER.fullmatch(line.text))


def _keys(outer: _Outer, body_size: float) -> Iterator[object]:
    """What it would share with its like on other pages. Only a page's number may differ."""
    line, page = outer.line, outer.sheet.page
    is_a_sentence = is_ended(line.text) and line.size > 0.95 * body_size
    if not (is_a_sentence and outer.place > 0):
        yield frozenset(word for word in line.text.split() if not _ROMAN.fullmatch(word))
    if is_a_sentence or _is_a_title(outer, body_size):  # Such as "Chapter 3".
        return
    for phrase in line.phrases:
        for number in _NUMBER.finditer(phrase.text):
            yield phrase.text[: number.start()], phrase.text[number.end() :], int(number[0]) - page


def _is_a_title(outer: _Outer, body_size: float) -> bool:
    line = outer.line
    return (
        outer.place > 0
        and line.size > 1.15 * body_size
        and len(line.phrases) == 1
        and not line.text.isdigit()
    )


def _outer_lines(sheet: Sheet) -> Iterator[_Outer]:
    groups, (_, top, _, bottom) = side_by_side(sheet.phrases), sheet.box
    ends = groups[: _MOST_LINES + 1], groups[: -_MOST_LINES - 2 : -1]
    for end, edge in zip(ends, (top, bottom), strict=True):
        lines = [Line(group) for group in end]
        margin = [
            line for line in lines if abs(line.baseline - edge) < _MARGIN_SHARE * (bottom - top)
        ]
        gaps = [at for at, pair in enumerate(pairwise(lines), 1) if _stand_apart(*pair, sheet)]
        count = max((at for at in gaps if at <= len(margin)), default=0)
        if len(groups) == 1 and len(margin) == 1 and not is_ended(margin[0].text):
            count = 1
        for line, inner in zip(lines[:count], [*lines[1:], None], strict=False):
            if _is_content(line, inner, sheet):
                break
            yield _Outer(sheet, line, line.baseline - edge)


def _stand_apart(line: Line, inner: Line, sheet: Sheet) -> bool:
    upper, lower = sorted((line, inner), key=lambda each: each.baseline)
    gap = (lower.top - upper.bottom) / min(line.size, inner.size)
    is_ruled = sheet.rules.between(upper.baseline, lower.top)
    if not is_alike(line.size, inner.size):
        return gap > 0.2
    return gap > (0.5 if is_ruled else 1.2)


def _is_content(line: Line, inner: Line | None, sheet: Sheet) -> bool:
    """Captions, rows of tables and footnotes may recur too."""
    if is_numbered(line.text) or line.phrases[0].marked:
        return True
    if line.text.startswith("(") and gives_units(line.text):
        return True
    if inner is None or abs(line.baseline - inner.baseline) > 3 * line.size:
        return False
    is_in_a_grid = sum(rule.top < line.baseline < rule.bottom for rule in sheet.rules.down) > 2
    aligned = sum(
        sum(overlap(phrase, other) > 0 for other in inner.phrases) == 1 for phrase in line.phrases
    )
    is_a_row = (
        aligned > 1
        and line.size > 0.8 * inner.size
        and any(len(phrase.text) < 20 for phrase in inner.phrases[1:])
    )
    is_a_tail = goes_on(line.text) and is_ended(line.text) and line.size == inner.size
    return is_in_a_grid or is_a_row or is_a_tail
