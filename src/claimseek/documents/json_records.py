"""JSON as records, each of which reads as a table's row does."""

import json
from collections.abc import Iterator
from typing import Any

import regex

from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.source import Source

_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_SPACE = regex.compile(r"\s*")
_NAMES = [regex.compile(each) for each in (r"(?i)name|title", r"(?i).*(?:name|title|label)|key|id")]
_LONGEST_LABEL = 60

Field = tuple[str, str]


def read_json(source: Source) -> Document:
    """One value, or one after another as in JSON Lines."""
    text = source.text()
    values, at = [], 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        value, at = value_at(text, at)
        values.append(value)
    return Document(list(record_parts(values[0] if len(values) == 1 else values)))


def value_at(text: str, start: int) -> tuple[Any, int]:
    """The value that starts there, with its numbers as they are written, and where it ends."""
    return _DECODER.raw_decode(text, start)


def record_parts(value: Any, path: tuple[str, ...] = (), place: str = "") -> Iterator[Text | Table]:
    """A table for each record. One within another is labelled with the way to it."""
    if isinstance(value, dict):
        yield from _record(value, path, place)
    elif not isinstance(value, list):
        yield Text("paragraph", ": ".join([*path, _text(value)]), location=place or None)
    elif _is_grid(value):
        yield Table([list(map(_text, row)) for row in value], caption=", ".join(path))
    else:
        for number, item in enumerate(value, 1):
            yield from record_parts(item, path, place or f"record {number}")


def _record(record: dict[str, Any], path: tuple[str, ...], place: str) -> Iterator[Text | Table]:
    fields = [
        (key, text) for key, value in record.items() if _is_flat(value) and (text := _text(value))
    ]
    label = _label(fields)
    if fields:
        labels = [*(("", step) for step in path), *filter(None, [label])]
        columns = [*labels, *(field for field in fields if field != label)]
        rows = list(zip(*columns, strict=True))
        yield Table(rows, 1, locations=[place] * 2 if place else (), label_columns=len(labels))
    named = (": ".join(label),) if label else ()
    for key, value in record.items():
        if not _is_flat(value):
            yield from record_parts(value, (*path, *named, key), place)


def _label(fields: list[Field]) -> Field | None:
    """The field that names a record, or else its first short text."""
    short = [field for field in fields if len(field[1]) <= _LONGEST_LABEL]
    named = (field for pattern in _NAMES for field in short if pattern.fullmatch(field[0]))
    wordy = (f for f in short[:2] if f[1] not in ("true", "false") and any(map(str.isalpha, f[1])))
    return next(named, None) or next(wordy, None)


def _is_flat(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return not any(isinstance(item, dict | list) for item in items)


def _is_grid(items: list[Any]) -> bool:
    return len(items) > 1 and all(isinstance(row, list) and _is_flat(row) for row in items)


def _text(value: Any) -> str:
    """Null is nothing, as a blank cell is."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    return json.dumps(value) if isinstance(value, bool) else (value or "").strip()
