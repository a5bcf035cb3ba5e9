"""Which rows head a table's columns, and which columns name its rows."""

from collections.abc import Sequence
from itertools import pairwise

from claimseek.documents.tables.cells import figure_columns, is_figure, is_wordy, lone_text, texts

Grid = Sequence[Sequence[str]]

_MOST_HEADER_ROWS = 5
_MOST_LABEL_COLUMNS = 4
_LONGEST_LABEL = 60
_DASHES = "-\u2013\u2014."


def count_header_rows(rows: Grid, stated: int | None) -> int:
    """As many as the format has `stated`, and those below that go on naming the columns."""
    count = stated or int(_has_header(rows, may_be_pairs=stated is not None))
    while count > 1 and (count >= len(rows) or _is_section(rows[count - 1], rows[count - 2])):
        count -= 1
    while 0 < count < min(len(rows) - 1, _MOST_HEADER_ROWS) and _goes_on(rows, count):
        count += 1
    return count if count < len(rows) else 0


def column_headers(header_rows: Grid, width: int) -> list[str]:
    """Each column's headers from the top down, as one text."""
    rows = [[cell if cell.strip(_DASHES) else "" for cell in row] for row in header_rows]
    for number in reversed(range(len(rows) - 1)):
        _spread_groups(rows[number], list(zip(*rows[number + 1 :], strict=True)))
    stacks = zip(*rows, strict=True) if rows else [()] * width
    return [" ".join(texts(stack)).rstrip(": ") for stack in stacks]


def label_columns(rows: Grid, sections: Sequence[tuple[str, ...]]) -> list[int]:
    """The first column, the first that has names, and as many more as tell the rows apart."""
    figures = figure_columns(rows)
    short = [
        at
        for at, column in enumerate(zip(*rows, strict=True))
        if at not in figures and sum(map(len, column)) <= _LONGEST_LABEL * len(rows)
    ]
    names = [at for at in short if any(is_wordy(row[at]) for row in rows)]
    chosen = sorted({0, *names[:1]}) if len(rows[0]) > 2 else [0]
    # A rank or an id stands right before a name. Other amounts are no labels.
    chosen = chosen[1:] if 0 in figures and chosen[-1] > 1 else chosen
    for at in (each for each in short if each not in chosen):
        labels = {(own, *(row[n] for n in chosen)) for own, row in zip(sections, rows, strict=True)}
        is_last = len(chosen) >= min(_MOST_LABEL_COLUMNS, len(rows[0]) - 1)
        if len(labels) == len(rows) or is_last:
            break
        if at in names or not any(chosen[0] < each < at for each in figures):
            chosen.append(at)
    return chosen


def _has_header(rows: Grid, *, may_be_pairs: bool) -> bool:
    """Two columns are names and their values, unless the first row differs from the rest."""
    first = rows[0]
    if not first[0]:
        return True
    if len(first) == 2:
        is_typed = all(any(map(str.isdigit, row[1])) for row in rows[1:] if row[1])
        return is_typed and not (may_be_pairs or is_figure(first[1]) or first[0].endswith(":"))
    figures = [at for at in figure_columns(rows[1:]) if at]
    over = [first[at] for at in figures]
    return 2 * sum(map(is_figure, over)) <= len(over) or any(map(is_wordy, over))


def _is_section(row: Sequence[str], above: Sequence[str]) -> bool:
    return bool(lone_text(row) and row[0] and row[0] != above[0])


def _goes_on(rows: Grid, number: int) -> bool:
    above, row = rows[number - 1], rows[number]
    if not any(row[1:]) or _is_section(row, above):
        return False
    stacks = list(zip(*rows[:number], strict=True))
    is_merged = any(any(one) and one == other for one, other in pairwise(stacks[1:]))
    has_no_label = row[0] in ("", above[0])
    if any(map(is_figure, row[1:])):
        return is_merged and has_no_label
    figures = [at for at in figure_columns(rows[number + 1 :]) if at]
    heads_figures = 2 * sum(bool(row[at].strip(_DASHES)) for at in figures) > len(figures)
    if not row[0] and all(at in figures for at, cell in enumerate(row) if cell):
        return True  # The units.
    is_open = len(set(stacks[1:])) < len(stacks) - 1 or not all(map(any, stacks[1:]))
    if heads_figures:
        names_the_stub = not any(stacks[0]) and len(set(filter(is_wordy, row))) == len(row) > 2
        return has_no_label or is_open or names_the_stub
    return is_merged and (has_no_label or not above[0])


def _spread_groups(row: list[str], below: Sequence[tuple[str, ...]]) -> None:
    """A header that is merged in looks only reaches to the right, if those below it repeat."""
    starts = [at for at, cell in enumerate(row) if at and cell]
    for start, end in pairwise([*starts, len(row)]):
        group = below[start:end]
        outside = {*below[1:start], *below[end:]}
        if len(set(group)) == len(group) and all(any(each) and each in outside for each in group):
            row[start:end] = [row[start]] * len(group)
