"""A table of generated answers, under our column names or those of ragas or deepeval."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from claimseek.datasets.cells import MISSING, list_in, row_id
from claimseek.errors import ClaimseekError
from claimseek.records import AnswerRow, BadRow, Passage
from claimseek.storage.tables import Row, read_table

ANSWER_COLUMNS = ("answer", "response", "actual_output")
_QUESTION_COLUMNS = ("question", "user_input", "input")
_PASSAGE_COLUMNS = ("passages", "retrieved_contexts", "retrieval_context", "contexts")


def read_answers(path: Path) -> Iterator[AnswerRow | BadRow]:
    """Each row, in order. Only a fault of the whole file is an error."""
    for number, row in enumerate(_rows(path), 1):
        name = str(number)
        try:
            name = row_id(row, number)
            yield _answer_row(row, name)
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
    return Passage(id=None if name in (None, "") else str(name), text=text)


def _rows(path: Path) -> Iterator[Row]:
    errors = []
    for key in ANSWER_COLUMNS:
        try:
            return iter(list(read_table(path, key)))
        except ClaimseekError as error:
            errors.append(error)
    raise errors[0]


def _answer_row(row: Row, name: str) -> AnswerRow:
    answer = next(filter(None, map(row.text, ANSWER_COLUMNS)), None)
    if answer is None:
        raise row.error("the answer is missing or empty")
    given = Row(row.place, {name: cell for name, cell in row.cells.items() if cell not in MISSING})
    column = next(filter(given.cells.__contains__, _PASSAGE_COLUMNS), "passages")
    try:
        passages = passages_of(list_in(given, column))
    except ClaimseekError as error:
        raise row.error(str(error)) from None
    question = next(filter(None, map(given.text, _QUESTION_COLUMNS)), None)
    return AnswerRow(
        id=name, answer=answer, question=question, passages=passages, label=given.text("label")
    )
