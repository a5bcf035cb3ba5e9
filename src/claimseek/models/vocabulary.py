"""A tokenizer's vocabulary, of which only the pieces that occur in the texts are read.

A multilingual Unigram model takes over a second and 300 MB to build. It cuts each word alone, and
only into pieces that the word holds, so a model of just those pieces gives the same tokens.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Encoding, Tokenizer
from tokenizers.models import Unigram

_WHOLE, _BY_WORDS = "tokenizer.json", "by_words.json"
_ARRAYS = "pieces", "scores", "ids", "essential_rows"
# The unit of work is what one piece adds to the building of a model.
_WORK_PER_CHARACTER, _WORK_PER_NEW_CHARACTER = 0.1, 2


class Splitter(NamedTuple):
    """A tokenizer for certain texts. One that has only some pieces numbers them in its own way."""

    backend: Tokenizer
    true_ids: Sequence[int] = ()

    def ids(self, encoding: Encoding) -> tuple[int, ...]:
        """What the model is given."""
        if not self.true_ids:
            return tuple(encoding.ids)
        tokens = zip(encoding.ids, encoding.special_tokens_mask, strict=True)
        return tuple(own if is_added else self.true_ids[own] for own, is_added in tokens)


class Vocabulary:
    """Once reading it in parts has taken as long as reading it whole would, it is read whole."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._work_left = 0.0
        if (folder / _BY_WORDS).is_file():
            self._by_words = _read(folder / _BY_WORDS)
            arrays = (np.load(folder / f"{name}.npy", mmap_mode="r") for name in _ARRAYS)
            self._pieces, self._scores, self._ids, essential = arrays
            self._work_left = len(self._pieces)
            self._part = frozenset[str](), essential.tolist(), self._of_rows(essential.tolist())

    @cached_property
    def whole(self) -> Splitter:
        """A splitter for any text."""
        return Splitter(_read(self._folder / _WHOLE))

    def splitter(self, *texts: str) -> Splitter:
        """One that knows all pieces of these texts. It never changes, so threads can share it."""
        if not self._affords(_WORK_PER_CHARACTER * sum(map(len, texts))):
            return self.whole
        known, rows, splitter = self._part
        words = (self._by_words.encode(text, add_special_tokens=False).tokens for text in texts)
        if new := set[str]().union(*words) - known:
            if not self._affords(_WORK_PER_NEW_CHARACTER * sum(map(len, new)) + len(rows)):
                return self.whole
            rows = list(dict.fromkeys([*rows, *self._rows_within(new)]))
            splitter = self._of_rows(rows)
            self._part = known | new, rows, splitter
        return splitter

    def _affords(self, work: float) -> bool:
        self._work_left -= work
        return self._work_left > 0

    def _rows_within(self, words: Iterable[str]) -> list[int]:
        longest = self._pieces.itemsize // np.dtype("U1").itemsize
        stretches = {
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + longest, len(word)) + 1)
        }
        wanted = np.array(list(stretches), self._pieces.dtype)
        rows = self._pieces.searchsorted(wanted).clip(max=len(self._pieces) - 1)
        return list(rows[self._pieces[rows] == wanted].tolist())

    def _of_rows(self, rows: list[int]) -> Splitter:
        pieces = zip(self._pieces[rows].tolist(), self._scores[rows].tolist(), strict=True)
        return Splitter(_like(self._by_words, list(pieces)), self._ids[rows].tolist())


def write_vocabulary(tokenizer: Tokenizer, folder: Path) -> None:
    """Save a tokenizer and, if it can be read in parts, its pieces in sorted arrays."""
    tokenizer.save(str(folder / _WHOLE), pretty=False)
    # Reading JSON rounds a score's last digit, and that can decide between two equal cuts.
    saved = _read(folder / _WHOLE)
    if not isinstance(saved.model, Unigram):
        return
    model = json.loads(saved.to_str())["model"]
    spelt, listed_scores = zip(*model["vocab"], strict=True)
    (pieces, ids), scores = np.unique(spelt, return_index=True), np.array(listed_scores)
    # The array would merge pieces that occur twice, and cut a closing NUL off.
    is_intact = len(pieces) == len(spelt) and not any(piece.endswith("\0") for piece in spelt)
    adds_words = not all(token.special for token in saved.get_added_tokens_decoder().values())
    if not is_intact or adds_words or model["byte_fallback"] or model["unk_id"] is None:
        return
    # The unknown piece comes first, and the lowest score sets that of an unknown character.
    essential = ids.argsort()[list(dict.fromkeys([model["unk_id"], scores.argmin()]))]
    for name, array in zip(_ARRAYS, (pieces, scores[ids], ids, essential), strict=True):
        np.save(folder / f"{name}.npy", array)
    # Without any piece, each word is one unknown token.
    _like(saved, [("", 0)]).save(str(folder / _BY_WORDS), pretty=False)


def _like(tokenizer: Tokenizer, pieces: list[tuple[str, float]]) -> Tokenizer:
    other = Tokenizer(Unigram(pieces, 0, False))
    other.normalizer, other.pre_tokenizer = tokenizer.normalizer, tokenizer.pre_tokenizer
    other.post_processor = tokenizer.post_processor
    return other


def _read(path: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer
