"""The sheet that raters fill in."""

import re
import unicodedata
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation

from claimseek.errors import ClaimseekError
from claimseek.evaluation.rating_study import DIMENSIONS, SCALE, Item, Ratings, Study
from claimseek.storage.atomic import atomic_file
from claimseek.storage.tables import Row, read_table

_NOT_PLAIN = re.compile(r"[^A-Za-z0-9]")
_WIDTHS = {"A": 7, "B": 50, "C": 80, "D": 15, "E": 15, "F": 15}


def write_sheet(path: Path, study: Study) -> None:
    """An xlsx workbook that does not tell which system wrote which summary."""
    book = Workbook(write_only=True)
    sheet, guide = book.create_sheet("ratings"), book.create_sheet("guide")
    for column, width in _WIDTHS.items():
        sheet.column_dimensions[column].width = width
    sheet.freeze_panes = "A2"
    choices = DataValidation(type="list", formula1='"1,2,3"', showErrorMessage=True)
    choices.add(f"D2:F{len(study.items) + 1}")
    sheet.data_validations.append(choices)

    def text_cell(text: str, *, bold: bool = False) -> Cell:
        cell = Cell(sheet, row=1, column=1, value=ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
        cell.data_type = "s"  # Or a claim that starts with = would be a formula.
        cell.alignment, cell.font = Alignment(wrap_text=True, vertical="top"), Font(bold=bold)
        return cell

    sheet.append([text_cell(name, bold=True) for name in ("item", "claim", "summary", *DIMENSIONS)])
    for item in study.items:
        sheet.append(list(map(text_cell, (str(item.number), item.claim, item.summary))))
    guide.column_dimensions["A"].width = 15
    guide.append(["Rate each summary, and not whether its claim is true."])
    for line in (*DIMENSIONS.items(), *((str(score), word) for score, word in SCALE.items())):
        guide.append(line)
    with atomic_file(path) as file:
        book.save(file)


def read_sheet(path: Path, study: Study) -> Ratings:
    """A rater's scores, from the workbook or any table made of it, in any order of rows."""
    items: dict[float | None, Item] = {item.number: item for item in study.items}
    ratings: dict[int, dict[str, int]] = {}
    for row in read_table(path, "item"):
        item = items.get(_number(cell := row.text("item") or ""))
        if item is None:
            raise row.error(f"`item` is {cell!r}, which is no item of the study")
        for column, text in (("claim", item.claim), ("summary", item.summary)):
            if _plain(row.text(column) or text) != _plain(text):
                raise row.error(f"the {column} was edited, or the sheet made with another key")
        if item.number in ratings:
            raise row.error(f"item {item.number} is rated twice; keep one row")
        ratings[item.number] = {dimension: _score(row, dimension) for dimension in DIMENSIONS}
    if missing := [item.number for item in study.items if item.number not in ratings]:
        raise ClaimseekError(f"{path} lacks {len(missing)} items (the first is {missing[0]})")
    return ratings


def _plain(text: str) -> str:
    """Only ASCII counts, as a save in a code page may have lost any other character."""
    return _NOT_PLAIN.sub("", unicodedata.normalize("NFC", text))


def _score(row: Row, dimension: str) -> int:
    cell = row.text(dimension) or row.text(dimension.replace("_", " ")) or ""
    for score, word in SCALE.items():
        if _number(cell) == score or cell.casefold() == word:
            return score
    raise row.error(f"`{dimension}` is {cell!r}, and should be 1, 2 or 3")


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None
