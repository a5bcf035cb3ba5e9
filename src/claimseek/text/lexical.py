"""Matching by words, in any script."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

from claimseek.text.words import UNSPACED

_RUN = regex.compile(rf"(?V1)([[{UNSPACED}]&&\w]+)|[\w--[_{UNSPACED}]]+")
_ACCENTS = regex.compile(r"[\u0300-\u036f\u064b-\u0652]")


def terms(text: str) -> list[str]:
    """Words without case or accents. Scripts without spaces give overlapping character pairs."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    found: list[str] = []
    for match in _RUN.finditer(unicodedata.normalize("NFC", plain)):
        run = match[0]
        if match[1]:
            found.extend(run[at : at + 2] for at in range(max(len(run) - 1, 1)))
        else:
            found.append(run)
    return found


class Bm25:
    """Scores a fixed list of texts against queries."""

    def __init__(self, texts: Sequence[str]) -> None:
        import bm25s

        self._size = len(texts)
        self._vocabulary: dict[str, int] = {}
        documents = [
            [self._vocabulary.setdefault(term, len(self._vocabulary)) for term in terms(text)]
            for text in texts
        ]
        self._index = bm25s.BM25()
        if self._vocabulary:
            self._index.index((documents, dict(self._vocabulary)), show_progress=False)

    def scores(self, query: Sequence[str]) -> NDArray[np.float32]:
        """Each text's score for the query's terms, which is zero if it has none of them."""
        known = [self._vocabulary[term] for term in query if term in self._vocabulary]
        if not known:
            return np.zeros(self._size, dtype=np.float32)
        return np.asarray(self._index.get_scores_from_ids(known), dtype=np.float32)
