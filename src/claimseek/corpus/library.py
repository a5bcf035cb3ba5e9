"""A folder that is searched through its lasting index, so that only what is found is loaded."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from claimseek.corpus import meanings
from claimseek.corpus.catalogue import Catalogue
from claimseek.corpus.folders import File, source_name
from claimseek.corpus.hybrid import HybridSearch, Match
from claimseek.corpus.sentence_vectors import EmbeddedPage, embed_pages
from claimseek.corpus.updating import Reader, Update, content_of
from claimseek.models.encoder import Encoder
from claimseek.records import Page, Problem, RawPage
from claimseek.storage.vectors import Vectors
from claimseek.web.crawl import read_file

# About the pages that are looked at for one claim, and those of them that are read.
_TEXTS_KEPT, _PAGES_KEPT = 64, 8
_PLACES_SHOWN = 2
_CHANGED = "it has changed during this run"


class Candidate(NamedTuple):
    """How a page has matched, and its best sentences. They are not for quoting."""

    match: Match
    language: str
    size: int
    """How many sentences the page has."""
    numbers: list[int]
    sentences: list[str]
    cosines: Vectors

    @property
    def cosine(self) -> float:
        """That of the nearest."""
        return float(self.cosines.max())


class Library:
    """Some files of a folder, or the whole. Making one brings the index up to date with them."""

    def __init__(
        self,
        folder: Path,
        listing: Iterable[File | Problem],
        catalogue: Catalogue,
        reader: Reader,
        encoder: Encoder,
        *,
        is_whole: bool = False,
    ) -> None:
        self._folder, self._catalogue = folder, catalogue
        self._reader, self._encoder = reader, encoder
        self._text = lru_cache(_TEXTS_KEPT)(catalogue.text)
        self._page = lru_cache(_PAGES_KEPT)(self._load)
        self._contents: dict[str, str] = {}
        self.missed: list[Problem] = []
        """The files that the latest search has found, and that could not be read any more."""
        files, problems = self._sorted_out(listing)
        with catalogue.explained():
            update = Update(catalogue, folder, reader, encoder)
            entries = update.run(files, problems, is_whole=is_whole)
        problems += update.unopened
        for entry in (entry for entry in entries if entry.problems):
            problems += entry.problems_of(source_name(folder, entry.path))
        self.problems = sorted(problems, key=lambda problem: problem.source)
        self.changes: Counter[str] = update.counts
        self.size = sum(entry.page is not None for entry in entries)
        """How many files can be found."""
        # Of files with the same content, the first stands for all.
        self._entries = {e.page: e for e in reversed(entries) if e.page is not None}
        self._index = HybridSearch(catalogue.database, self._entries)

    def search(self, text: str, query: Vectors, context: str = "") -> Iterator[Candidate]:
        """The likeliest pages first. No file is opened."""
        self.missed = []
        with self._catalogue.explained():
            for match in self._index.search(text, query, context):
                stored, numbers = self._text(match.key), self._index.numbers(match, _PLACES_SHOWN)
                sentences, vectors = self._sentences(match.key, numbers)
                if stored and sentences:
                    language, size = stored.page.language, len(stored.sentences)
                    yield Candidate(match, language, size, numbers, sentences, vectors @ query)
                else:
                    self._miss(match.key)

    def read(self, candidate: Candidate) -> EmbeddedPage | None:
        """A page as its file has it, unless that has changed since this run first read it."""
        with self._catalogue.explained():
            page = self._page(candidate.match.key)
        if page is None:
            self._miss(candidate.match.key)
        return page

    def sentences(self, candidate: Candidate, numbers: Sequence[int]) -> tuple[list[str], Vectors]:
        """Some of a page's, as the index has them, with their vectors. They are not for quoting."""
        with self._catalogue.explained():
            return self._sentences(candidate.match.key, numbers)

    def numbers(self, candidate: Candidate) -> list[int]:
        """Those of all the sentences by which a page was found."""
        with self._catalogue.explained():
            return self._index.numbers(candidate.match)

    def _sorted_out(
        self, listing: Iterable[File | Problem]
    ) -> tuple[dict[str, File], list[Problem]]:
        """The files by path, and the problems. One that is too large is known without reading."""
        files, problems, crawl = {}, [], self._reader.crawl
        limit = crawl.max_bytes
        for each in listing:
            if not isinstance(each, File):
                problems.append(each)
            elif each.size > limit:
                name = source_name(self._folder, each.path)
                problems.append(Problem(source=name, reason=crawl.too_large))
            else:
                files[each.path] = each
        return files, problems

    def _sentences(self, key: int, numbers: Sequence[int]) -> tuple[list[str], Vectors]:
        """There are none if another process has removed the page."""
        stored = self._text(key)
        vectors = meanings.vectors_at(self._catalogue.database, key, numbers)
        if not (stored and len(vectors)):
            return [], vectors
        return [stored.sentences[n].of(stored.page.text) for n in numbers], vectors

    def _load(self, key: int) -> EmbeddedPage | None:
        """A stamp can miss a change, and a run can be long, so the bytes have the last word."""
        entry = self._entries[key]
        name = source_name(self._folder, entry.path)
        raw = read_file(name, self._folder / entry.path, self._reader.crawl)
        content = content_of(raw) if isinstance(raw, RawPage) else ""
        if self._contents.setdefault(name, content) == content and isinstance(raw, RawPage):
            if content == entry.content and (stored := self._catalogue.page(key)):
                named = stored.page.model_copy(update={"id": name, "source": name})
                return stored._replace(page=named)
            self._catalogue.forget_stamp(entry.path)
            if isinstance(page := self._reader.page(raw), Page):
                return next(embed_pages([page], self._encoder))
        return None

    def _miss(self, key: int) -> None:
        name = source_name(self._folder, self._entries[key].path)
        self.missed.append(Problem(source=name, reason=_CHANGED))
