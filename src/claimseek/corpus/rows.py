"""How an index numbers sentences: a text's key, and then the sentence's number within it."""

from typing import NamedTuple, Self

KEY_STEP = 2**32


class Found(NamedTuple):
    """A sentence, or the passage that starts with it, and how well it matches."""

    key: int
    number: int
    score: float

    @classmethod
    def at(cls, row: int, score: float) -> Self:
        """That with the id `row`."""
        return cls(row // KEY_STEP, row % KEY_STEP, score)


def row_id(key: int, number: int) -> int:
    """A text's rows lie together, so that they are read and deleted as a range."""
    return key * KEY_STEP + number


def rows_of(key: int) -> tuple[int, int]:
    """The least and the greatest id that a text's sentences can have."""
    return row_id(key, 0), row_id(key + 1, 0) - 1
