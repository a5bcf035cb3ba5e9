"""A table of generated answers, under our column names or those of ragas or deepeval."""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import isnan
from pathlib import Path
from typing import Any, NamedTuple

from claimseek.datasets.cells import MISSING, list_in, row_id
from claimseek.errors import ClaimseekError
from claimseek.records import AnswerRow, BadRow, Passage
from claimseek.storage.tables import Row, rows_or_faults

Table = list[Row | ClaimseekError]
"""Each row, or what is wrong with it."""


class _Columns(NamedTuple):
    question: str
    answer: str
    passages: str


_DIALECTS = (
    _Columns("question", "answer", "passages"),
    _Columns("user_input", "response", "retrieved_contexts"),
    _Columns("input", "actual_output", "retrieval_context"),
    _Columns("question", "answer", "contexts"),  # ragas before 0.2
)
ANSWER_COLUMNS = tuple(dict.fromkeys(each.answer for each in _DIALECTS))
# deepeval saves a list as one text. A Markdown table has spaces, dashes or line ends at its bars.
_DEEPEVAL_SEPARATOR = re.compile(r"(?:(?<=[^\s|:-])|(?<=[.!?]\s))\|(?=[^\s|:-])")
_PASSAGE_IDS = "retrieved_context_ids"  # ragas
# As people retype them, and as deepeval writes them in camel case.
_SPELLINGS = {
    name.replace("_", gap): name
    for gap in ("_", " ", "-", "")
    for name in (*chain(*_DIALECTS), _PASSAGE_IDS)
}
ANSWER_HEADERS = [spelt for spelt, name in _SPELLINGS.items() if name in ANSWER_COLUMNS]

log = logging.getLogger(__name__)


def read_answers(path: Path) -> Iterator[AnswerRow | BadRow]:
    """Each row, in order. Only a fault of the whole file is an error."""
    return answers_in(answer_table(rows_under(path, ANSWER_HEADERS)), path)


def answers_in(rows: Table, path: Path) -> Iterator[AnswerRow | BadRow]:
    """Those of a table that has been read already."""
    columns = _columns(path, rows)
    for number, row in enumerate(rows, 1):
        name = str(number)
        try:
            if isinstance(row, ClaimseekError):
                raise row
            name = row_id(row, number)
            yield _answer_row(row, name, columns)
        except ClaimseekError as error:
            yield BadRow(id=name, reason=str(error))


def passages_of(given: Any) -> tuple[Passage, ...]:
    """From texts and from mappings with `id` and `text`. One alone needs no list."""
    items = [given] if isinstance(given, str | Mapping) else given
    if not isinstance(items, Iterable):
        raise ClaimseekError(f"the passages must be a list, not {type(given).__name__}")
    return tuple(_passage(item, number) for number, item in enumerate(items))


def _passage(item: object, number: int) -> Passage:
    text, name = (item.get("text"), item.get("id")) if isinstance(item, Mapping) else (item, None)
    if not isinstance(text, str):
        raise ClaimseekError(f"passage {number} must be a text, or an object with `id` and `text`")
    return Passage(id=None if name is None else str(name).strip() or None, text=text)


def rows_under(path: Path, keys: Sequence[str]) -> Table:
    """The table whose header has the first of the keys that any has. JSON has no header."""
    errors = []
    for key in keys:
        try:
            return list(rows_or_faults(path, key))
        except ClaimseekError as error:
            errors.append(error)
    raise next((each for each in errors if "has no column" not in str(each)), errors[0])


def answer_table(given: Table) -> Table:
    """The rows with the usual names of columns."""
    rows = list(map(_respelt, given))
    return _from_columns(rows[0]) if len(rows) == 1 and isinstance(rows[0], Row) else rows


def _respelt(row: Row | ClaimseekError) -> Row | ClaimseekError:
    """With the usual names, and without the NaN that Python writes for a missing value."""
    if isinstance(row, ClaimseekError):
        return row
    cells = {name: c for name, c in row.cells.items() if not (isinstance(c, float) and isnan(c))}
    return Row(row.place, {_SPELLINGS.get(name, name): c for name, c in cells.items()} | cells)


def _from_columns(whole: Row) -> Table:
    """`to_json` of pandas writes one object that has each column, by the rows' numbers."""
    if set(map(type, whole.cells.values())) not in ({dict}, {list}):
        return [whole]
    if len({frozenset(each) for each in whole.cells.values() if isinstance(each, dict)}) > 1:
        return [whole]
    rows: dict[object, dict[str, Any]] = {}
    for name, column in whole.cells.items():
        for index, cell in column.items() if isinstance(column, dict) else enumerate(column):
            rows.setdefault(index, {}).update({} if cell in (None, "") else {name: cell})
    return [Row(f"{whole.place}, index {index}", cells) for index, cells in rows.items()]


def _columns(path: Path, rows: Table) -> _Columns:
    """The names that the file has most of. A column `answer` beside ragas' may be the right one."""
    present = {name for row in rows if isinstance(row, Row) for name in row.cells}
    if not present:
        raise ClaimseekError(str(rows[0]) if rows else f"{path} holds no answers")
    dialects = sorted(_DIALECTS, key=lambda each: -len(present.intersection(each)))
    kinds = zip(*dialects, strict=True)
    columns = _Columns(*(next(filter(present.__contains__, own), own[0]) for own in kinds))
    if columns.answer not in present:
        raise ClaimseekError(
            f"{path} has nothing in a column `answer`, `response` or `actual_output`; "
            f"it has {', '.join(sorted(present))}"
        )
    if columns.passages not in present:
        names = ", ".join(f"`{each.passages}`" for each in _DIALECTS)
        log.warning("%s has nothing in any of %s, so no answer has support.", path, names)
    return columns


def _with_ids(passages: tuple[Passage, ...], row: Row) -> tuple[Passage, ...]:
    cell = row.cells.get(_PASSAGE_IDS)
    are_numbers = isinstance(cell, str) and re.fullmatch(r"\[[\d,\s]*\]", cell)
    ids = re.findall(r"\d+", str(cell)) if are_numbers else list_in(row, _PASSAGE_IDS)
    if not ids:
        return passages
    if not isinstance(ids, list) or len(ids) != len(passages):
        raise ClaimseekError(f"`{_PASSAGE_IDS}` must be a list with an id for each passage")
    return tuple(
        Passage(id=str(name), text=each.text) for name, each in zip(ids, passages, strict=True)
    )


def _answer(row: Row, column: str) -> str:
    """A text keeps its white space, as the claims' offsets count from its start."""
    cell = row[column]
    if isinstance(cell, list):
        raise row.error(f"`{column}` must be a text or an object")
    if isinstance(cell, dict):
        return json.dumps(cell, ensure_ascii=False)
    return cell if isinstance(cell, str) else str(row.text(column))


def _answer_row(row: Row, name: str, columns: _Columns) -> AnswerRow:
    if isinstance(row.cells.get(columns.question), list | dict):
        raise row.error(f"`{columns.question}` must be a text")
    answer = _answer(row, columns.answer)
    given = Row(row.place, {name: cell for name, cell in row.cells.items() if cell not in MISSING})
    is_joined = columns.passages == "retrieval_context" and "-|" not in str(
        given.cells.get(columns.passages)
    )
    try:
        listed = list_in(given, columns.passages, _DEEPEVAL_SEPARATOR if is_joined else None)
        passages = _with_ids(passages_of(listed), given)
    except ClaimseekError as error:
        raise row.error(str(error)) from None
    question = given.text(columns.question)
    return AnswerRow(
        id=name, answer=answer, question=question, passages=passages, label=given.text("label")
    )
