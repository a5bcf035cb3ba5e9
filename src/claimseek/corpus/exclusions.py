"""What a folder's sources do without: what programs keep there, and what the user names."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from unicodedata import normalize

from claimseek.errors import ClaimseekError

# Hidden names, Office's lock files, and what other programs keep beside people's documents.
_NO_DOCUMENTS = re.compile(
    r"\.|~\$|(?:node_modules|bower_components|__pycache__|site-packages|venv|__MACOSX|lost\+found"
    r"|\$RECYCLE\.BIN|System Volume Information|Thumbs\.db|desktop\.ini)\Z"
)


class Exclusions:
    """The patterns are those of `.gitignore`, in any letter case."""

    def __init__(self, folder: Path, patterns: Sequence[str]) -> None:
        lines = [_folded(within(folder, pattern)) for pattern in patterns]
        self._is_named = _matcher(lines) if lines else None

    def covers(self, entry: os.DirEntry[str], path: str) -> bool:
        """Whether a file or folder is left out, given its path within the folder."""
        if _NO_DOCUMENTS.match(entry.name):
            return True
        if self._is_named is None:
            return False
        return self._is_named(_folded(path) + "/" * os.path.isdir(entry))  # noqa: PTH112


def within(folder: Path, pattern: str) -> str:
    """A pattern that begins with the folder, as a shell completes it, means that one place."""
    path, top = Path(pattern), folder.resolve()
    for above in reversed(path.parents):
        if above.parts and Path(os.path.realpath(above)) == top:
            return f"/{path.relative_to(above).as_posix()}"
    return re.sub(r"^\./", "/", pattern.replace(os.sep, "/"))


def _folded(text: str) -> str:
    """A name from macOS may have an accent apart from its letter."""
    return normalize("NFC", text).lower()


def _matcher(lines: Sequence[str]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    # A name may well have brackets of its own, or begin as a comment does.
    literal = (re.sub(r"\[|^#", r"\\\g<0>", line) for line in lines)
    both = [own for pair in zip(lines, literal, strict=True) for own in pair]
    try:
        return GitIgnoreSpec.from_lines(both).match_file
    except (ValueError, re.error) as error:
        raise ClaimseekError(f"--exclude: {error}") from None
