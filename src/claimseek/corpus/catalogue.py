"""A folder's index on disk: one SQLite file, which every transaction leaves whole."""

import json
import sqlite3
import weakref
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from claimseek.corpus import hybrid, meanings
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.errors import ClaimseekError, check_version
from claimseek.records import Page, Problem, Record, Skipped, Span
from claimseek.storage.cache_folder import LOCK_SECONDS

FORMAT_VERSION = 1

# A page's key is never used again, so another process cannot take a new page for an old one.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS about (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS files (
    path TEXT PRIMARY KEY, stamp TEXT NOT NULL, reader TEXT NOT NULL, content TEXT NOT NULL,
    page INTEGER, problems TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS files_by_content ON files (content);
CREATE TABLE IF NOT EXISTS pages (key INTEGER PRIMARY KEY AUTOINCREMENT, page BLOB NOT NULL);
{hybrid.SCHEMA}
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Entry(NamedTuple):
    """A file as it was when it was read. Files of the same content share a page."""

    path: str
    stamp: str
    reader: str
    content: str
    page: int | None
    problems: str | None

    def problems_of(self, source: str) -> list[Problem]:
        """Why it has no page, or what its page lacks."""
        kinds = {"skipped": Skipped, "unread": Problem}
        listed = json.loads(self.problems or "[]")
        return [kinds[kind](source=source, reason=reason) for kind, reason in listed]


def problems_column(problems: Sequence[Problem]) -> str | None:
    """Problems as an entry holds them, without the name of their file, which may move."""
    listed = [("skipped" if isinstance(p, Skipped) else "unread", p.reason) for p in problems]
    return json.dumps(listed) if listed else None


class SplitPage(Record):
    """A page under the name that its file had first, and its sentences."""

    page: Page
    sentences: list[Span]


class Catalogue:
    """The files, their pages, and the tables that are searched. Use it within `explained`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.explained():
            if not path.exists():
                path.touch(0o600)
            self.database = sqlite3.connect(path, LOCK_SECONDS, check_same_thread=False)
            weakref.finalize(self, self.database.close)
            (version,) = self.database.execute("PRAGMA user_version").fetchone()
            check_version(path, version, FORMAT_VERSION)
            if version == 0:
                self.database.executescript(_SCHEMA)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Name the file if it is damaged, or the disk is full."""
        try:
            yield
        except (sqlite3.Error, zlib.error) as error:
            raise ClaimseekError(
                f"the index {self.path} cannot be used ({error}); make room, or move a damaged "
                "file away, and it is built anew"
            ) from error

    def about(self, name: str) -> list[str]:
        """What is noted of the whole: its `folder`, and the patterns to `exclude`."""
        with self.explained():
            row = self.database.execute("SELECT value FROM about WHERE name = ?", [name]).fetchone()
        return list(json.loads(row[0])) if row else []

    def note(self, name: str, values: Sequence[str]) -> None:
        """Set what `about` gives."""
        with self.explained(), self.database:
            self.database.execute("REPLACE INTO about VALUES (?, ?)", [name, json.dumps(values)])

    def state(self) -> int:
        """It changes when another process has written."""
        return int(self.database.execute("PRAGMA data_version").fetchone()[0])

    def entries(self) -> dict[str, Entry]:
        """All, by path and in its order."""
        rows = self.database.execute("SELECT * FROM files ORDER BY path")
        return {row[0]: Entry._make(row) for row in rows}

    def with_content(self, content: str) -> list[Entry]:
        """A file's earlier places, and its duplicates."""
        rows = self.database.execute("SELECT * FROM files WHERE content = ?", [content])
        return list(map(Entry._make, rows))

    def text(self, key: int) -> SplitPage | None:
        """A page, unless it has been removed."""
        row = self.database.execute("SELECT page FROM pages WHERE key = ?", [key]).fetchone()
        return SplitPage.model_validate_json(zlib.decompress(row[0])) if row else None

    def page(self, key: int) -> EmbeddedPage | None:
        """The same with its sentences' vectors."""
        # In this order, a page that another process removes meanwhile is missing as a whole.
        vectors, stored = meanings.vectors_of(self.database, key), self.text(key)
        return EmbeddedPage(stored.page, stored.sentences, vectors) if stored else None

    def add_page(self, embedded: EmbeddedPage) -> int:
        """Store and index a page, and give its key."""
        page, sentences, vectors = embedded
        stored = SplitPage(page=page, sentences=sentences).model_dump_json(exclude_defaults=True)
        insert = "INSERT INTO pages (page) VALUES (?)"
        key = self.database.execute(insert, [zlib.compress(stored.encode())]).lastrowid or 0
        hybrid.add(self.database, key, [span.of(page.text) for span in sentences], vectors)
        return key

    def enter(self, entry: Entry) -> None:
        """Add a file, or replace it."""
        self.database.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", entry)

    def forget_stamp(self, path: str) -> None:
        """Have the next update look at a file's content."""
        with self.database:
            self.database.execute("UPDATE files SET stamp = '' WHERE path = ?", [path])

    def remove(self, paths: Iterable[str]) -> None:
        """Forget files, and every page that no file has any more."""
        with self.database:
            self.database.executemany("DELETE FROM files WHERE path = ?", zip(paths))
            unused = self.database.execute("SELECT key FROM signs EXCEPT SELECT page FROM files")
            for (key,) in unused.fetchall():
                self.database.execute("DELETE FROM pages WHERE key = ?", [key])
                hybrid.remove(self.database, key)
