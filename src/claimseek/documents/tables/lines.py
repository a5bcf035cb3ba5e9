"""A table as lines that each have the caption, the row's label, and cells under their headers."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import dropwhile, groupby
from operator import attrgetter
from typing import NamedTuple

from claimseek.documents.parts import Table
from claimseek.documents.tables.captions import gist, shortened
from claimseek.documents.tables.cells import (
    count_titles,
    figure_columns,
    is_figure,
    is_marked_note,
    is_wordy,
    lone_text,
    texts,
)
from claimseek.documents.tables.headers import (
    column_headers,
    count_header_rows,
    label_columns,
)
from claimseek.documents.tables.sections import GridRow, with_dittos, with_panels, with_sections
from claimseek.documents.tables.spans import limit_cells
from claimseek.records import BlockKind
from claimseek.text.rows import row_line
from claimseek.text.sentences import MAX_SENTENCE_CHARACTERS, split_sentences
from claimseek.text.words import count_words

_CELL_WORDS_A_LINE = 30
_LABEL_WORDS, _HEADER_WORDS = 16, 20
_MOST_TITLES = _MOST_SECTIONS = 3
_SIGNS_BEFORE, _SIGNS_AFTER = {*"$€£¥"}, {"%", ")", ")%", "%)"}


class Line(NamedTuple):
    """A line, and the number of the row that it comes from."""

    kind: BlockKind
    text: str
    row: int


def table_lines(table: Table, introduction: Sequence[str]) -> Iterator[Line]:
    """All that a table says. `introduction` is the heading and the text that lead up to it."""
    rows = _filled_rows(table)
    titles, rows, notes = ([], rows, []) if table.label_columns is not None else _body(rows)
    rows = _without_spare_columns(rows)
    captions = [table.caption, *("\n".join(texts(row.cells)) for row in titles)]
    subject = gist([*introduction, table.caption, *captions[1:][-_MOST_TITLES:]])
    for number, caption in zip([0, *(row.number for row in titles)], captions, strict=True):
        if caption and not (rows and caption in subject):
            yield Line("paragraph", caption, number)
    if rows:
        stated = table.header_rows and sum(row.number < table.header_rows for row in rows)
        beside = _side_by_side(rows) if table.label_columns is None else [rows]
        lines = (_rows(own, subject, stated, table.label_columns) for own in beside)
        yield from merge(*lines, key=attrgetter("row"))
    yield from (Line("note", " ".join(texts(row.cells)), row.number) for row in notes)


def _filled_rows(table: Table) -> list[GridRow]:
    width = max(map(len, table.rows), default=0)
    limit_cells(len(table.rows), width)
    rows: list[GridRow] = []
    for number, raw in enumerate(table.rows):
        cells = [cell.strip() for cell in raw] + [""] * (width - len(raw))
        if first := next(filter(str.strip, raw), None):
            gap = bool(rows) and rows[-1].number < number - 1
            rows.append(GridRow(number, cells, len(first) - len(first.lstrip(" ")), gap))
    # Where every row follows a blank one, blank rows say nothing.
    is_spaced = all(row.follows_a_gap for row in rows[1:])
    return [row._replace(follows_a_gap=False) for row in rows] if is_spaced else rows


def _body(rows: list[GridRow]) -> tuple[list[GridRow], list[GridRow], list[GridRow]]:
    """The titles above the grid, the grid, and the notes below it."""
    full = [row.cells for row in rows if len(texts(row.cells)) > 1]
    if not full:
        is_a_grid = any(len(list(filter(is_figure, row.cells))) > 1 for row in rows)
        return ([], rows, []) if is_a_grid else (rows, [], [])
    is_of_figures = len(figure_columns(full)) > 2
    grid = [row for row in rows if not (is_of_figures and is_marked_note(row.cells))]
    grid = list(dropwhile(lambda row: lone_text(row.cells), reversed(grid)))[::-1]
    titles = grid[: count_titles([row.cells for row in grid])]
    numbers = {row.number for row in grid}
    notes = [row for row in rows if row.number not in numbers]
    return titles, with_panels(grid[len(titles) :]), notes


def _without_spare_columns(rows: list[GridRow]) -> list[GridRow]:
    """Less the blank ones, and those that only merged cells fill."""
    columns = filter(any, zip(*(row.cells for row in rows), strict=True))
    kept = [column for column, _ in groupby(columns)] if len(rows) > 1 else list(columns)
    return [
        row._replace(cells=[" ".join(column[at].split()) for column in kept])
        for at, row in enumerate(rows)
    ]


def _side_by_side(rows: list[GridRow]) -> list[list[GridRow]]:
    """The parts of a list that is folded under repeated headers, or of a form with wide rows."""
    first = rows[0].cells
    width = next((at for at in range(2, len(first)) if first[at] == first[0] != first[1]), 2)
    is_folded = is_wordy(first[0]) and len(set(first)) > 1 and first[width:] == first[:-width]
    is_a_form = all(cell.endswith(":") for row in rows for cell in row.cells[::2] if cell)
    if len(first) % width or not (is_folded or (is_a_form and first[0])):
        return [rows]
    parts = (
        [row._replace(cells=cells) for row in rows if any(cells := row.cells[at : at + width])]
        for at in range(0, len(first), width)
    )
    return list(filter(None, parts))


def _rows(
    rows: list[GridRow], subject: list[str], stated: int | None, labelling: int | None
) -> Iterator[Line]:
    grid = [row.cells for row in rows]
    count = count_header_rows(grid, stated) if labelling is None else stated or 0
    headers = [shortened(h, _HEADER_WORDS) for h in column_headers(grid[:count], len(grid[0]))]
    body = [row for row in rows[count:] if row.cells not in grid[:count]] or rows[count:]
    placed: list[tuple[GridRow, tuple[str, ...] | None]] = [(row, ()) for row in body]
    naming = list(range(labelling or 0))
    if labelling is None and len(headers) > 1:
        placed = list(with_sections(with_dittos(body)))
        data = [(row.cells, sections) for row, sections in placed if sections is not None]
        naming = label_columns(*zip(*data, strict=True)) if data else [0]
    for row, sections in placed:
        if sections is None:
            yield Line("paragraph", " ".join(texts(row.cells)), row.number)
            continue
        above = [shortened(each, _LABEL_WORDS) for each in sections[-_MOST_SECTIONS:]]
        labels, cells = _fields(headers, row.cells, naming)
        for group in _in_lines(cells) or [[]]:
            yield Line("row", row_line([*subject, *above, *labels], group), row.number)


def _fields(headers: list[str], row: list[str], naming: list[int]) -> tuple[list[str], list[str]]:
    """The row's labels, and its cells. A long cell comes in pieces, each under its header."""
    if len(row) == 2 and naming == [0] and not any(headers) and count_words(row[0]) < _LABEL_WORDS:
        headers, row, naming = [row[0].rstrip(":")], row[1:], []
    labels, cells = [], []
    for at, (header, cell) in enumerate(zip(headers, _with_signs(headers, row), strict=True)):
        is_merged_again = at > 0 and cell == row[at - 1] and header in ("", headers[at - 1])
        if not cell or (is_merged_again and not is_figure(cell)):
            continue
        prefix = f"{header}: " if header else ""
        label = shortened(cell, _LABEL_WORDS) if at in naming else None
        labels += [prefix + label] if label else []
        cells += [prefix + piece for piece in _pieces(cell)] if label != cell else []
    return labels, cells


