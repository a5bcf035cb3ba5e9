"""Batches of equal token count, in which each distinct input occurs once."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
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


def batch_outputs(
    compute: Callable[[list[Item]], Iterable[Output]],
    items: Sequence[Item],
    length: Callable[[Item], int],
    max_tokens: int,
    title: str,
    threads: int = 1,
) -> Iterator[dict[Item, Output]]:
    """The outputs by item, a batch at a time. Each of the `threads` takes batches of its own."""
    distinct = list(dict.fromkeys(items))
    lengths = [length(item) for item in distinct]
    batches = [[distinct[at] for at in own] for own in token_batches(lengths, max_tokens)]
    with progress(None, title, "tokens", sum(lengths)) as bar, ThreadPoolExecutor(threads) as pool:
        computed = pool.map(compute, batches) if threads > 1 else map(compute, batches)
        for batch, own in zip(batches, computed, strict=True):
            yield dict(zip(batch, own, strict=True))
            bar.update(sum(map(length, batch)))


def in_order(items: Sequence[Item], batches: Iterable[dict[Item, Output]]) -> list[Output]:
    """The results of `batch_outputs`, in the order of `items`."""
    outputs = {item: output for batch in batches for item, output in batch.items()}
    return [outputs[item] for item in items]
