"""Cutting a stream into blocks, so that memory holds one at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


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
