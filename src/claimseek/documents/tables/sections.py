"""The rows that other rows stand under: sections, and those that are less indented."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from claimseek.documents.tables.cells import is_figure, is_wordy, lone_text

_NOTE_MARKS = regex.compile(r"(?: ?\[[^\]]*\]|[*†‡\p{No}])+$")
_TOTAL = regex.compile(r"(?i)(?:grand )?total\b|all\b|overall\b")


class GridRow(NamedTuple):
    """A row that is not blank, with its number in the table."""

    number: int
    cells: list[str]
    indent: int = 0
    follows_a_gap: bool = False


def with_sections(rows: Sequence[GridRow]) -> Iterator[tuple[GridRow, tuple[str, ...] | None]]:
    """Each row with what it stands under. One that has only a label, and no rows, gets None."""
    labels = Counter(_label(row) for row in rows if row.cells[0] and not is_lone(row))
    # In a list of records, a row with only a name is a record with nothing else known.
    has_sections = is_lone(rows[0]) or max(labels.values(), default=0) > 1
    sections: list[GridRow] = []
    runs = [list(run) for _, run in groupby(rows, is_lone)]
    for number, run in enumerate(runs):
        if not is_lone(run[0]):
            yield from _under(sections, run, labels)
        elif number + 1 < len(runs) and (has_sections or _leads(run[-1], runs[number + 1])):
            outer = [each for each in sections if each.indent < run[0].indent]
            is_indented = len({each.indent for each in [*sections, *run]}) > 1
            sections = (outer if is_indented else sections[: -len(run)]) + run
        else:
            yield from ((row, None) for row in run)


def is_lone(row: GridRow) -> bool:
    """Whether it is one text that starts at the left, or lies across several columns."""
    return bool(lone_text(row.cells) and (row.cells[0] or (all(row.cells[1:]) and row.cells[2:])))


def with_dittos(rows: list[GridRow]) -> list[GridRow]:
    """A group's name that stands only in its first row is written into the others."""
    data = [row for row in rows if not is_lone(row)]
    names = [row.cells[0] for row in data if row.cells[0]]
    is_grouped = names and data[0].cells[0] and len(set(names)) == len(names) <= len(data) * 2 / 3
    if is_grouped and all(_is_a_name(row.cells[1]) or not row.cells[1].isalnum() for row in data):
        for above, row in pairwise(data):
            if _is_a_name(row.cells[1]) and not (row is data[-1] and _TOTAL.match(row.cells[1])):
                row.cells[0] = row.cells[0] or above.cells[0]
    return rows


def with_panels(rows: list[GridRow]) -> list[GridRow]:
    """Titles that take turns over the amounts, such as "Number" and "Percent", become sections."""
    titles = {
        row.number: text
        for row, below in pairwise(rows[1:])
        if not row.cells[0]
        and is_wordy(text := lone_text(row.cells) or "")
        and is_figure(below.cells[row.cells.index(text)])
    }
    if len(set(titles.values())) < 2:
        return rows
    blanks = [""] * (len(rows[0].cells) - 1)
    return [
        GridRow(row.number, [titles[row.number], *blanks]) if row.number in titles else row
        for row in rows
    ]


def _is_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_figure(cell)


def _label(row: GridRow) -> str:
    return _NOTE_MARKS.sub("", row.cells[0])


def _leads(row: GridRow, following: list[GridRow]) -> bool:
    """Whether it is set apart, or the rows below it are indented or add up to a bare sum."""
    is_set_apart = any(row.cells[1:]) or row.follows_a_gap or row.cells[0].endswith(":")
    return is_set_apart or following[0].indent > row.indent or not all(map(_label, following))


def _under(
    sections: list[GridRow], run: list[GridRow], labels: Counter[str]
) -> Iterator[tuple[GridRow, tuple[str, ...]]]:
    parents: list[GridRow] = []
    for before, row in zip([None, *run], run, strict=False):
        # A label that no other row has needs no section, so in doubt it gets none.
        if before and labels[_label(row)] == 1:
            if row.follows_a_gap or _TOTAL.match(row.cells[0]) or not before.cells[0]:
                sections = []
            sections = [each for each in sections if not row.indent <= each.indent < run[0].indent]
        parents = [each for each in parents if each.indent < row.indent]
        is_total = bool(_TOTAL.match(row.cells[0]))  # Totals are indented, and head nothing.
        above = [*sections, *([] if is_total else parents)]
        yield row, tuple(str(lone_text(each.cells) or each.cells[0]).rstrip(":") for each in above)
        parents += [row] if row.cells[0] else []
