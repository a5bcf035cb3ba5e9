"""Answers to slow or paid calls, shared by interrupted stages and by experiments."""

import json
import logging
import os
import sqlite3
import weakref
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from claimseek.blocks import in_blocks
from claimseek.errors import ClaimseekError, check_version
from claimseek.records import Failure, Problem, Record
from claimseek.storage.cache_folder import (
    LOCK_SECONDS,
    RECOMPUTABLE,
    cache_folder,
    can_write,
    evict,
)

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")

FORMAT_VERSION = 1

_SCHEMA = (
    "BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS answers"
    " (key TEXT PRIMARY KEY, crc32 INTEGER NOT NULL, value BLOB NOT NULL);"
    f"PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
)
_IN_MEMORY: ContextVar[dict[str, sqlite3.Connection] | None] = ContextVar("cache", default=None)

log = logging.getLogger(__name__)


class Codec(NamedTuple):
    """How an answer becomes bytes, and comes back."""

    encode: Callable[[Any], bytes]
    decode: Callable[[bytes], Any]


TEXT = Codec(str.encode, bytes.decode)


def as_json(kind: type[Record]) -> Codec:
    """The codec of a record."""
    return Codec(lambda record: record.model_dump_json().encode(), kind.model_validate_json)


def digest(*parts: object) -> str:
    """A hash of JSON values."""
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


@contextmanager
def using_cache(is_wanted: bool) -> Iterator[None]:
    """If the cache is not wanted, keep answers in memory until the block ends, and read none."""
    token = _IN_MEMORY.set(None if is_wanted else {})
    try:
        yield
    finally:
        _IN_MEMORY.reset(token)


def is_cache_wanted() -> bool:
    """Whether anything may be read from the cache, or left there."""
    return _IN_MEMORY.get() is None


def blockwise(
    compute: Callable[[list[Question]], Iterable[Answer]], size: int
) -> Callable[[list[Question]], Iterator[dict[Question, Answer]]]:
    """`compute` in the form that `Cache.get_or_compute` takes, saved every `size` answers."""
    return lambda questions: (
        dict(zip(block, compute(block), strict=True)) for block in in_blocks(questions, size)
    )


class Cache:
    """Bytes by question, in one SQLite file for each `kind` of answer.

    `conditions` holds everything besides the question that changes the answer.
    """

    def __init__(self, kind: str, **conditions: object) -> None:
        self._path = cache_folder() / f"{kind}.sqlite"
        self._conditions = digest(conditions)
        self._is_read_only = self._evicts = False
        with self._explained():
            if (in_memory := _IN_MEMORY.get()) is None:
                self._database = self._open()
                # Left to the garbage collector, connections would use up a long run's open files.
                weakref.finalize(self, self._database.close)
            else:
                self._database = in_memory[kind] = in_memory.get(kind) or _connect(":memory:")
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            check_version(self._path, version, FORMAT_VERSION)
            if version == 0:
                self._database.executescript(_SCHEMA)

    def get_or_compute(
        self,
        questions: Sequence[Question],
        compute: Callable[[list[Question]], Iterable[Mapping[Question, Answer]]],
        codec: Codec,
        key: Callable[[Question], str] = str,
    ) -> list[Answer]:
        """An answer for each question, in order.

        `compute` gets the distinct questions that have none yet. Each group of answers that it
        yields is stored at once, so that a killed run loses little. A failure is never stored.
        """
        stored = {question: self.get(key(question)) for question in dict.fromkeys(questions)}
        answers = {question: codec.decode(value) for question, value in stored.items() if value}
        missing = [question for question in stored if question not in answers]
        for done in compute(missing) if missing else ():
            sound = (q for q, answer in done.items() if not isinstance(answer, Failure | Problem))
            self.put({key(question): codec.encode(done[question]) for question in sound})
            answers.update(done)
        return [answers[question] for question in questions]

    def get(self, question: str) -> bytes | None:
        """The stored answer, unless it is missing or damaged."""
        with self._explained():
            row: tuple[int, bytes] | None = self._database.execute(
                "SELECT crc32, CAST(value AS BLOB) FROM answers WHERE key = ?",
                (digest(self._conditions, question),),
            ).fetchone()
        if row is None:
            return None
        checksum, value = row
        if zlib.crc32(value) != checksum:
            log.warning("An entry of %s is damaged, and is computed again.", self._path)
            return None
        return value

    def put(self, answers: Mapping[str, bytes]) -> None:
        """Store answers by their questions, all or none."""
        if self._is_read_only:
            return
        rows = [
            (digest(self._conditions, question), zlib.crc32(value), value)
            for question, value in answers.items()
        ]
        with self._explained():
            with self._database:
                self._database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)
            if self._evicts:
                evict()

    def _open(self) -> sqlite3.Connection:
        path = self._path
        if can_write(path.parent):
            if not path.exists():
                path.parent.mkdir(0o700, parents=True, exist_ok=True)
                path.touch(0o600)
            if os.access(path, os.W_OK):
                self._evicts = path.stem in RECOMPUTABLE
                return _connect(path)
        self._is_read_only = os.access(path, os.R_OK) and path.stat().st_size > 0
        return _connect(path if self._is_read_only else ":memory:")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise ClaimseekError(
                f"the cache {self._path} cannot be used ({error}); "
                "make room, move a damaged file away, or let CLAIMSEEK_CACHE name another folder"
            ) from error


def _connect(database: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(database, LOCK_SECONDS, check_same_thread=False)
