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

_DEPTH = 1000
# A long table may match in every row, and has to leave room for other texts.
_PLACES_A_TEXT = 20
# The text before a claim decides among pages that match alike, as for "It opened in May".
_WEIGHT_OF_THE_CONTEXT = 0.3


class Match(NamedTuple):
    """A text, with its best passages by words and its best sentences by meaning."""

    key: int
    by_words: float
    """Its best BM25 score, raised if it has the context's words too, or zero."""
    passages: Sequence[Found]
    sentences: Sequence[Found]


class HybridSearch:
    """Finds those texts of a database whose keys are among `keys`."""

    def __init__(self, database: sqlite3.Connection, keys: Container[int]) -> None:
        self._words = words.WordIndex(database, keys)
        self._meanings = meanings.MeaningIndex(database, keys)

    def search(self, text: str, query: Vectors, context: str = "", depth: int = 0) -> list[Match]:
        """The two rankings in turns. They are not summed: across languages only one counts."""
        depth = max(depth, _DEPTH)
        sentences = _by_text(self._meanings.search(query, depth, depth // _PLACES_A_TEXT), depth)
        passages = _by_text(self._words.search(text), depth)
        scores = defaultdict(float, {key: own[0].score for key, own in passages.items()})
        for key, own in _by_text(self._words.search(context), depth).items():
            if key in scores:
                scores[key] += _WEIGHT_OF_THE_CONTEXT * own[0].score
        by_words = sorted(scores, key=scores.__getitem__, reverse=True)
        in_turns = chain.from_iterable(zip_longest(sentences, by_words))
        keys = (key for key in dict.fromkeys(in_turns) if key is not None)
        return [Match(key, scores[key], passages[key], sentences[key]) for key in keys]

    def numbers(self, match: Match, places: int = _PLACES_A_TEXT) -> list[int]:
        """Those of the sentences in a text's best few places by each ranking, in order."""
        by_words = (n for each in match.passages[:places] for n in self._words.sentences(each))
        return sorted({*by_words, *(each.number for each in match.sentences[:places])})


def add(database: sqlite3.Connection, key: int, sentences: Sequence[str], vectors: Vectors) -> None:
    """Index a text under a key of its own."""
    words.add(database, key, sentences)
    meanings.add(database, key, vectors)


def remove(database: sqlite3.Connection, key: int) -> None:
    """Forget a text."""
    words.remove(database, key)
    meanings.remove(database, key)


def _by_text(ranking: Iterable[Found], places: int) -> dict[int, list[Found]]:
    texts: dict[int, list[Found]] = defaultdict(list)
    for found in ranking:
        if len(texts[found.key]) < _PLACES_A_TEXT:
            texts[found.key].append(found)
            if not (places := places - 1):
                break
    return texts
