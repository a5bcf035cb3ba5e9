"""Finding the tables on a sheet, where they lie below and beside each other."""

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from claimseek.documents.parts import Table
from claimseek.documents.tables.captions import gives_units
from claimseek.documents.tables.cells import (
    count_titles,
    figure_columns,
    is_figure,
    is_marked_note,
    texts,
)
from claimseek.documents.tables.spans import limit_cells

Sheet = Mapping[int, Mapping[int, str]]
"""The cells that are not blank, by row number and column number."""

_Rows = list[tuple[int, list[str]]]

_ROWS_TO_TELL = 50


def sheet_tables(sheet: Sheet, name: str = "") -> Iterator[Table]:
    """Each row's location has the sheet's `name`.

    A table without titles stands under those before it, and units at the top hold for all.
    """
    above: list[str] = []
    units: list[str] | None = None
    for table in _tables(_grid(sheet)):
        rows = [cells for _, cells in table]
        own = [text for row in rows[: count_titles(rows)] for text in texts(row)]
        units = list(filter(gives_units, own)) if units is None else units
        inherited = ([] if any(map(gives_units, own)) else units) if own else above
        above = [*own, *inherited]
        places = [f"{name}, row {number}".removeprefix(", ") for number, _ in table]
        yield Table(rows, caption="\n".join(inherited), locations=places)


def _grid(sheet: Sheet) -> _Rows:
    """With one blank row or column for each gap, however wide."""

    def with_gaps(numbers: list[int]) -> list[int]:
        return sorted({*numbers, *(one + 1 for one, _ in pairwise(numbers))})

    columns = with_gaps(sorted({column for row in sheet.values() for column in row}))
    limit_cells(len(sheet), len(columns))
    return [(n, [sheet.get(n, {}).get(at, "") for at in columns]) for n in with_gaps(sorted(sheet))]


def _tables(rows: _Rows) -> Iterator[_Rows]:
    for band in _stacked(rows):
        beside = _side_by_side(band)
        for each in beside:
            yield from _stacked(each) if len(beside) > 1 else [each]


def _stacked(rows: _Rows) -> list[_Rows]:
    """After a blank row, a header starts a new table, and takes the titles above it along."""
    tables: list[_Rows] = [[]]
    titles: _Rows = []
    for _, run in groupby(rows, lambda row: any(row[1])):
        band = list(run)
        full = [cells for _, cells in band if len(texts(cells)) > 1 and not is_marked_note(cells)]
        if not full:
            titles += band
            continue
        has_title = bool(count_titles([cells for _, cells in band]))
        is_titled = has_title or any(any(cells) for _, cells in titles)
        if tables[-1] and _starts_anew(tables[-1], full[0], is_titled=is_titled):
            own = [] if has_title else _own_titles(titles, band)
            tables[-1] += titles[: len(titles) - len(own)]
            tables.append(own + band)
        else:
            tables[-1] += titles + band
        titles = []
    tables[-1] += titles
    return tables


def _own_titles(between: _Rows, band: _Rows) -> _Rows:
    """From the nearest title on. What stands above that is the notes of the table before."""
    starts = [at + 1 for at, (_, cells) in enumerate(between[:-1]) if not any(cells)]
    titled = (at for at in reversed(starts) if count_titles([c for _, c in between[at:] + band]))
    return between[next(titled, starts[0] if starts else len(between)) :]


def _starts_anew(above: _Rows, row: list[str], *, is_titled: bool) -> bool:
    full = [cells for _, cells in above[:_ROWS_TO_TELL] if len(texts(cells)) > 1]
    used = [at for at, column in enumerate(zip(*full, strict=True)) if any(column)]
    figures = [at for at in figure_columns(full) if used and at != used[0]]
    is_shifted = any(cell and at not in used for at, cell in enumerate(row))
    if any(is_figure(cell.strip()) for cell in texts(row)[1:]):
        # Names and values below a title have no header, and must not get that of a wider table.
        is_narrower = sum(map(bool, row)) == 2 < len(figures) and is_titled
        return bool(figures) and (is_narrower or (is_titled and is_shifted))
    if not figures:
        return is_titled or is_shifted
    said = {row[at] for at in figures if any(map(str.isalnum, row[at]))}
    return len(said) > 1 or (bool(said) and (is_titled or len(figures) == 1 or not row[used[0]]))


def _side_by_side(rows: _Rows) -> list[_Rows]:
    """After a blank column, labels start a new table. Amounts go on with the one before."""
    full = [cells for _, cells in rows if len(texts(cells)) > 1][:_ROWS_TO_TELL]
    columns = list(zip(*full, strict=True))
    runs = groupby(range(len(columns)), lambda at: any(columns[at]))
    groups = [list(run) for is_filled, run in runs if is_filled]
    cuts = [0]
    for group in groups[1:]:
        # Headers look like labels, so only rows with amounts tell, if there are any.
        rows_with_amounts = [row for row in full if any(is_figure(row[at].strip()) for at in group)]
        cells = [row[group[0]].strip() for row in rows_with_amounts or full]
        labels = sum(any(map(str.isalnum, cell)) and not is_figure(cell) for cell in cells)
        has_left = sum(map(any, columns[cuts[-1] : group[0]])) > 1
        if 2 * labels > len(cells) and has_left and len(group) > 1:
            cuts.append(group[0])
    bounds = pairwise([*cuts, None])
    return [[(n, cells[start:end]) for n, cells in rows] for start, end in bounds]
