"""Files that appear whole or not at all."""

import errno
import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from claimseek.errors import ClaimseekError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` only if the block ends without an error."""
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for left_by_a_killed_run in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
            left_by_a_killed_run.unlink(missing_ok=True)
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise ClaimseekError(
            f"{path} cannot be written ({error.strerror}): make room, and run it again"
        ) from error
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 with the same line ends on every system."""
    with atomic_file(path) as file:
        file.write(text.encode())
