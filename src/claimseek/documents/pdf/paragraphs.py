"""From the lines of a column to paragraphs, headings, items and footnotes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import regex

from claimseek.documents.pdf.shapes import Box, Line, Rules, centre, is_alike, overlap
from claimseek.documents.pdf.wording import BULLET, ENUMERATOR, goes_on, has_gap, is_ended, is_long
from claimseek.documents.tables.captions import is_numbered

Kind = Literal["heading", "paragraph", "item", "note"]

_ITEM = regex.compile(rf"(?:{ENUMERATOR.pattern}|[-\u2013*]) ")
_NOTE_MARK = regex.compile(r"\d{1,3}[.)]? ?[\p{L}\p{Pi}\"]|[*†‡§¶¹²³⁴-⁹]|\[\w{1,3}\]")
_FIRST_WORD = regex.compile(r"\p{Han}|\p{Hiragana}|\p{Katakana}|\S+")
_HEADING_WORD = regex.compile(r"\p{L}{2}")
_MOST_HEADING_LINES, _LONGEST_HEADING = 4, 200
_LINES_AROUND = 6
_WIDEST_LEADING_EMS = 3.5


@dataclass(eq=False)
class Paragraph:
    """Lines that are read as one text."""

    lines: list[Line]
    pages: list[int]
    """The page of each line."""
    kind: Kind = "paragraph"
    is_full: bool = False
    """Whether its last line reaches so far that the text may go on."""

    @property
    def size(self) -> float:
        """That of its type."""
        return self.lines[0].size

    @property
    def text(self) -> str:
        """With its line breaks."""
        return "\n".join(line.text for line in self.lines)


def paragraphs_of(
    lines: Sequence[Line], page: int, rules: Rules, body_size: float
) -> list[Paragraph]:
    """The paragraphs of lines that follow each other in one column."""
    paragraphs: list[Paragraph] = []
    leading = _leading(lines)
    for line, column in zip(lines, _measures(lines), strict=True):
        if not paragraphs or _starts_anew(paragraphs[-1].lines, line, column, leading):
            paragraphs.append(Paragraph([], []))
        paragraphs[-1].lines.append(line)
        paragraphs[-1].pages.append(page)
        paragraphs[-1].is_full = _fills(line, column)
    for paragraph in paragraphs:
        paragraph.kind = _kind(paragraph, body_size)
    for note in _footnotes(paragraphs, rules, body_size):
        note.kind = "note"
    return paragraphs


def _measures(lines: Sequence[Line]) -> Iterator[Box]:
    """For each line, how wide those of its size around it are."""
    breaks = [at for at, (a, b) in enumerate(pairwise(lines), 1) if not is_alike(a.size, b.size)]
    lefts, rights = [line.left for line in lines], [line.right for line in lines]
    for start, end in pairwise([0, *breaks, len(lines)]):
        for at in range(start, end):
            around = slice(max(at - _LINES_AROUND, start), min(at + _LINES_AROUND, end))
            yield Box(min(lefts[around]), 0, max(rights[around]), 0)


def _leading(lines: Sequence[Line]) -> float:
    """The usual step from one line of a paragraph to the next, in ems."""
    pairs = [(a, b) for a, b in pairwise(lines) if is_alike(a.size, b.size) and is_long(a)]
    running = [(a, b) for a, b in pairs if not is_ended(a.text)]
    running = [(a, b) for a, b in running if goes_on(b.text)] or running
    steps = sorted((b.baseline - a.baseline) / a.size for a, b in running)
    return min(steps[len(steps) // 2], _WIDEST_LEADING_EMS) if steps else 1.2


def _fills(line: Line, column: Box, spare: float = 0) -> bool:
    """Whether it is a full line of prose, given that the next word takes `spare` points."""
    width = column.right - column.left
    is_justified = goes_on(line.text) and column.right - line.right < 1 and width > 6 * line.size
    is_prose = is_long(line) or is_justified or (len(line.text) > 12 and line.text[-1] in "-/=")
    is_full = column.right - line.right < max(0.3 * width, spare)
    return is_prose and is_full and line.right - line.left > 0.4 * width


def _starts_anew(lines: Sequence[Line], line: Line, column: Box, leading: float) -> bool:
    last, size = lines[-1], line.size
    step = (line.baseline - last.baseline) / max(size, last.size)
    if BULLET.match(line.text) or line.phrases[0].marked or overlap(last, line) < -2 * size:
        return True
    has_ended, word = is_ended(last.text), _FIRST_WORD.match(line.text)
    needed = (line.right - line.left) * (len(word[0] if word else "") + 2) / len(line.text) + size
    # Beside a picture or a box, the paragraph's own lines show the measure.
    is_full = _fills(last, column, needed) or (
        len(lines) > 2 and last.right > lines[-2].right - needed and is_long(last)
    )
    if (
        goes_on(line.text)
        and not has_ended
        and (is_full or last.text.count(" ") > 1 or last.text[-1] == "-")
    ):
        is_far = step > (max(1.5 * leading, 2.2) if is_full else 1.2 * leading)
        return is_far or abs(size - last.size) > 0.25 * size or last.bold > (line.bold or is_full)
    if not is_alike(size, last.size) or step > 1.2 * max(leading, 1.15) + 0.05:
        return True
    if is_numbered(lines[0].text) and step > 1.6:
        return True
    if last.bold != line.bold and (has_ended or not is_full or (last.bold and len(lines) <= 2)):
        return True
    if has_gap(last, 3) or has_gap(line, 3) or (is_numbered(line.text) and has_ended):
        return True
    if _ITEM.match(line.text) and (
        has_ended or (_ITEM.match(lines[0].text) and line.left < lines[0].left + size)
    ):
        return True
    if not has_ended:
        is_centred = abs(centre(last) - centre(line)) < 1 < abs(last.left - line.left)
        return not (
            is_full or last.text[-1] == "-" or (is_long(last) and (last.bold or is_centred))
        )
    is_hanging = len(lines) == 1 and (BULLET.match(last.text) or _ITEM.match(last.text))
    is_indented = line.left > last.left + 0.6 * size and not is_hanging
    return not goes_on(line.text) and (is_indented or column.right - last.right > needed)


def _kind(paragraph: Paragraph, body_size: float) -> Kind:
    lines, text = paragraph.lines, paragraph.text
    if lines[0].phrases[0].marked:
        return "note"
    if BULLET.match(text):
        return "item"
    is_bold = all(line.bold for line in lines)
    stands_out = paragraph.size > 1.15 * body_size or (
        is_bold and paragraph.size > 0.85 * body_size
    )
    is_short = len(lines) <= _MOST_HEADING_LINES and len(text) <= _LONGEST_HEADING
    is_a_phrase = _HEADING_WORD.search(text) and text[-1] not in ".,;" and not goes_on(text)
    if stands_out and is_short and is_a_phrase and not is_numbered(text):
        return "heading"
    return "item" if _ITEM.match(text) else "paragraph"


def _footnotes(
    paragraphs: Sequence[Paragraph], rules: Rules, body_size: float
) -> Iterator[Paragraph]:
    """Small print at a column's end, from the first that has a mark or a short rule above it."""
    small = len(paragraphs)
    while small and paragraphs[small - 1].size < 0.95 * body_size:
        small -= 1
    for at, paragraph in enumerate(paragraphs[small:], small):
        first, above = paragraph.lines[0], paragraphs[at - 1].lines[-1] if at else None
        column = Box.around(
            line for each in paragraphs[max(at - 1, 0) : at + 1] for line in each.lines
        )
        is_ruled_off = (
            any(
                abs(rule.left - column.left) < 2 * first.size
                and 2 * first.size
                < rule.right - rule.left
                < column.right - column.left + 2 * first.size
                for rule in rules.between(above.bottom + 1, first.top + 1)
            )
            if above
            else False
        )
        is_marked = first.phrases[0].marked or _NOTE_MARK.match(first.text)
        if (is_ruled_off or is_marked) and first.size < 0.95 * (above.size if above else body_size):
            yield from paragraphs[at:]
            return
