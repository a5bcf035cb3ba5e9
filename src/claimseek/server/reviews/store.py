"""All reviews, in one SQLite file. A change is on disk before the server answers."""

import datetime
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from claimseek.errors import ClaimseekError, check_version
from claimseek.records import Page
from claimseek.server.reviews.records import Review
from claimseek.server.reviews.stored_review import StoredReview

FORMAT_VERSION = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE reviews (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, updated TEXT NOT NULL,
    review TEXT NOT NULL, draft TEXT NOT NULL
);
CREATE TABLE sentences (
    review TEXT REFERENCES reviews ON DELETE CASCADE, key INTEGER, revision INTEGER NOT NULL,
    is_claim INTEGER NOT NULL, is_decided INTEGER NOT NULL, sentence TEXT NOT NULL,
    PRIMARY KEY (review, key)
);
CREATE TABLE uploads (
    review TEXT REFERENCES reviews ON DELETE CASCADE, name TEXT,
    upload TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (review, name)
);
CREATE TABLE quoted (
    review TEXT REFERENCES reviews ON DELETE CASCADE, text_sha256 TEXT,
    source TEXT NOT NULL, body_sha256 TEXT NOT NULL, page TEXT NOT NULL, pdf BLOB,
    PRIMARY KEY (review, text_sha256)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_LISTING = """
SELECT id, updated, reviews.review, total(is_claim), total(is_decided),
    total(json_extract(sentence, '$.is_waiting') AND NOT json_extract(sentence, '$.is_removed'))
FROM reviews LEFT JOIN sentences ON sentences.review = id GROUP BY id ORDER BY updated DESC
"""


class Store:
    """Only its owner can read the file, and what is deleted is overwritten."""

    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / "reviews.sqlite", Lock()
        with self._explained():
            folder.mkdir(0o700, parents=True, exist_ok=True)
            self.path.touch(0o600)
            self._database = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
            self._database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            check_version(self.path, version, FORMAT_VERSION)
            if version == 0:
                self._database.executescript(_SCHEMA)

    def close(self) -> None:
        """Nothing is left to save."""
        with self._lock:
            self._database.close()

    def listing(self) -> list[dict[str, Any]]:
        """Each review and its progress, the latest first."""
        with self._transaction():
            rows = self._database.execute(_LISTING).fetchall()
        return [
            {"id": name, "updated": updated}
            | dict(zip(("claims", "decided", "waiting"), map(int, counts), strict=True))
            | Review.model_validate_json(review).model_dump(include={"title", "sign_off"})
            for name, updated, review, *counts in rows
        ]

    @contextmanager
    def created(self, review: Review, draft: Page) -> Iterator[StoredReview]:
        """A new review, which exists only if the block ends well."""
        name = secrets.token_hex(6)
        with self._transaction():
            row = name, _now(), review.model_dump_json(), draft.model_dump_json()
            self._database.execute("INSERT INTO reviews VALUES (?, 0, ?, ?, ?)", row)
            yield StoredReview(self._database, name)

    @contextmanager
    def opened(self, name: str) -> Iterator[StoredReview]:
        """A review, which nobody else changes until the block ends."""
        with self._transaction():
            before = self._database.total_changes
            yield StoredReview(self._database, name)
            if self._database.total_changes != before:
                self._database.execute(
                    "UPDATE reviews SET revision = revision + 1, updated = ? WHERE id = ?",
                    (_now(), name),
                )

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock, self._explained(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise ClaimseekError(f"the reviews in {self.path} cannot be used ({error})") from error


def _now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
