"""The files of a folder, and those that it has to do without."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import NamedTuple

from claimseek.corpus.exclusions import Exclusions
from claimseek.records import Problem, Skipped
from claimseek.storage.cache_folder import cache_folder

_NOT_UNICODE = re.compile("[\ud800-\udfff]")


class File(NamedTuple):
    """A file by its path within the folder. The stamp changes whenever the file does."""

    path: str
    size: int
    stamp: str


def walk(folder: Path, exclude: Sequence[str] = (), but_not: str = "") -> Iterator[File | Problem]:
    """The files in no order, except `but_not`. A folder is entered once, whatever links to it."""
    return _Walk(folder, exclude, but_not).files()


def source_name(folder: Path, path: str) -> str:
    """What quotes and problems call a file of the folder."""
    return os.fsencode(folder / path).decode(errors="backslashreplace")


class _Walk:
    """At 40,000 files a `Path` for each would take longer than the search, so these are strings."""

    def __init__(self, folder: Path, exclude: Sequence[str], but_not: str) -> None:
        self._folder, self._root = folder, folder.resolve()
        self._excluded = Exclusions(folder, exclude)
        self._input: os.stat_result | None = None
        with suppress(OSError, ValueError):
            self._input = Path(but_not).stat()
        self._entered = {cache_folder().resolve()} - {self._root}
        # Links wait at the far end, so that a file goes by its own name if it can.
        self._waiting = deque([("", self._root)])

    def files(self) -> Iterator[File | Problem]:
        while self._waiting:
            path, place = self._waiting.popleft()
            if place not in self._entered:
                self._entered.add(place)
                yield from self._files_in(path, place)

    def _files_in(self, above: str, place: Path) -> Iterator[File | Problem]:
        try:
            entries = sorted(os.scandir(place), key=lambda entry: entry.name)
        except OSError as error:
            yield self._problem(above, error.strerror)
            return
        for entry in entries:
            path = above + entry.name
            if not self._excluded.covers(entry, path) and (found := self._visit(entry, path)):
                yield found

    def _visit(self, entry: os.DirEntry[str], path: str) -> File | Problem | None:
        if _NOT_UNICODE.search(entry.name):
            return self._problem(path, "its name is not valid Unicode")
        try:
            status = entry.stat()
        except OSError as error:
            return self._problem(path, "a broken link" if entry.is_symlink() else error.strerror)
        if S_ISDIR(status.st_mode):
            self._queue(entry, f"{path}/")
        elif not S_ISREG(status.st_mode):
            return Skipped(source=source_name(self._folder, path), reason="not a regular file")
        elif not self._is_the_input(entry, status):
            # A program can set back the time of a modification, but not that of a change.
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            return File(path, status.st_size, stamp)
        return None

    def _queue(self, entry: os.DirEntry[str], path: str) -> None:
        if not entry.is_symlink():
            self._waiting.appendleft((path, Path(entry)))
            return
        target = Path(entry).resolve()
        # A link that leads back up would bring in all that lies beside the folder.
        if not (self._root.is_relative_to(target) or Path(entry).is_relative_to(target)):
            self._waiting.append((path, target))

    def _is_the_input(self, entry: os.DirEntry[str], status: os.stat_result) -> bool:
        if not self._input or status.st_size != self._input.st_size:
            return False
        # On Windows, an entry's own status does not identify its file.
        return os.path.samestat(Path(entry).stat(), self._input)

    def _problem(self, path: str, reason: str | None) -> Problem:
        return Problem(source=source_name(self._folder, path), reason=reason or "it cannot be read")
