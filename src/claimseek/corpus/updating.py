"""Bringing an index up to date. A file costs only its own work, and only when it has changed."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock, Timeout

from claimseek.blocks import in_blocks
from claimseek.corpus.catalogue import Catalogue, Entry, problems_column
from claimseek.corpus.folders import File, source_name
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.models.encoder import Encoder
from claimseek.progress import progress
from claimseek.records import Page, Problem, RawPage
from claimseek.storage.vectors import Vectors
from claimseek.text.sentences import split_sentences
from claimseek.web.crawl import read_file
from claimseek.web.settings import CrawlSettings

# What is saved at once, and so what a killed run has to read again.
_CHARACTERS_PER_BLOCK, _FILES_PER_BLOCK = 60_000, 200

log = logging.getLogger(__name__)


class Reader(NamedTuple):
    """Makes pages of files. Those that another `version` has read are read again.

    So are those that had problems without its `options`: OCR, say, is for scans alone.
    """

    page: Callable[[RawPage], Page | Problem]
    lacks: Callable[[Page], list[Problem]]
    crawl: CrawlSettings
    version: str
    options: str

    def mark(self, *, has_problems: bool) -> str:
        """What an entry has as its reader."""
        return f"{self.version} {self.options}" if has_problems else self.version

    def accepts(self, mark: str) -> bool:
        """A reader without options keeps what one with options has read."""
        return mark == self.version or mark.startswith(self.mark(has_problems=True))


class _Read(NamedTuple):
    """A file's new entry, which still lacks the key of a new `page`."""

    entry: Entry
    page: Page | None = None

    @property
    def weight(self) -> int:
        least = _CHARACTERS_PER_BLOCK // _FILES_PER_BLOCK
        return max(len(self.page.text) if self.page else 0, least)


def content_of(raw: RawPage) -> str:
    """All that a file's page depends on: its bytes, and its suffix, which can tell the format."""
    return sha256(raw.body).hexdigest()[:32] + Path(raw.source).suffix.lower()


class Update:
    """Makes a catalogue agree with a folder's files."""

    def __init__(
        self, catalogue: Catalogue, folder: Path, reader: Reader, encoder: Encoder
    ) -> None:
        self._catalogue, self._folder = catalogue, folder
        self._reader, self._encoder = reader, encoder
        self._state, self._entries = catalogue.state(), catalogue.entries()
        self.counts: Counter[str] = Counter()
        """How many files were `read`, `recognised` by their content, and `removed`."""
        self.unopened: list[Problem] = []
        """These are not stored, as the next run may well open them."""

    def run(
        self, files: Mapping[str, File], problems: Iterable[Problem], *, is_whole: bool
    ) -> list[Entry]:
        """The files' entries. Unless they are the whole, others stay as long as they exist."""
        closed = {problem.source for problem in problems}
        stale, gone = self._stale(files), self._gone(files, closed, is_whole)
        if stale or gone or is_whole:
            with self._locked():
                if self._catalogue.state() != self._state:
                    self._entries = self._catalogue.entries()
                    stale, gone = self._stale(files), self._gone(files, closed, is_whole)
                replaces = any(file.path in self._entries for file in stale)
                self._read_and_save(stale)
                # Only now, or a file that has moved would be lost before it is recognised.
                if gone or replaces or is_whole:
                    self._catalogue.remove(gone)
                self.counts["removed"] = len(gone)
        return [
            entry
            for path, entry in self._entries.items()
            if path in files and entry.stamp == files[path].stamp
        ]

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """One process writes at a time, and the next finds that work done. Searches go on."""
        lock = FileLock(self._catalogue.path.with_suffix(".lock"), mode=0o600)
        try:
            lock.acquire(timeout=2)
        except Timeout:
            log.info("Waiting for another run, which is indexing %s.", self._folder)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _stale(self, files: Mapping[str, File]) -> list[File]:
        entries, reader = self._entries, self._reader
        return [
            file
            for file in files.values()
            if not (entry := entries.get(file.path))
            or entry.stamp != file.stamp
            or not reader.accepts(entry.reader)
        ]

    def _gone(self, files: Mapping[str, File], closed: set[str], is_whole: bool) -> list[str]:
        """The files of a `closed` folder stay: a drive that is away should not cost hours."""
        return [
            path
            for path in self._entries.keys() - files.keys()
            if is_whole or not os.path.isfile(self._folder / path)  # noqa: PTH113
            if closed.isdisjoint(source_name(self._folder, str(up)) for up in Path(path).parents)
        ]

    def _read_and_save(self, files: Sequence[File]) -> None:
        read = filter(None, map(self._read, files))
        with progress(None, f"Indexing {self._folder}", "files", len(files)) as bar:
            for block in in_blocks(read, _CHARACTERS_PER_BLOCK, lambda each: each.weight):
                self._save(block)
                bar.update(len(block))

    def _read(self, file: File) -> _Read | None:
        name = source_name(self._folder, file.path)
        raw = read_file(name, self._folder / file.path, self._reader.crawl)
        if isinstance(raw, Problem):
            self.unopened.append(raw)
            return None
        content = content_of(raw)
        for known in self._catalogue.with_content(content):
            if self._reader.accepts(known.reader):
                self.counts["recognised"] += 1
                return _Read(known._replace(path=file.path, stamp=file.stamp))
        self.counts["read"] += 1
        page = self._reader.page(raw)
        problems = problems_column(
            [page] if isinstance(page, Problem) else self._reader.lacks(page)
        )
        mark = self._reader.mark(has_problems=bool(problems))
        entry = Entry(file.path, file.stamp, mark, content, None, problems)
        return _Read(entry, page if isinstance(page, Page) else None)

    def _save(self, block: Sequence[_Read]) -> None:
        pages = {each.entry.content: each.page for each in block if each.page}
        earlier = (self._entries.get(each.entry.path) for each in block if each.page)
        embedded = self._embedded(list(pages.values()), [e.page for e in earlier if e and e.page])
        with self._catalogue.database:
            keys = dict(zip(pages, map(self._catalogue.add_page, embedded), strict=True))
            for entry, page in block:
                saved = entry._replace(page=keys[entry.content]) if page else entry
                self._catalogue.enter(saved)
                self._entries[entry.path] = saved

    def _embedded(self, pages: Sequence[Page], earlier: Iterable[int]) -> list[EmbeddedPage]:
        """A sentence that outlives an edit or an upgrade keeps its vector."""
        vector_of: dict[str, Vectors] = {}
        for page, spans, vectors in filter(None, map(self._catalogue.page, earlier)):
            vector_of |= zip((span.of(page.text) for span in spans), vectors, strict=True)
        split = [(page, split_sentences(page.text, page.language)) for page in pages]
        texts = (span.of(page.text) for page, spans in split for span in spans)
        new = [text for text in texts if text not in vector_of]
        vector_of |= zip(new, self._encoder.documents(new), strict=True)
        return [
            EmbeddedPage(page, spans, np.stack([vector_of[span.of(page.text)] for span in spans]))
            for page, spans in split
        ]
