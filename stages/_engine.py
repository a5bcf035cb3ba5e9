"""Work that is done record by record, in this process or on a Ray cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from claimseek.errors import needing_extra
from claimseek.models.settings import RuntimeSettings

In = TypeVar("In")
Out = TypeVar("Out")


def map_blocks(
    make_worker: Callable[[], Callable[[list[In]], Iterable[Out]]],
    blocks: Iterable[list[In]],
    settings: RuntimeSettings,
    device: str = "cpu",
) -> Iterator[Out]:
    """The outputs for each block, in order. Each process makes its worker, and so a model, once.

    Both engines see the same blocks, and therefore give the same outputs but for rounding.
    """
    if settings.engine == "ray":
        with needing_extra("ray"):
            from stages._ray import map_on_ray

        yield from map_on_ray(make_worker, blocks, settings, device)
    else:
        worker = make_worker()
        for block in blocks:
            yield from worker(block)
