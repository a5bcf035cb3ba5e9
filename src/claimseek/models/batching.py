"""Batches of equal token count, in which each distinct input occurs once."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from claimseek.progress import progress

Item = TypeVar("Item", bound=Hashable)
Output = TypeVar("Output")


def token_batches(lengths: Sequence[int], max_tokens: int) -> Iterator[list[int]]:
    """Positions of inputs of like length, whose padded size is at most `max_tokens`.

    The longest come first, so that a lack of memory shows at once.
    """
    order = sorted(range(len(lengths)), key=lambda position: -lengths[position])
    start = 0
    while start < len(order):
        size = max(1, max_tokens // max(1, lengths[order[start]]))
        yield order[start : start + size]
        start += size


def map_batches(
    compute: Callable[[list[Item]], Iterable[Output]],
    items: Sequence[Item],
    length: Callable[[Item], int],
    max_tokens: int,
    title: str,
) -> list[Output]:
    """Each item's output, in the items' order."""
    distinct = list(dict.fromkeys(items))
    lengths = [length(item) for item in distinct]
    outputs: dict[Item, Output] = {}
    with progress(None, title, "tokens", sum(lengths)) as bar:
        for positions in token_batches(lengths, max_tokens):
            batch = [distinct[position] for position in positions]
            outputs.update(zip(batch, compute(batch), strict=True))
            bar.update(sum(lengths[position] for position in positions))
    return [outputs[item] for item in items]
