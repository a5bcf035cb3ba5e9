"""Rows of CSV, TSV, JSON Lines, JSON and xlsx files, optionally gzipped."""

import csv
import io
import json
import logging
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import multimode
from threading import Lock
from typing import Any

from claimseek.errors import ClaimseekError
from claimseek.storage.encoding import decode_aloud
from claimseek.storage.packed import MAX_UNPACKED_MEGABYTES, gunzip, limit_office_file

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".xlsx")
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\uffff"
_TOP_ROWS = 21
_HEAD_CHARACTERS = 200
_FIRST_ROUNDED_NUMBER = 1e15
_LONGEST_CELL = 2**30
_CSV_LIMIT_LOCK = Lock()
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")
_LINE_END = re.compile(r"\r\n?|\n")
_SURROGATE = re.compile("[\ud800-\udfff]")

Grid = Iterable[tuple[int, Sequence[Any]]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Row:
    """A row's cells that are not blank, by lower-case column name."""

    place: str
    cells: dict[str, Any]

    def __getitem__(self, column: str) -> Any:
        if column not in self.cells:
            raise self.error(f"`{column}` is missing or empty")
        return self.cells[column]

    def text(self, column: str) -> str | None:
        """A cell as text. Spreadsheets turn `7` into `7.0`, which is turned back."""
        value = self.cells.get(column)
        if isinstance(value, float) and value.is_integer():
            if abs(value) >= _FIRST_ROUNDED_NUMBER:
                raise self.error(
                    f"`{column}` has lost digits as the number {value:g}; store the column as text"
                )
            value = int(value)
        return None if value is None else str(value).strip()

    def error(self, reason: str) -> ClaimseekError:
        """An error that says where this row is."""
        return ClaimseekError(f"{self.place}: {reason}")


def table_suffix(path: Path) -> str:
    """The file's ending in lower case, without `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_table(path: Path, key: str) -> Iterator[Row]:
    """The rows that are not blank. The header is the first row that has the column `key`."""
    return map(_sound, rows_or_faults(path, key))


def rows_or_faults(path: Path, key: str) -> Iterator[Row | ClaimseekError]:
    """The same, with its error in the place of a row that is malformed."""
    suffix = table_suffix(path)
    if suffix not in TABLE_SUFFIXES:
        raise ClaimseekError(f"{path}: a table's name ends in one of {', '.join(TABLE_SUFFIXES)}")
    data = _read_bytes(path)
    if suffix == ".xlsx":
        return _grid_rows(_xlsx_grid(data, path, key), path, key, may_shift=False)
    text = _decode(data, path)
    if suffix in (".csv", ".tsv"):
        with allowing_long_cells():
            return _grid_rows(list(_csv_grid(text, path, key)), path, key)
    return _json_rows(text, path)


def read_unquoted_tsv(data: bytes, name: Path, key: str) -> Iterator[Row]:
    """The rows of a TSV file in which a quotation mark is an ordinary character."""
    lines = _decode(data, name).split("\n")
    grid = ((number, line.rstrip("\r").split("\t")) for number, line in enumerate(lines, 1))
    return map(_sound, _grid_rows(grid, name, key, may_shift=False))


def column_name(header: object) -> str:
    """A header cell, stripped and in lower case."""
    return "" if header is None else str(header).strip().lower()


def _sound(row: Row | ClaimseekError) -> Row:
    if isinstance(row, ClaimseekError):
        raise row
    return row


def _read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_UNPACKED_MEGABYTES * 1_000_000:
            raise ClaimseekError(f"larger than {MAX_UNPACKED_MEGABYTES} MB")
        data = path.read_bytes()
        return gunzip(data) if path.suffix.lower() == ".gz" else data
    except (OSError, EOFError, zlib.error, ClaimseekError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ClaimseekError(f"{path} cannot be read: {reason}") from None


def _decode(data: bytes, path: Path) -> str:
    text = decode_aloud(data, str(path))
    if "\0" in text[:_HEAD_CHARACTERS]:
        raise ClaimseekError(f"{path}: it is not text in any known encoding")
    return text


def _header(grid: Grid, key: str) -> list[str] | None:
    """The column names in the first of the top rows that has `key`."""
    top = (list(map(column_name, cells)) for _, cells in islice(grid, _TOP_ROWS))
    return next((names for names in top if key in names), None)


def _xlsx_grid(data: bytes, path: Path, key: str) -> Grid:
    from openpyxl import load_workbook

    try:
        limit_office_file(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        grids = {sheet.title: _filled_rows(sheet) for sheet in book.worksheets}
    except Exception as error:  # Damaged files make openpyxl raise errors of any type.
        raise ClaimseekError(f"{path} cannot be read as an xlsx workbook: {error}") from None
    titles = [title for title, grid in grids.items() if _header(grid, key)]
    if len(titles) > 1:
        raise ClaimseekError(f"{path}: the sheets {', '.join(titles)} all have `{key}`; keep one")
    return grids[titles[0]] if titles else next(iter(grids.values()))


def _filled_rows(sheet: Any) -> Grid:
    sheet.reset_dimensions()  # Some programs state a wrong size, beyond which rows would be lost.
    return [
        (number, list(map(_unescaped, cells)))
        for number, cells in enumerate(sheet.values, 1)
        if not all(map(_is_blank, cells))
    ]


def _unescaped(cell: Any) -> Any:
    """Excel writes a carriage return as `_x000D_`, which openpyxl leaves as it is."""
    if not isinstance(cell, str):
        return cell
    return _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), cell)


@contextmanager
def allowing_long_cells() -> Iterator[None]:
    """A cell may hold a whole page. The limit is the whole process's, so it is put back."""
    with _CSV_LIMIT_LOCK:
        before = csv.field_size_limit(_LONGEST_CELL)
        try:
            yield
        finally:
            csv.field_size_limit(before)


def _csv_grid(text: str, path: Path, key: str) -> Grid:
    def parse(delimiter: str, *, strict: bool = False) -> Grid:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict)
        first_line = 1
        try:
            for cells in reader:
                yield first_line, cells
                first_line = reader.line_num + 1
        except csv.Error as error:
            raise ClaimseekError(
                f"{path}, row {first_line}: {error}; a cell that has quotation marks must be "
                "put in quotation marks, with its own doubled"
            ) from None

    usual = "\t" if table_suffix(path) == ".tsv" else ","
    for delimiter in usual + _DELIMITERS:
        if header := _header(parse(delimiter), key):
            # A table of one column has no delimiter, so its program need not have quoted a comma.
            return parse(_NO_DELIMITER if len(header) == 1 else delimiter, strict=True)
    return parse(usual, strict=True)


