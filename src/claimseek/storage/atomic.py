"""Files that appear whole or not at all."""

import errno
import glob
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from claimseek.errors import ClaimseekError

_SECONDS_UNTIL_ABANDONED = 24 * 3600
_NO_ROOM = (
    *map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)),
    *("file write failed", "iostream error"),  # torch's words
)


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` only if the block ends without an error."""
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        with explaining_a_full_disk(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            _remove_what_killed_runs_left(path)
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def explaining_a_full_disk(what: Path | str) -> Iterator[None]:
    """Explain a full disk. safetensors and torch raise their own errors, so the text is matched."""
    try:
        yield
    except ClaimseekError:
        raise
    except Exception as error:
        for reason in _NO_ROOM:
            if reason in f"{error} {error.__context__}":
                raise ClaimseekError(
                    f"{what} cannot be written ({reason}): make room, and run it again"
                ) from error
        raise


def _remove_what_killed_runs_left(path: Path) -> None:
    for partial in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
        with suppress(FileNotFoundError):
            if time.time() - partial.stat().st_mtime > _SECONDS_UNTIL_ABANDONED:
                partial.unlink()


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 with the same line ends on every system."""
    with atomic_file(path) as file:
        file.write(text.encode())
