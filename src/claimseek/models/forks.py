"""Running models in a process that was forked from one that had used them.

Only the forking thread lives on in the child, so a pool of threads from before would never answer.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from typing import TypeVar

T = TypeVar("T")

_FIRST_PROCESS = os.getpid()


def safe_after_fork(work: Callable[[], T]) -> T:
    """OpenMP keeps a pool for each thread that calls it, so a new thread gets a pool that works."""
    if os.getpid() == _FIRST_PROCESS:
        return work()
    return _new_threads(os.getpid()).submit(copy_context().run, work).result()


@cache
def _new_threads(process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor()
