"""Search by words, with SQLite's FTS5."""

import sqlite3
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate

from claimseek.blocks import in_blocks
from claimseek.corpus.rows import Found, row_id, rows_of
from claimseek.text.numerals import terms_with_plain_numbers

SCHEMA = """
CREATE VIRTUAL TABLE IF NOT EXISTS passages USING fts5(stems, size UNINDEXED, tokenize=ascii);
CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab(passages, row);
"""

# A claim often draws on several sentences, and a whole report has nearly every word.
_PASSAGE_WORDS = 150
# Cutting words short stands in for a stemmer in every language.
_STEM_CHARACTERS = 6
# Common words decide little, and would make a search take longer as the index grows.
_MOST_POSTINGS = 10_000


class WordIndex:
    """Passages of consecutive sentences, ranked by BM25. Only the texts of `keys` are found."""

    def __init__(self, database: sqlite3.Connection, keys: Container[int]) -> None:
        self._database, self._keys = database, keys

    def search(self, query: str) -> Iterator[Found]:
        """The passages that match, best first."""
        if not (stems := self._telling_stems(query)):
            return
        rows = self._database.execute(
            "SELECT rowid, -bm25(passages) FROM passages WHERE passages MATCH ? ORDER BY 2 DESC, 1",
            [" OR ".join(f'"{stem}"' for stem in stems)],
        ).fetchall()
        found = (Found.at(row, score) for row, score in rows)
        yield from (each for each in found if each.key in self._keys)

    def sentences(self, passage: Found) -> range:
        """The numbers of the sentences that a passage has."""
        row = self._database.execute(
            "SELECT size FROM passages WHERE rowid = ?", [row_id(passage.key, passage.number)]
        ).fetchone()
        return range(passage.number, passage.number + (row[0] if row else 0))

    def _telling_stems(self, query: str) -> list[str]:
        lookup = "SELECT doc, term FROM vocabulary WHERE term = ?"
        known = sorted(
            row for stem in set(_stems(query)) for row in self._database.execute(lookup, [stem])
        )
        postings = accumulate(passages for passages, _ in known)
        affordable = sum(total <= _MOST_POSTINGS for total in postings)
        return [stem for _, stem in known[: max(affordable, 1)]]


def add(database: sqlite3.Connection, key: int, sentences: Sequence[str]) -> None:
    """Index a text."""
    first = 0
    for passage in in_blocks(map(_stems, sentences), _PASSAGE_WORDS, len):
        database.execute(
            "INSERT INTO passages (rowid, stems, size) VALUES (?, ?, ?)",
            [row_id(key, first), " ".join(stem for own in passage for stem in own), len(passage)],
        )
        first += len(passage)


def remove(database: sqlite3.Connection, key: int) -> None:
    """Forget a text."""
    database.execute("DELETE FROM passages WHERE rowid BETWEEN ? AND ?", rows_of(key))


def _stems(text: str) -> list[str]:
    """A number or an identifier stays whole."""
    found = terms_with_plain_numbers(text)
    return [term[:_STEM_CHARACTERS] if term.isalpha() else term for term in found]
