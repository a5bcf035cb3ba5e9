"""Progress bars, on standard error."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(
    items: Iterable[Any] | None, title: str, unit: str, total: int | None = None
) -> "tqdm[Any]":
    """A bar that stays out of sight for quick work, and writes seldom to a log file."""
    interval = 0.5 if sys.stderr.isatty() else 20
    # Of bars within bars, only the outermost stays when it is done.
    return tqdm(items, title, total, leave=None, unit=f" {unit}", delay=2, mininterval=interval)
