"""A CSV or TSV file, as a table of facts."""

import csv
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import groupby, islice

import regex

from claimseek.documents.parts import Document
from claimseek.documents.source import Source
from claimseek.documents.tables.cells import is_figure
from claimseek.documents.tables.sheets import sheet_tables
from claimseek.errors import ClaimseekError
from claimseek.storage.tables import allowing_long_cells

# Commas come last, as they also stand in numbers and sentences.
_DELIMITERS = "\t;|,"
_EXCELS_HINT = regex.compile(r'"?sep=(.)"?\r?\n')
_ROWS_TO_TELL = 200


@allowing_long_cells()
def read_delimited(source: Source) -> Document:
    """A row with more cells than its header is left out, as they may stand under the wrong ones."""
    text = source.text()
    hint = _EXCELS_HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda each: _evenness(text, each))
    rows = dict(enumerate(_rows(text, delimiter), 1))
    start = _end_of_preamble(rows)
    shifted = set(_shifted({number: row for number, row in rows.items() if number >= start}))
    sheet = {
        number: {at: cell for at, cell in enumerate(row) if cell.strip()}
        for number, row in rows.items()
        if number not in shifted and "".join(row).strip()
    }
    reason = (
        f"{len(shifted)} of its rows, first row {min(shifted, default=0)}, have more cells than "
        "the header: put a cell that holds the delimiter in quotation marks"
    )
    preamble = {number: sheet.pop(number) for number in range(start) if number in sheet}
    tables = [table for each in (preamble, sheet) if each for table in sheet_tables(each)]
    return Document(tables, unread=[reason] if shifted else [])


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    # Spaces before a quotation mark would make it an ordinary character. Others indent a row.
    skips = f'{delimiter} "' in text
    lines = StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=skips)


def _evenness(text: str, delimiter: str) -> int:
    """How many rows it splits into the same number of cells."""
    widths = Counter(map(len, islice(_reader(text, delimiter), _ROWS_TO_TELL)))
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(_reader(text, delimiter, strict=True))
    except csv.Error as error:
        if delimiter == "\t":  # TSV proper has no quoting.
            return [line.rstrip("\r").split("\t") for line in text.split("\n")]
        raise ClaimseekError(
            f"row {len(rows) + 1}: {error}; a cell that has quotation marks must be put in "
            "quotation marks, with its own doubled"
        ) from None
    return rows


def _end_of_preamble(rows: dict[int, list[str]]) -> int:
    """The header's number, if an export has names and values or comments right above it."""
    start = next((n for n, row in rows.items() if len(row) > 2 and not row[0].startswith("#")), 0)
    above, header, first = (rows.get(start + step, []) for step in (-1, 0, 1))
    is_a_header = len(header) == len(first) and not any(map(is_figure, header))
    is_narrower = 1 < len(above) < len(header)
    return start if is_narrower and is_a_header and any(map(is_figure, first)) else 0


def _shifted(rows: dict[int, list[str]]) -> Iterator[int]:
    for _, run in groupby(rows, lambda number: bool(rows[number])):
        full = [number for number in run if len(rows[number]) > 1]
        widths = Counter(len(rows[number]) for number in full)
        if full and widths[width := len(rows[full[0]])] > 1:
            yield from (number for number in full if "".join(rows[number][width:]).strip())