def _with_signs(headers: list[str], row: list[str]) -> list[str]:
    """Accounts give a currency's sign, a "%" or a closing bracket a cell of its own."""
    row = list(row)
    for at in range(1, len(row)):
        before, cell = row[at - 1 : at + 1]
        is_split = (before in _SIGNS_BEFORE and is_figure(cell)) or (
            cell in _SIGNS_AFTER and is_figure(before)
        )
        if is_split and len({*headers[at - 1 : at + 1]} - {""}) < 2:
            whole = before + cell
            row[at - 1 : at + 1] = (whole, "") if headers[at - 1] > headers[at] else ("", whole)
    return row


def _pieces(cell: str) -> list[str]:
    if len(cell) <= _CELL_WORDS_A_LINE:
        return [cell]
    return [" ".join(each) for each in _packed(s.of(cell) for s in split_sentences(cell, "en"))]


def _in_lines(cells: list[str]) -> list[list[str]]:
    """Cells under one upper header, such as a year, stay together if they can."""
    lines: list[list[str]] = []
    for _, alike in groupby(cells, lambda cell: cell.partition(" ")[0]):
        first, *rest = _packed(alike)
        if lines and len(_packed(lines[-1] + first)) == 1:
            first = lines.pop() + first
        lines += [first, *rest]
    return lines


def _packed(fields: Iterable[str]) -> list[list[str]]:
    groups: list[list[str]] = []
    words = characters = 0
    for field in fields:
        own = count_words(field)
        words, characters = words + own, characters + len(field)
        if not groups or words > _CELL_WORDS_A_LINE or characters > MAX_SENTENCE_CHARACTERS:
            groups.append([])
            words, characters = own, len(field)
        groups[-1].append(field)
    return groups
