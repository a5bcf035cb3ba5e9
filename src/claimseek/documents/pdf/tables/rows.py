"""Which of the lines in a table's body make one row."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import regex

from claimseek.documents.pdf.shapes import Box, Line, Phrase
from claimseek.documents.pdf.tables.figures import is_amount, is_year
from claimseek.documents.pdf.tables.gutters import Columns
from claimseek.documents.pdf.wording import goes_on

_OPEN_END = regex.compile(r"(?:[-,&/]|\b(?:and|or|of|in|on|to|for|from|with|by|at|the))$")


class _Habits(NamedTuple):
    """How a table sets its rows."""

    stub: Box
    """The column of the labels."""
    step: float
    """From the end of a row to the next line."""
    ends_low: bool
    """Whether the cells of a wrapped label stand beside its last line."""


class Row:
    """Lines, and their phrases by column."""

    def __init__(self, line: Line, columns: Columns) -> None:
        self.lines, self.cells = [line], dict[int, list[Phrase]]()
        for phrase in line.phrases:
            self.cells.setdefault(columns.under(phrase)[0], []).append(phrase)
        self.figures = {
            at
            for at, cell in self.cells.items()
            if is_amount(cell[-1].text) or is_year(cell[-1].text)
        }
        self.drawn = [phrase.order for phrase in line.phrases]

    @property
    def is_fresh(self) -> bool:
        """Whether none of its cells starts in the middle of a phrase."""
        return not any(goes_on(cell[0].text) for cell in self.cells.values())

    @property
    def is_a_label(self) -> bool:
        """Whether only its first column has text."""
        return self.cells.keys() == {0}

    def add(self, below: "Row") -> None:
        """Take in the lines that follow."""
        self.lines += below.lines
        self.figures |= below.figures
        self.drawn += below.drawn
        for at, cell in below.cells.items():
            self.cells.setdefault(at, []).extend(cell)


def rows_of(lines: Sequence[Line], columns: Columns, levels: Sequence[float]) -> list[Row]:
    """Where rules part the rows, the lines between two of them are one."""
    bands = [
        _drawn_together([Row(line, columns) for line in band])
        for _, band in groupby(lines, lambda line: bisect(levels, line.baseline))
    ]
    stub = columns.boxes[0]
    several = [_has_several_rows(band) for band in bands]
    is_ruled_by_row = len(bands) > 2 and sum(several) < len(bands) / 3
    return [
        row
        for band, has_several in zip(bands, several, strict=True)
        for row in ([_one(band)] if is_ruled_by_row and not has_several else _unruled(band, stub))
    ]


def _has_several_rows(band: Sequence[Row]) -> bool:
    """Whether more than one line has a label, and then figures or fresh starts."""
    labelled = [row for row in band if 0 in row.cells and len(row.cells) > 1]
    figures = Counter(at for row in labelled for at in row.figures if at)
    return max(figures.values(), default=0) > 1 or sum(row.is_fresh for row in labelled) > 1


def _one(band: Sequence[Row]) -> Row:
    for row in band[1:]:
        band[0].add(row)
    return band[0]


def _unruled(band: list[Row], stub: Box) -> list[Row]:
    """The rows among lines that no rule parts."""
    steps = [below.lines[0].baseline - above.lines[-1].baseline for above, below in pairwise(band)]
    habits = _Habits(
        stub,
        median([step for step, row in zip(steps, band, strict=False) if not row.is_a_label] or [0]),
        sum(
            above.is_a_label
            and not row.is_a_label
            and 0 in row.cells
            and goes_on(row.cells[0][0].text)
            for above, row in pairwise(band)
        )
        > 0,
    )
    rows = band[:1]
    for row, step, next_step in zip(band[1:], steps, [*steps[1:], math.inf], strict=False):
        if _continues(rows[-1], row, step, next_step, habits):
            rows[-1].add(row)
        else:
            rows.append(row)
    return rows


def _drawn_together(band: list[Row]) -> list[Row]:
    """Most programs draw cell after cell, so lines whose drawing overlaps in time are one row."""
    groups: list[list[Row]] = []
    ends: list[int] = []
    for row in band:
        group, end = [row], max(row.drawn)
        while ends and ends[-1] > min(row.drawn):
            group, end = groups.pop() + group, max(end, ends.pop())
        groups.append(group)
        ends.append(end)
    return [row for group in groups for row in ([_one(group)] if _is_a_row(group) else group)]


def _is_a_row(group: Sequence[Row]) -> bool:
    """A table that is drawn column by column overlaps as a whole."""
    fresh = sum(row.is_fresh and len(row.cells) > 1 and 0 in row.cells for row in group)
    figures = Counter(at for row in group for at in row.figures)
    return fresh < 3 and max(figures.values(), default=0) < 2


def _continues(above: Row, row: Row, step: float, next_step: float, habits: _Habits) -> bool:
    line = row.lines[0]
    if step > 1.6 * line.size:
        return False
    if above.figures & row.figures:  # Such as an error below its estimate.
        return 0 not in row.cells and all(each.text[0] in "([" for each in line.phrases)
    if 0 not in row.cells:
        return above.is_a_label or not row.figures or step < 0.7 * line.size or len(row.cells) < 3
    if 0 not in above.cells:
        return step < 0.7 * line.size or _starts_lower(above, row)
    label, last = row.cells[0][0], above.cells[0][-1]
    if last.text.endswith(":") or last.bold != label.bold:
        return False
    is_mid_phrase = bool(_OPEN_END.search(last.text)) or (
        (goes_on(label.text) or label.text[0] == "(") and not goes_on(above.cells[0][0].text)
    )
    word = (label.right - label.left) * (len(label.text.split()[0]) + 1) / len(label.text)
    is_full = last.right - last.left + word > habits.stub.right - habits.stub.left
    is_tight = step < 0.9 * habits.step
    if above.is_a_label:
        is_drawn_as_one = len(row.lines) > 1 and step < 1.4 * line.size
        return is_mid_phrase or (is_full and (is_tight or habits.ends_low or is_drawn_as_one))
    if row.is_a_label:
        is_nearer_below = next_step < 0.95 * step
        is_nearer_above = is_full and step < 0.9 * next_step and step < 1.3 * line.size
        return not (is_nearer_below or habits.ends_low) and (is_mid_phrase or is_nearer_above)
    return is_mid_phrase and not row.figures and not any(e.text[0].isupper() for e in line.phrases)


def _starts_lower(above: Row, row: Row) -> bool:
    """Whether the label of a row stands beside the last lines of its cells."""
    return not above.figures and all(
        goes_on(row.cells[at][0].text) for at in above.cells if at in row.cells
    )
