"""Spreading merged cells over the places that they cover."""

from collections.abc import Iterable
from typing import NamedTuple

from claimseek.errors import ClaimseekError

_MOST_CELLS = 10_000_000
_WIDEST_SPAN = 1000


class Cell(NamedTuple):
    """A cell's text, and how many columns and rows it covers."""

    text: str
    columns: int = 1
    rows: int = 1


def spread(rows: Iterable[Iterable[Cell]]) -> list[list[str]]:
    """The grid of rows that leave out the places which a cell from above covers."""
    grid: list[list[str]] = []
    hanging: dict[int, tuple[str, int]] = {}
    width = 0
    for number, cells in enumerate(rows):
        row = {column: text for column, (text, end) in hanging.items() if end > number}
        column = 0
        for cell in cells:
            while column in row:
                column += 1
            for covered in range(column, column + min(cell.columns, _WIDEST_SPAN)):
                row[covered] = cell.text
                hanging[covered] = cell.text, number + cell.rows
            limit_cells(number + 1, width := max(width, len(row)))
        grid.append([row.get(at, "") for at in range(max(row, default=-1) + 1)])
    return grid


def limit_cells(height: int, width: int) -> None:
    """Refuse a grid that a small file can describe and no memory can hold."""
    if height * width > _MOST_CELLS:
        raise ClaimseekError(f"it has a table of more than {_MOST_CELLS:,} cells")
