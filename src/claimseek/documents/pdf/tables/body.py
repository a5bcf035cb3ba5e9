"""From the lines of a table's body to its rows."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import regex

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, centre, lines_of
from claimseek.documents.pdf.tables.figures import is_amount, is_year
from claimseek.documents.pdf.tables.gutters import Columns
from claimseek.documents.pdf.wording import goes_on

_LEADER = regex.compile(r"(?: ?\.){2,}$|(?<=\w) \.$")
_OPEN_END = regex.compile(r"(?:[-,&/]|\b(?:and|or|of|in|on|to|for|from|with|by|at|the))$")


class _Habits(NamedTuple):
    """How a table sets its rows."""

    stub: Box
    """The column of the labels."""
    step: float
    """From the end of a row to the next line."""
    ends_low: bool
    """Whether the cells of a wrapped label stand beside its last line."""


class _Row:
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
        return not any(goes_on(cell[0].text) for cell in self.cells.values())

    @property
    def is_a_label(self) -> bool:
        return self.cells.keys() == {0}

    def add(self, below: "_Row") -> None:
        self.lines += below.lines
        self.figures |= below.figures
        self.drawn += below.drawn
        for at, cell in below.cells.items():
            self.cells.setdefault(at, []).extend(cell)


def body_rows(lines: Sequence[Line], columns: Columns, rules: Rules) -> list[list[str]]:
    """Wrapped cells are whole, and merged cells stand in every place that they cover."""
    levels = sorted({rule.top for rule in rules.between(lines[0].baseline, lines[-1].top + 2)})
    tall = list(_tall_cells(lines, columns, rules, levels)) if rules.down else []
    if lifted := {phrase for _, _, cell in tall for phrase in cell}:
        lines = lines_of(each for line in lines for each in line.phrases if each not in lifted)
    bands = [
        [_Row(line, columns) for line in band]
        for _, band in groupby(lines, lambda line: bisect(levels, line.baseline))
    ]
    rows = _rows(bands, columns.boxes[0])
    grid = [_texts(row, columns, rules) for row in rows]
    for at, box, cell in tall:
        for row, texts in zip(rows, grid, strict=True):
            if box.top < row.lines[0].baseline < box.bottom:
                texts[at] = _text(cell)
    for texts, depth in zip(grid, _depths(rows), strict=True):
        texts[0] = texts[0] and " " * depth + texts[0]
    return grid


def _tall_cells(
    lines: Sequence[Line], columns: Columns, rules: Rules, levels: Sequence[float]
) -> Iterator[tuple[int, Box, list[Phrase]]]:
    """The column, bounds and text of each cell that the rules between some rows stop short of."""
    for at, column in enumerate(columns.boxes):
        own = sorted(rule.top for rule in rules.across if rule.left < centre(column) < rule.right)
        if {*levels} <= {*own}:
            continue
        phrases = [e for line in lines for e in line.phrases if columns.under(e)[0] == at]
        for place, group in groupby(phrases, lambda phrase: bisect(own, phrase.baseline)):
            cell = list(group)
            top, bottom = [lines[0].top - 9, *own][place], [*own, lines[-1].bottom + 9][place]
            inner = [level for level in levels if top + 3 < level < bottom - 3]
            is_one_text = all(
                below.baseline - above.baseline < 1.35 * above.size and not is_amount(below.text)
                for above, below in pairwise(cell)
            )
            if inner and is_one_text and _has_rows_beside(cell, lines, top, bottom):
                yield at, column._replace(top=top, bottom=bottom), cell


def _has_rows_beside(
    cell: Sequence[Phrase], lines: Sequence[Line], top: float, bottom: float
) -> bool:
    beside = (line for line in lines if top < line.baseline < bottom)
    return sum(any(each not in cell for each in line.phrases) for line in beside) > 1


def _rows(bands: Sequence[list[_Row]], stub: Box) -> list[_Row]:
    """Where rules part the rows, the lines between two of them are one."""
    bands = [_drawn_together(band) for band in bands]
    several = [_has_several_rows(band) for band in bands]
    is_ruled_by_row = len(bands) > 2 and sum(several) < len(bands) / 3
    return [
        row
        for band, has_several in zip(bands, several, strict=True)
        for row in ([_one(band)] if is_ruled_by_row and not has_several else _unruled(band, stub))
    ]


def _has_several_rows(band: Sequence[_Row]) -> bool:
    """Whether more than one line has a label, and then figures or fresh starts."""
    labelled = [row for row in band if 0 in row.cells and len(row.cells) > 1]
    figures = Counter(at for row in labelled for at in row.figures if at)
    return max(figures.values(), default=0) > 1 or sum(row.is_fresh for row in labelled) > 1


def _one(band: Sequence[_Row]) -> _Row:
    for row in band[1:]:
        band[0].add(row)
    return band[0]


def _unruled(band: list[_Row], stub: Box) -> list[_Row]:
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


def _drawn_together(band: list[_Row]) -> list[_Row]:
    """Most programs draw cell after cell, so lines whose drawing overlaps in time are one row."""
    groups: list[list[_Row]] = []
    ends: list[int] = []
    for row in band:
        group, end = [row], max(row.drawn)
        while ends and ends[-1] > min(row.drawn):
            group, end = groups.pop() + group, max(end, ends.pop())
        groups.append(group)
        ends.append(end)
    return [row for group in groups for row in ([_one(group)] if _is_a_row(group) else group)]


def _is_a_row(group: Sequence[_Row]) -> bool:
    """A table that is drawn column by column overlaps as a whole."""
    fresh = sum(row.is_fresh and len(row.cells) > 1 and 0 in row.cells for row in group)
    figures = Counter(at for row in group for at in row.figures)
    return fresh < 3 and max(figures.values(), default=0) < 2


def _continues(above: _Row, row: _Row, step: float, next_step: float, habits: _Habits) -> bool:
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


def _starts_lower(above: _Row, row: _Row) -> bool:
    """Whether the label of a row stands beside the last lines of its cells."""
    return not above.figures and all(
        goes_on(row.cells[at][0].text) for at in above.cells if at in row.cells
    )


def _texts(row: _Row, columns: Columns, rules: Rules) -> list[str]:
    texts = [""] * len(columns.boxes)
    for at, cell in row.cells.items():
        texts[at] = _text(cell)
    if len(row.cells) == len(texts):
        return texts
    for at, cell in row.cells.items():
        line = next(line for line in row.lines if cell[0] in line.phrases)
        enclosed = columns.enclosed_with(cell[0], line, rules)
        is_merged = all(_has_wall(columns, each, rules) for each in enclosed[1:])
        span = enclosed if enclosed and is_merged else columns.under(cell[0])
        if len(row.cells) == 1 and not row.figures and (len(span) > 1 or line.bold):
            return [texts[at]] + [""] * (len(texts) - 1)  # A section's title.
        if at or span is enclosed:
            for covered in span:
                texts[covered] = texts[covered] or texts[at]
    return texts


def _has_wall(columns: Columns, at: int, rules: Rules) -> bool:
    left, right = columns.boxes[at - 1 : at + 1]
    return any(left.right - 1 < rule.left < right.left + 1 for rule in rules.down)


def _text(cell: Sequence[Phrase]) -> str:
    lines = [cell[0].text] if len(cell) == 1 else [line.text for line in lines_of(cell)]
    return "\n".join(_LEADER.sub("", line) if line[-1] == "." else line for line in lines)


def _depths(rows: Sequence[_Row]) -> list[int]:
    """How far each row is indented. Bold rows head the others if the labels between recur."""
    labels = {row: row.cells[0][0] for row in rows if 0 in row.cells}
    if not labels:
        return [0] * len(rows)
    size = next(iter(labels.values())).size
    lefts = sorted({label.left for label in labels.values()})
    stops = [right for left, right in pairwise(lefts) if right - left > 0.2 * size]
    middles, ends = ({round(f(e) / 2) for e in labels.values()} for f in (centre, _right))
    is_flush_left = min(len(middles), len(ends)) > min(2, len(stops)) and len(stops) < 7
    plain = [_LEADER.sub("", label.text) for label in labels.values() if not label.bold]
    has_groups = len(set(plain)) < len(plain) < len(labels)
    return [
        0
        if row not in labels or (has_groups and labels[row].bold)
        else has_groups + is_flush_left * bisect(stops, labels[row].left)
        for row in rows
    ]


def _right(phrase: Phrase) -> float:
    return phrase.right
