"""Records as JSON and JSON Lines."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Protocol, TypeVar

from pydantic import ValidationError

from claimseek.errors import ClaimseekError, check_version
from claimseek.records import Claim, Record
from claimseek.storage.atomic import atomic_file, write_text

R = TypeVar("R", bound=Record)


def write_records(path: Path, records: Iterable[Record]) -> None:
    """Stream records into a JSON Lines file."""
    with atomic_file(path) as file:
        for record in records:
            file.write(record_line(record))


def record_line(record: Record) -> bytes:
    """A line of a JSON Lines file."""
    return record.model_dump_json().encode() + b"\n"


def read_records(path: Path, kind: type[R]) -> Iterator[R]:
    """Stream the records of a JSON Lines file."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            yield parse_record(line, kind, f"{path}, line {number}")


class _AboutAClaim(Protocol):
    @property
    def claim_id(self) -> str: ...


About = TypeVar("About", bound=_AboutAClaim)


def beside_claims(
    claims: Iterable[Claim], records: Iterable[About]
) -> Iterator[tuple[Claim, About]]:
    """Join two streams, which must be about the same claims in the same order."""
    for claim, record in zip_longest(claims, records):
        if claim is None or record is None or claim.id != record.claim_id:
            raise ClaimseekError("an earlier stage's output is about other claims: run `dvc repro`")
        yield claim, record


def write_json(path: Path, content: Record | Mapping[str, object]) -> None:
    """Write one indented JSON object. NaN and infinity are errors, as JSON has neither."""
    plain = content.model_dump(mode="json") if isinstance(content, Record) else content
    write_text(path, json.dumps(plain, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def read_record(path: Path, kind: type[R]) -> R:
    """Read a file that holds one record."""
    return parse_record(path.read_bytes(), kind, str(path))


def read_manifest(path: Path, kind: type[R]) -> R:
    """Read a record that has a format `version`, refusing one newer than `kind` describes."""
    if not path.is_file():
        raise ClaimseekError(f"{path.parent} was not written by claimseek: it has no {path.name}")
    try:
        stored = int(json.loads(path.read_bytes())["version"])
    except (ValueError, KeyError, TypeError):
        raise ClaimseekError(f"{path} is damaged: it states no format version") from None
    check_version(path, stored, kind.model_fields["version"].default)
    return read_record(path, kind)


def first_fault(error: ValidationError) -> str:
    """One line on why a record is invalid."""
    fault = error.errors()[0]
    field = ".".join(map(str, fault["loc"]))
    reason = fault["msg"].removeprefix("Value error, ")
    return f"{field}: {reason}" if field else reason


def parse_record(data: bytes, kind: type[R], place: str) -> R:
    """A record from JSON. An error names the `place` that it came from."""
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        raise ClaimseekError(f"{place} is no {kind.__name__}: {first_fault(error)}") from None
