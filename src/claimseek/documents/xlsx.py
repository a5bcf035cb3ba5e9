"""An Excel workbook, with each cell as it is shown."""

import logging
import warnings
from io import BytesIO
from typing import Any

import regex
from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from claimseek.documents.number_formats import shown_moment, shown_number
from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.runs import Look, Run, joined
from claimseek.documents.source import Source
from claimseek.documents.tables.sheets import sheet_tables
from claimseek.documents.tables.spans import limit_cells
from claimseek.storage.packed import limit_office_file

_ESCAPED_CONTROL = regex.compile(r"_x00[01][0-9A-F]_")
_LOOKS: dict[str | None, Look] = {"superscript": "raised", "subscript": "lowered"}
_LAST_COLUMN = 16_384

log = logging.getLogger(__name__)


def read_xlsx(source: Source) -> Document:
    """Each sheet's name heads its tables. What is hidden is left out."""
    limit_office_file(source.data)
    parts: list[Text | Table] = []
    unread, hidden = [], []
    with warnings.catch_warnings(action="ignore"):  # Of what openpyxl could not write back.
        book = load_workbook(BytesIO(source.data), read_only=True, data_only=True, rich_text=True)
        for sheet in book.worksheets:
            name = sheet.title.strip()
            if sheet.sheet_state != "visible":
                hidden.append(name)
                continue
            parser = _SheetParser(sheet)
            if cells := parser.shown_cells():
                parts += [Text("heading", name), *sheet_tables(cells, name)]
            hidden += [name] * parser.has_hidden_cells
            if parser.uncalculated:
                unread.append(
                    f"{parser.uncalculated} formulas on the sheet {name} have no stored result: "
                    "open and save the workbook in a spreadsheet program"
                )
    if hidden:
        log.warning("%s: the hidden cells of %s are left out.", source.name, ", ".join(hidden))
    return Document(parts, book.properties.title, unread=unread)


class _SheetParser(WorkSheetParser):
    """Of openpyxl's readers, only this streams a sheet and tells merged and hidden cells too."""

    def __init__(self, sheet: Any) -> None:
        book = sheet.parent
        dates = book.epoch, book._date_formats, book._timedelta_formats
        super().__init__(sheet._get_source(), sheet._shared_strings, True, *dates, rich_text=True)
        self._sheet = sheet
        self._styles: dict[int, tuple[str, Any, int]] = {}
        self.uncalculated = 0
        self.has_hidden_cells = False

    def shown_cells(self) -> dict[int, dict[int, str]]:
        """By row and column, with a merged cell's text in each place that it covers."""
        rows = {
            number: {
                c["column"]: t for c in cells if c["value"] is not None and (t := self._shown(c))
            }
            for number, cells in self.parse()
        }
        self._spread(rows)
        unseen_rows = {int(n) for n, row in self.row_dimensions.items() if _is_hidden(row)}
        unseen_columns = {
            number
            for each in filter(_is_hidden, self.column_dimensions.values())
            for number in range(int(each["min"]), min(int(each["max"]), _LAST_COLUMN) + 1)
        }
        shown = {
            number: {at: text for at, text in row.items() if at not in unseen_columns}
            for number, row in rows.items()
            if number not in unseen_rows
        }
        self.has_hidden_cells = sum(map(len, shown.values())) < sum(map(len, rows.values()))
        # A hidden column is no gap between its neighbours.
        return _closed_up({n: row for n, row in shown.items() if row}, unseen_columns)

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str":
            self.uncalculated += element.find(FORMULA_TAG) is not None
        return cell

    def _shown(self, cell: Any) -> str:
        if cell["style_id"] not in self._styles:
            own: Any = ReadOnlyCell(self._sheet, **cell)
            self._styles[cell["style_id"]] = own.number_format, own.font, int(own.alignment.indent)
        code, font, indent = self._styles[cell["style_id"]]
        value = cell["value"]
        if isinstance(value, str | CellRichText):
            runs = [_run(each, font) for each in ([value] if isinstance(value, str) else value)]
            spaces = len(str(value)) - len(str(value).lstrip())
            return (text := joined(runs)) and " " * (2 * indent + spaces) + text
        if font.strike:
            return ""
        if isinstance(value, bool):
            return str(value).upper()
        return (
            shown_number(value, code)
            if isinstance(value, int | float)
            else shown_moment(value, code)
        )

    def _spread(self, rows: dict[int, dict[int, str]]) -> None:
        width, covered = max((max(row, default=0) for row in rows.values()), default=0), 0
        last_row = max(rows, default=0)
        for merged in self.merged_cells.mergeCell if self.merged_cells else ():
            left, top, right, bottom = merged.bounds
            columns, numbers = (
                range(left, min(right, width) + 1),
                range(top, min(bottom, last_row) + 1),
            )
            if text := rows.get(top, {}).get(left):
                limit_cells(covered := covered + len(columns) * len(numbers), 1)
                for number in numbers:
                    rows.setdefault(number, {}).update(dict.fromkeys(columns, text))


def _is_hidden(dimension: Any) -> bool:
    return dimension.get("hidden") in ("1", "true")


def _closed_up(rows: dict[int, dict[int, str]], hidden: set[int]) -> dict[int, dict[int, str]]:
    used = {at for row in rows.values() for at in row} if hidden else ()
    moved = {at: at - sum(each < at for each in hidden) for at in used}
    return (
        {n: {moved[at]: t for at, t in row.items()} for n, row in rows.items()} if moved else rows
    )


def _run(piece: str | TextBlock, font: Any) -> Run:
    text, font = (piece, font) if isinstance(piece, str) else (piece.text, piece.font)
    look = "struck" if font.strike else _LOOKS.get(font.vertAlign, "plain")
    return Run(_ESCAPED_CONTROL.sub(" ", text), look)
