"""Cutting a stream into blocks, so that memory holds one at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from claimseek.records import Claim, Page

T = TypeVar("T")
HasText = TypeVar("HasText", Claim, Page)

# Many texts go to a model together, which then finds sentences of like length to batch.
_CHARACTERS_PER_BLOCK = 200_000


def in_blocks(
    items: Iterable[T], size: int, weight: Callable[[T], int] = lambda _: 1
) -> Iterator[list[T]]:
    """The items in order. A block ends with the item that brings its weight to `size`."""
    block: list[T] = []
    filled = 0
    for item in items:
        block.append(item)
        filled += weight(item)
        if filled >= size:
            yield block
            block, filled = [], 0
    if block:
        yield block


def text_blocks(records: Iterable[HasText]) -> Iterator[list[HasText]]:
    """The claims or pages that are embedded or translated together."""
    return in_blocks(records, _CHARACTERS_PER_BLOCK, lambda record: len(record.text))
