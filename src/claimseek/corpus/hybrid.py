"""Search by words and by meaning at once, in an SQLite database: for a library, and for a pool."""

import sqlite3
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from claimseek.corpus import meanings, words
from claimseek.corpus.rows import Found
from claimseek.storage.vectors import Vectors

SCHEMA = words.SCHEMA + meanings.SCHEMA

# So many passages and sentences leave room for other texts beside a long one that has many.
_DEPTH = 1000
_PLACES_A_TEXT = 20


class Match(NamedTuple):
    """A text, with its best passages by words and its best sentences by meaning."""

    key: int
    passages: Sequence[Found]
    sentences: Sequence[Found]

    @property
    def by_words(self) -> float:
        """Its best BM25 score, or zero."""
        return self.passages[0].score if self.passages else 0

    @property
    def by_meaning(self) -> float:
        """Its best cosine, or zero."""
        return self.sentences[0].score if self.sentences else 0


class HybridSearch:
    """Finds those texts of a database whose keys are among `keys`."""

    def __init__(self, database: sqlite3.Connection, keys: Container[int]) -> None:
        self._words = words.WordIndex(database, keys)
        self._meanings = meanings.MeaningIndex(database, keys)

    def search(self, text: str, query: Vectors, depth: int = 0) -> list[Match]:
        """The two rankings in turns. They are not summed: across languages only one counts."""
        passages = _by_text(self._words.search(text, max(depth, _DEPTH)))
        sentences = _by_text(self._meanings.search(query, max(depth, _DEPTH)))
        in_turns = dict.fromkeys(chain.from_iterable(zip_longest(sentences, passages)))
        return [Match(key, passages[key], sentences[key]) for key in in_turns if key is not None]

    def numbers(self, match: Match) -> list[int]:
        """Those of the sentences by which a text was found, in order."""
        by_words = (number for each in match.passages for number in self._words.sentences(each))
        return sorted({*by_words, *(each.number for each in match.sentences)})


def add(database: sqlite3.Connection, key: int, sentences: Sequence[str], vectors: Vectors) -> None:
    """Index a text under a key of its own."""
    words.add(database, key, sentences)
    meanings.add(database, key, vectors)


def remove(database: sqlite3.Connection, key: int) -> None:
    """Forget a text."""
    words.remove(database, key)
    meanings.remove(database, key)


def _by_text(ranking: Iterable[Found]) -> dict[int, list[Found]]:
    texts: dict[int, list[Found]] = defaultdict(list)
    for found in ranking:
        if len(texts[found.key]) < _PLACES_A_TEXT:
            texts[found.key].append(found)
    return texts
