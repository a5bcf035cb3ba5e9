"""The records of a JSON Lines file by key, read when they are asked for."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from claimseek.records import Page
from claimseek.storage.jsonl import R, parse_record

# About the pages of one claim's candidates.
_RECORDS_KEPT = 64


class RecordFile(Mapping[str, R]):
    """Holds only each record's place in memory."""

    def __init__(self, path: Path, kind: type[R], key: Callable[[R], str]) -> None:
        self._path, self._kind = path, kind
        self._offsets: dict[str, int] = {}
        self._recent = lru_cache(_RECORDS_KEPT)(self._read)
        offset = 0
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                self._offsets[key(parse_record(line, kind, f"{path}, line {number}"))] = offset
                offset += len(line)

    def __getitem__(self, key: str) -> R:
        return self._recent(self._offsets[key])

    def __contains__(self, key: object) -> bool:
        return key in self._offsets

    def __iter__(self) -> Iterator[str]:
        return iter(self._offsets)

    def __len__(self) -> int:
        return len(self._offsets)

    def _read(self, offset: int) -> R:
        with self._path.open("rb") as file:
            file.seek(offset)
            return parse_record(file.readline(), self._kind, str(self._path))


def pages_by_id(path: Path) -> RecordFile[Page]:
    """A file of pages."""
    return RecordFile(path, Page, lambda page: page.id)
