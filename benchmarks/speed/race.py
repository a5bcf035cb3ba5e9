"""Timing contenders in turn, each time with an empty cache."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Generic, NamedTuple, TypeVar
from unittest.mock import patch

from claimseek.errors import ClaimseekError

T = TypeVar("T")


class Lap(NamedTuple, Generic[T]):
    """How long some work took, and what came of it."""

    seconds: float
    result: T


class Row(NamedTuple):
    """A line of the table. `quality` sets our result beside the peer's."""

    work: str
    peer: str
    peer_seconds: float
    our_seconds: float
    quality: str


def race(contenders: Mapping[str, Callable[[], T]], rounds: int) -> dict[str, Lap[T]]:
    """Each contender's median. Every other round is run backwards, which evens out a drift."""
    laps: dict[str, list[Lap[T]]] = {name: [] for name in contenders}
    for number in range(rounds):
        for name in list(contenders)[:: -1 if number % 2 else 1]:
            with empty_cache():
                laps[name].append(timed(contenders[name]))
    return {n: Lap(median(lap.seconds for lap in own), own[-1].result) for n, own in laps.items()}


def timed(work: Callable[[], T]) -> Lap[T]:
    """Do it once."""
    start = time.perf_counter()
    result = work()
    return Lap(time.perf_counter() - start, result)


@contextmanager
def empty_cache() -> Iterator[None]:
    """Models stay on disk, as they were downloaded and converted."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, CLAIMSEEK_CACHE=folder):
        yield


def get_models_ready() -> None:
    """Downloads and conversions happen once on a machine, and are no part of a first run."""
    with TemporaryDirectory() as folder, empty_cache():
        claims = Path(folder, "claims.jsonl")
        claims.write_text('{"claim": "Bees make honey.", "passages": ["Honey comes from bees."]}')
        printed_by("claimseek", "check", claims)


def printed_by(*command: object) -> str:
    """Run a whole process."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode:
        raise ClaimseekError(f"{command[0]} failed: {done.stderr[-500:]}")
    return done.stdout
