"""The detector that ships: it weighs a sentence's likeness to each of its labelled examples.

It reads the embedder's sentence vectors, which the search for evidence needs anyway.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import regex
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from claimseek.blocks import in_blocks
from claimseek.claims.posts import is_post, prose_of
from claimseek.config.settings import WEIGHTS, Share
from claimseek.models.embedder import Embedder
from claimseek.records import Record
from claimseek.storage.jsonl import read_record, write_json
from claimseek.storage.vectors import Vectors
from claimseek.text.lexical import terms

DEFAULT_DETECTOR = WEIGHTS / "detector"

_CARD, _EXAMPLES = "detector.json", "examples.safetensors"
# A sentence's vector hardly shows these, and they mean the same in most languages.
_MARKS = {
    "a digit": r"\d",
    "a closing colon": r"[:：]$",
    "a label": r"[:：].",
    "a question": r"[?？؟]\W*$",
    "an exclamation": r"[!！]\W*$",
    "a quotation": r'["“„«「]',
    "a name": r"\w,? \p{Lu}\p{Ll}",
    "an address": r"@\w+\.|www\.|://",
    "a full stop": r"[.。।]\W*$",
}
_PATTERNS = [regex.compile(pattern) for pattern in _MARKS.values()]
_MARK_WEIGHT, _LENGTH_WEIGHT = 0.5, 0.25
_INT8_STEPS = 127
_SENTENCES_PER_BLOCK = 1024


class DetectorCard(Record):
    """The embedder that it was fitted on, that one's window, and the probabilities that pass."""

    embedder: str
    max_tokens: int
    threshold: Share
    post_threshold: Share


class DefaultDetector(NamedTuple):
    """A kernel regression for prose, and one for posts. What is like no example gets even odds."""

    card: DetectorCard
    examples: NDArray[np.int8]
    weights: NDArray[np.float32]
    """A row for each example, with a column for prose and one for posts."""

    @classmethod
    def read(cls, folder: Path = DEFAULT_DETECTOR) -> Self:
        """What `write` stored."""
        arrays = load_file(folder / _EXAMPLES)
        return cls(read_record(folder / _CARD, DetectorCard), arrays["examples"], arrays["weights"])

    def write(self, folder: Path) -> None:
        """Store it as JSON and safetensors."""
        write_json(folder / _CARD, self.card)
        save_file({"examples": self.examples, "weights": self.weights}, folder / _EXAMPLES)

    def probabilities(self, texts: Sequence[str], embedder: Embedder) -> list[float]:
        """The chance that each text can be checked."""
        found: list[float] = []
        for block in in_blocks(texts, _SENTENCES_PER_BLOCK):
            rows = features(block, embedder)
            for_prose = likeness(rows, self.examples) @ self.weights[:, 0]
            for_posts = likeness(meaning(rows), meaning(self.examples)) @ self.weights[:, 1]
            log_odds = np.where(list(map(is_post, block)), for_posts, for_prose)
            found += (1 / (1 + np.exp(-log_odds))).tolist()
        return found

    def threshold(self, text: str) -> float:
        """Nearly every post would reach that of prose."""
        return self.card.post_threshold if is_post(text) else self.card.threshold


def as_read(text: str) -> str:
    """A post's links and tags would outweigh its words."""
    return prose_of(text) if is_post(text) else text


def features(texts: Sequence[str], embedder: Embedder) -> NDArray[np.int8]:
    """Each text's vector, marks and length, in int8 so that the examples take little room."""
    texts = list(map(as_read, texts))
    marks = np.array([[bool(each.search(text)) for each in _PATTERNS] for text in texts])
    lengths = np.log1p([[len(terms(text))] for text in texts])
    joined = np.hstack([embedder.queries(texts), _MARK_WEIGHT * marks, _LENGTH_WEIGHT * lengths])
    return np.asarray(np.rint(joined.clip(-1, 1) * _INT8_STEPS), dtype=np.int8)


def meaning(rows: NDArray[np.int8]) -> NDArray[np.int8]:
    """The vectors alone. In a post, marks and length say more about its author than its content."""
    return rows[:, : -len(_MARKS) - 1]


def likeness(rows: NDArray[np.int8], columns: NDArray[np.int8]) -> Vectors:
    """A Gaussian kernel: 1 for equal features, and towards 0 for distant ones."""
    left, right = (each.astype(np.float32) / _INT8_STEPS for each in (rows, columns))
    squares = (left**2).sum(axis=1)[:, None] + (right**2).sum(axis=1)
    return np.asarray(np.exp(2 * left @ right.T - squares), dtype=np.float32)
