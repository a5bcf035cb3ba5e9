"""Search by meaning. FAISS compares the vectors' signs, and the nearest are then scored exactly.

The signs are a thirty-second of the vectors, and need no training, so no change rebuilds them.
"""

import json
import sqlite3
from collections.abc import Container, Iterable
from functools import cached_property

import faiss
import numpy as np
from numpy.typing import NDArray

from claimseek.corpus.rows import KEY_STEP, Found, row_id, rows_of
from claimseek.storage.vectors import Vectors

SCHEMA = """
CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS signs (
    key INTEGER PRIMARY KEY, size INTEGER NOT NULL, bits BLOB NOT NULL
);
"""


class MeaningIndex:
    """Sentences, ranked by cosine. Only the texts of `keys` are found."""

    def __init__(self, database: sqlite3.Connection, keys: Container[int]) -> None:
        self._database, self._keys = database, keys

    def search(self, query: Vectors, count: int, texts: int) -> list[Found]:
        """The nearest sentences, best first. The search is exact if `count` takes in all."""
        rows = _rows(self._database, self._nearest(_bits(query[None]), count, texts))
        if not rows:
            return []
        cosines = _matrix(vector for _, vector in rows) @ query
        found = (Found.at(row, float(score)) for (row, _), score in zip(rows, cosines, strict=True))
        return sorted(found, key=lambda each: -each.score)

    def _nearest(self, query: NDArray[np.uint8], count: int, texts: int) -> list[int]:
        """`count` ids, and as many again from other texts until they come from enough `texts`."""
        ids, bits = self._signs
        found: list[int] = []
        while len(ids) > count:
            _, (nearest,) = faiss.knn_hamming(query, bits, count)
            found += ids[nearest].tolist()
            keys = {row // KEY_STEP for row in found}
            if len(keys) >= texts:
                return found
            is_new = ~np.isin(ids // KEY_STEP, list(keys))
            ids, bits = ids[is_new], bits[is_new]
        return [*found, *ids.tolist()]

    @cached_property
    def _signs(self) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        """Each sentence's id, and its bits."""
        rows = [
            row for row in self._database.execute("SELECT * FROM signs") if row[0] in self._keys
        ]
        keys, sizes = (np.array([row[at] for row in rows], np.int64) for at in (0, 1))
        ids = np.repeat(keys * KEY_STEP - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())
        bits = np.frombuffer(b"".join([row[2] for row in rows]), np.uint8)
        return ids, bits.reshape(max(len(ids), 1), -1)


def add(database: sqlite3.Connection, key: int, vectors: Vectors) -> None:
    """Index a text by its sentences' unit vectors."""
    rows = ((row_id(key, at), own.tobytes()) for at, own in enumerate(vectors.astype("<f2")))
    database.executemany("INSERT INTO vectors VALUES (?, ?)", rows)
    signs = key, len(vectors), _bits(vectors).tobytes()
    database.execute("INSERT INTO signs VALUES (?, ?, ?)", signs)


def remove(database: sqlite3.Connection, key: int) -> None:
    """Forget a text."""
    database.execute("DELETE FROM vectors WHERE id BETWEEN ? AND ?", rows_of(key))
    database.execute("DELETE FROM signs WHERE key = ?", [key])


def vectors_of(database: sqlite3.Connection, key: int) -> Vectors:
    """Those of a text's sentences, in order. There are none if it has been removed."""
    rows = database.execute("SELECT vector FROM vectors WHERE id BETWEEN ? AND ?", rows_of(key))
    return _matrix(vector for (vector,) in rows)


def vectors_at(database: sqlite3.Connection, key: int, numbers: Iterable[int]) -> Vectors:
    """Those of some of its sentences, in order."""
    return _matrix(vector for _, vector in _rows(database, [row_id(key, n) for n in numbers]))


def _rows(database: sqlite3.Connection, ids: list[int]) -> list[tuple[int, bytes]]:
    return database.execute(
        "SELECT id, vector FROM vectors WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id",
        [json.dumps(ids)],
    ).fetchall()


def _bits(vectors: Vectors) -> NDArray[np.uint8]:
    return np.packbits(vectors > 0, axis=1)


def _matrix(vectors: Iterable[bytes]) -> Vectors:
    rows = list(vectors)
    halves = np.frombuffer(b"".join(rows), "<f2")
    return halves.reshape(len(rows), -1 if rows else 0).astype(np.float32)
