"""Answers to slow or paid calls, shared by interrupted stages and by experiments."""

import json
import logging
import os
import sqlite3
import weakref
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from claimseek.errors import ClaimseekError, check_version

FORMAT_VERSION = 1
_LOCK_SECONDS = 120

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """`CLAIMSEEK_CACHE`, or the user's cache folder."""
    return Path(os.environ.get("CLAIMSEEK_CACHE") or user_cache_path("claimseek")).expanduser()


def digest(*parts: object) -> str:
    """A hash of JSON values."""
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class Cache:
    """Bytes by question, in one SQLite file for each `kind` of answer.

    `conditions` holds everything besides the question that changes the answer.
    """

    def __init__(self, kind: str, **conditions: object) -> None:
        self._path = cache_folder() / f"{kind}.sqlite"
        self._conditions = digest(conditions)
        with self._explained():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(
                self._path, timeout=_LOCK_SECONDS, check_same_thread=False
            )
            # Left to the garbage collector, a long run's connections would use up its open files.
            weakref.finalize(self, self._database.close)
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            check_version(self._path, version, FORMAT_VERSION)
            if version == 0:
                self._database.executescript(
                    "CREATE TABLE IF NOT EXISTS answers"
                    " (key TEXT PRIMARY KEY, crc32 INTEGER NOT NULL, value BLOB NOT NULL);"
                    f"PRAGMA user_version = {FORMAT_VERSION};"
                )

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
        rows = [
            (digest(self._conditions, question), zlib.crc32(value), value)
            for question, value in answers.items()
        ]
        with self._explained(), self._database:
            self._database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise ClaimseekError(
                f"the cache {self._path} cannot be used ({error}); "
                "make room, move a damaged file away, or let CLAIMSEEK_CACHE name another folder"
            ) from error