def _grid_rows(
    grid: Grid, path: Path, key: str, *, may_shift: bool = True
) -> Iterator[Row | ClaimseekError]:
    filled = [(number, cells) for number, cells in grid if not all(map(_is_blank, cells))]
    rows = iter(filled)
    if not (header := _header(rows, key)):
        first = ", ".join(column_name(cell) for _, cells in filled[:1] for cell in cells)
        raise ClaimseekError(
            f"{path} has no column `{key}`, so give one that name; its first row is: {first}"
        )
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise ClaimseekError(f"{path} has two columns named `{repeated[0]}`; rename one")
    body = list(rows)
    # Most rows may end in a spare delimiter. If few do, one in a cell may have shifted them.
    widest = max(len(header), min(multimode(len(cells) for _, cells in body), default=0))
    for number, cells in body:
        place = f"{path}, row {number}"
        if (may_shift and len(cells) > widest) or not all(map(_is_blank, cells[len(header) :])):
            yield ClaimseekError(
                f"{place} has {len(cells)} cells, and the header {len(header)}; "
                "a cell that holds the delimiter must be put in quotation marks, "
                "and a spare delimiter removed"
            )
        else:
            yield _row(place, zip(header, cells, strict=False))


def _json_rows(text: str, path: Path) -> Iterator[Row | ClaimseekError]:
    is_an_array = text.lstrip().startswith("[")
    if is_an_array:
        items = enumerate(_parse_json(text, str(path)), 1)
        placed: Iterable[tuple[str, Any]] = ((f"{path}, item {n}", item) for n, item in items)
    else:
        lines = ((f"{path}, line {n}", line) for n, line in enumerate(_LINE_END.split(text), 1))
        placed = ((place, line) for place, line in lines if line.strip())
    for place, given in placed:
        try:
            item = given if is_an_array else _parse_json(given, place)
            if not isinstance(item, dict):
                raise ClaimseekError(f"{place} is not a JSON object")
            yield _row(place, ((column_name(name), value) for name, value in item.items()))
        except ClaimseekError as error:
            yield error


def _parse_json(text: str, place: str) -> Any:
    try:
        value = json.loads(text)
        if _ESCAPED_SURROGATE.search(text):
            # Half an emoji, as in a tweet that was cut short, cannot be stored as UTF-8.
            plain, halves = _SURROGATE.subn("\ufffd", json.dumps(value, ensure_ascii=False))
            if halves:
                log.warning("%s has %d broken characters, which are read as \ufffd.", place, halves)
                return json.loads(plain)
        return value
    except (ValueError, RecursionError) as error:
        raise ClaimseekError(
            f"{place} is not valid JSON ({error}); expected an array of objects, or one a line"
        ) from None


def _row(place: str, cells: Iterable[tuple[str, Any]]) -> Row:
    return Row(place, {name: value for name, value in cells if not _is_blank(value)})


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
