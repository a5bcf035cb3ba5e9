"""The texts of the cells in a table's body."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import attrgetter

import regex

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, centre, lines_of
from claimseek.documents.pdf.tables.figures import is_amount
from claimseek.documents.pdf.tables.gutters import Columns
from claimseek.documents.pdf.tables.rows import Row, rows_of

_LEADER = regex.compile(r"(?: ?\.){2,}$|(?<=\w) \.$")


def body_rows(lines: Sequence[Line], columns: Columns, rules: Rules) -> list[list[str]]:
    """Wrapped cells are whole, and merged cells stand in every place that they cover."""
    levels = _levels(lines, rules)
    tall = list(_tall_cells(lines, columns, rules, levels)) if rules.down else []
    if lifted := {phrase for _, _, cell in tall for phrase in cell}:
        lines = lines_of(each for line in lines for each in line.phrases if each not in lifted)
    rows = rows_of(lines, columns, levels)
    grid = [_texts(row, columns, rules) for row in rows]
    for at, box, cell in tall:
        for row, texts in zip(rows, grid, strict=True):
            if box.top < row.lines[0].baseline < box.bottom:
                texts[at] = _text(cell)
    for texts, depth in zip(grid, _depths(rows), strict=True):
        texts[0] = texts[0] and " " * depth + texts[0]
    groups = _around_their_labels(rows)
    return [[grid[label][0], *grid[at][1:]] for label, own in groups for at in own] or grid


def plain_rows(lines: Sequence[Line], columns: Columns, rules: Rules) -> list[str]:
    """Each row as one text. Without rules to confirm its cells, it reads as it is drawn."""
    texts = []
    for row in rows_of(lines, columns, _levels(lines, rules)):
        cells = [row.cells[at] for at in sorted(row.cells)]
        if len(row.lines) > 1 and not rules.down:
            cells = [[each] for each in sorted(chain(*cells), key=attrgetter("order", "left"))]
        texts.append("\n".join(filter(None, map(_text, cells))))
    return texts


def _around_their_labels(rows: Sequence[Row]) -> list[tuple[int, list[int]]]:
    """Each label's row and the rows that it names, if every label is centred beside its own."""
    waiting = [at for at, row in enumerate(rows) if not row.is_a_label]
    heights = [_middle(row.cells[max(row.cells)]) for row in rows]
    labels = {at: row.cells[0] for at, row in enumerate(rows) if 0 in row.cells}
    if not (waiting and labels) or _middle(labels[min(labels)]) < heights[waiting[0]] + 2:
        return []
    groups = []
    for label, cell in labels.items():
        end = 2 * _middle(cell) - heights[waiting[0]] if waiting else 0
        own = [at for at in waiting if heights[at] < end + cell[0].size / 2]
        if not own or heights[own[-1]] < end - cell[0].size / 2:
            return []
        groups.append((label, own))
        waiting = waiting[len(own) :]
    return [] if waiting else groups


def _middle(cell: Sequence[Phrase]) -> float:
    return (cell[0].baseline + cell[-1].baseline) / 2


def _levels(lines: Sequence[Line], rules: Rules) -> list[float]:
    return sorted({rule.top for rule in rules.between(lines[0].baseline, lines[-1].top + 2)})


def _tall_cells(
    lines: Sequence[Line], columns: Columns, rules: Rules, levels: Sequence[float]
) -> Iterator[tuple[int, Box, list[Phrase]]]:
    """The column, bounds and text of each cell that the rules between some rows stop short of."""
    for at, column in enumerate(columns.boxes):
        own = sorted(rule.top for rule in rules.across if rule.left < centre(column) < rule.right)
        if {*levels} <= {*own}:
            continue
        phrases = [e for line in lines for e in line.phrases if columns.under(e)[0] == at]
        cells = defaultdict(list)
        for phrase in phrases:
            cells[bisect(own, phrase.baseline)].append(phrase)
        for place, cell in cells.items():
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


def _texts(row: Row, columns: Columns, rules: Rules) -> list[str]:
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


def _depths(rows: Sequence[Row]) -> list[int]:
    """How far each row is indented. Bold rows head the others if the labels between recur."""
    labels = {row: row.cells[0][0] for row in rows if 0 in row.cells}
    if not labels:
        return [0] * len(rows)
    size = next(iter(labels.values())).size
    lefts = sorted({label.left for label in labels.values()})
    stops = [right for left, right in pairwise(lefts) if right - left > 0.2 * size]
    middles, ends = (
        {round(f(e) / 2) for e in labels.values()} for f in (centre, attrgetter("right"))
    )
    is_flush_left = min(len(middles), len(ends)) > min(2, len(stops)) and len(stops) < 7
    plain = [_LEADER.sub("", label.text) for label in labels.values() if not label.bold]
    has_groups = len(set(plain)) < len(plain) < len(labels)
    return [
        0
        if row not in labels or (has_groups and labels[row].bold)
        else has_groups + is_flush_left * bisect(stops, labels[row].left)
        for row in rows
    ]
