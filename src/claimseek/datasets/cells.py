"""Ids, lists and missing values, as other programs write them into a table."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

from claimseek.errors import ClaimseekError
from claimseek.storage.tables import Row

MISSING = ("NA", "N/A", "#N/A", "NaN", "nan", "NULL", "None")
"""How R, Excel, pandas and databases write a missing value. A claim or an id may well read so."""

_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+")
_PYTHON_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
# pandas puts commas between a list's items, and only spaces between an array's.
_ITEM_END = re.compile(rf"""(?:{_PYTHON_STRING}|\}})(?P<bare>(?=\s+['"{{]))?""")


def row_id(row: Row, number: int) -> str:
    """Its id, or else its number."""
    if _ROUNDED_NUMBER.fullmatch(name := row.text("id") or str(number)):
        raise row.error(f"`id` has lost digits as the number {name}; store the column as text")
    return name


def list_in(row: Row, column: str, separator: re.Pattern[str] | None = None) -> Any:
    """A list, which a cell of a flat table holds as JSON, as Python prints it, or as plain text."""
    cell = row.cells.get(column, ())
    if not isinstance(cell, str):
        return cell
    if re.match(r"""\s*\[\s*[\[\]{"']""", cell):
        try:
            return json.loads(cell)
        except (ValueError, RecursionError) as error:
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return ast.literal_eval(_ITEM_END.sub(_with_a_comma, cell.strip()))
            raise ClaimseekError(f"`{column}` is not a valid JSON list ({error})") from None
    return list(filter(None, separator.split(cell.strip()))) if separator else [cell]


def _with_a_comma(item: re.Match[str]) -> str:
    return item[0] + "," * (item["bare"] is not None)
