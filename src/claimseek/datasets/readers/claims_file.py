"""A user's own table of claims."""

import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from claimseek.datasets.cells import MISSING, list_in, row_id
from claimseek.datasets.dataset import Dataset, read_label
from claimseek.datasets.dates import Order, column_order, parse_date
from claimseek.datasets.settings import DatasetSettings
from claimseek.errors import ClaimseekError
from claimseek.records import DEV, Claim
from claimseek.storage.jsonl import first_fault
from claimseek.storage.tables import TABLE_SUFFIXES, Row, column_name, read_table, table_suffix
from claimseek.text.language import language_code

_LONGEST_CLAIM = 20_000
_SOURCE_SEPARATOR = re.compile(r"\s*[\n|]\s*|;\s+|[,;\s]\s*(?=https?://)")
_OPTIONAL = ("language", "date", "context", "question", "sources", "passages", "split", "gold")
_SPLIT_SPELLINGS = {"training": "train", "validation": DEV, "valid": DEV, "val": DEV}


def read(settings: DatasetSettings) -> Dataset:
    """Read the file at `path`, or the one named `claims` in the folder at `path`."""
    return Dataset(read_claims(_find_file(settings), settings), settings.labels)


def read_claims(path: Path, settings: DatasetSettings, *, labelled: bool = True) -> list[Claim]:
    """A file's claims. Unless they are to be `labelled`, any labels are passed over."""
    columns = {field: column_name(name) for field, name in (settings.columns or {}).items()}
    rows = list(read_table(path, key=columns.get("claim", "claim")))
    for field, column in columns.items():
        if rows and not any(column in row.cells for row in rows):
            raise ClaimseekError(f"{settings.section}.columns.{field}: no row has a `{column}`")
    spellings = _spellings(settings) if labelled else None
    claims: dict[str, Claim] = {}
    rows = [_as_fields(row, columns) for row in rows]
    order = column_order(row.text("date") or "" for row in rows)
    for number, row in enumerate(rows, 1):
        claim = _claim(row, number, settings, spellings, order)
        if claims.setdefault(claim.id, claim) is not claim:
            raise row.error(f"an earlier claim has the id {claim.id!r} too")
    if not claims:
        raise ClaimseekError(f"{path} holds no claims")
    return list(claims.values())


def _find_file(settings: DatasetSettings) -> Path:
    if not settings.path.is_dir():
        return settings.path
    found = [
        path for path in settings.path.glob("claims.*") if table_suffix(path) in TABLE_SUFFIXES
    ]
    if len(found) != 1:
        raise ClaimseekError(
            f"{settings.section}.path: {settings.path} should hold one file named `claims`, "
            f"ending in one of {', '.join(TABLE_SUFFIXES)}, but holds {len(found)}"
        )
    return found[0]


def _spellings(settings: DatasetSettings) -> dict[str, str]:
    spellings = {str(spelt): name for spelt, name in (settings.label_spellings or {}).items()}
    if unknown := set(spellings.values()) - set(settings.labels.names):
        raise ClaimseekError(
            f"{settings.section}.label_spellings maps to {min(unknown)!r}, "
            f"which is none of {', '.join(settings.labels.names)}"
        )
    return spellings


def _as_fields(row: Row, columns: dict[Any, str]) -> Row:
    kept = {name: cell for name, cell in row.cells.items() if name not in columns}
    mapped = {field: row.cells[column] for field, column in columns.items() if column in row.cells}
    cells = (kept | mapped).items()
    return Row(
        row.place, {f: cell for f, cell in cells if f not in _OPTIONAL or cell not in MISSING}
    )


def _claim(
    row: Row,
    number: int,
    settings: DatasetSettings,
    spellings: dict[str, str] | None,
    order: Order | None,
) -> Claim:
    text = row.text("claim")
    if text is None:
        raise row.error("the claim is missing or empty")
    if len(text) > _LONGEST_CLAIM:
        raise row.error(
            f"the claim has {len(text):,} characters, and may have {_LONGEST_CLAIM:,}; "
            "check so long a text as a document"
        )
    name = row_id(row, number)
    label = None
    if spellings is not None and "label" in row.cells:
        remedy = f"; {settings.section}.label_spellings can map it"
        label = read_label(row, "label", settings.labels, spellings, remedy)
    language, date = row.text("language"), row.text("date")
    split = (row.text("split") or "").lower()
    try:
        return Claim(
            id=name,
            text=text,
            language=language_code(language) if language else None,
            date=parse_date(date, order) if date else None,
            context=row.text("context") or "",
            question=row.text("question"),
            sources=list_in(row, "sources", _SOURCE_SEPARATOR),
            passages=list_in(row, "passages"),
            label=label,
            split=_SPLIT_SPELLINGS.get(split, split) or None,
            gold=list_in(row, "gold"),
        )
    except ValidationError as error:
        raise row.error(first_fault(error)) from None
    except ClaimseekError as error:
        raise row.error(str(error)) from None
