"""The stages from `embed` to `select` in memory, over only the text that each claim may need."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, starmap
from typing import NamedTuple, TypeVar

import numpy as np

from claimseek.blocks import in_blocks
from claimseek.config.overrides import Overrides
from claimseek.corpus.chunk_vectors import chunk_vectors
from claimseek.corpus.index import ChunkIndex
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.corpus.settings import IndexSettings
from claimseek.evidence.candidates import Candidates, Leak
from claimseek.evidence.chunking import chunk_page
from claimseek.evidence.cover.needs import claim_needs, near_context
from claimseek.evidence.guard import LeakageGuard
from claimseek.evidence.other_sources import unquoted_sources
from claimseek.evidence.retraction_kinds import RETRACTIONS_FILE, RetractionKinds
from claimseek.evidence.retractions import RetractionFinder
from claimseek.evidence.retrieval import rerank
from claimseek.evidence.selection import select
from claimseek.evidence.settings import (
    GuardSettings,
    RetrieveSettings,
    SeekSettings,
    SelectSettings,
    ShortlistSettings,
)
from claimseek.evidence.shortlist import Shortlist, Shortlister
from claimseek.models.embedder import Embedder
from claimseek.models.pairs import PairModel
from claimseek.records import Chunk, Claim, Findings, Page
from claimseek.storage.cache import Cache, as_json, blockwise, digest
from claimseek.storage.fingerprint import SEARCH_FINGERPRINT
from claimseek.storage.vectors import Vectors

Work = TypeVar("Work")

CLAIMS_PER_BLOCK = 16
_SECTIONS = ShortlistSettings, SeekSettings, IndexSettings, RetrieveSettings, SelectSettings


class _Search(NamedTuple):
    """A claim, the ids of the pages that are searched for it, and the pages from libraries."""

    claim: Claim
    page_ids: Sequence[str]
    found: Sequence[EmbeddedPage]


class _Reading(NamedTuple):
    """A page as far as it was read. The other sentences have zero vectors and are in no chunk."""

    embedded: EmbeddedPage
    chunks: list[Chunk]
    vectors: list[Vectors]


class PageSearch:
    """Finds evidence among some pages."""

    def __init__(
        self,
        pages: Mapping[str, Page],
        embedder: Embedder,
        reranker: PairModel | None,
        settings: Overrides,
        from_every_source: bool,
    ) -> None:
        self._pages, self._settings = pages, settings
        self._embedder, self._reranker = embedder, reranker
        self._guard = LeakageGuard(pages.values(), settings[GuardSettings])
        selection, factor = settings[SelectSettings], settings[ShortlistSettings].factor
        words = selection.word_budget or selection.top_k * settings[SeekSettings].max_tokens
        self._shortlister = Shortlister(pages, embedder, round(factor * words) if factor else None)
        self._read_whole: dict[str, _Reading] = {}
        self._from_every_source = from_every_source
        self._hashes = {name: _hash(page) for name, page in pages.items()}
        self._cache = Cache(
            "findings",
            code=SEARCH_FINGERPRINT,
            embedder=embedder.conditions,
            reranker=reranker and reranker.conditions,
            settings=[settings[section].model_dump(mode="json") for section in _SECTIONS],
            from_every_source=from_every_source,
            retractions=digest(RETRACTIONS_FILE.read_bytes().hex()),
        )

    @cached_property
    def _retractions(self) -> RetractionFinder:
        return RetractionFinder(self._embedder, RetractionKinds.load())

    def search(
        self, claims: Iterable[Claim], found: Mapping[str, Sequence[EmbeddedPage]] | None = None
    ) -> Iterator[tuple[Claim, dict[str, Leak], Findings]]:
        """Each claim, with the pages that the guard kept from it, and its evidence.

        `found` has further pages by claim id, of which the sentences with vectors are searched.
        """
        for block in in_blocks(claims, CLAIMS_PER_BLOCK):
            allowed, dropped = zip(*map(self._guarded, block), strict=True)
            searches = [
                _Search(claim, pages, found[claim.id] if found else ())
                for claim, pages in zip(block, allowed, strict=True)
            ]
            keys = [self._key(each, dict.fromkeys(each.page_ids)) for each in searches]
            findings = self._cached(keys, searches, self._search_shortlists)
            for claim, leaks, own in zip(block, dropped, findings, strict=True):
                yield claim, leaks, own.model_copy(update={"claim_id": claim.id})

    def _key(self, search: _Search, read: Mapping[str, Sequence[int] | None]) -> str:
        """The cache knows a search by its claim's words, and by what is `read` of which pages."""
        claim = search.claim
        contents = [(self._hashes[page], own and list(own)) for page, own in read.items()]
        contents += [(_hash(each.page), each.numbers_with_vectors) for each in search.found]
        return digest(claim.text, claim.language, near_context(claim), contents)

    def _cached(
        self, keys: list[str], work: list[Work], do: Callable[[list[Work]], Iterable[Findings]]
    ) -> list[Findings]:
        def anew(missing: list[str]) -> Iterable[Findings]:
            return do([work[keys.index(key)] for key in missing])

        return self._cache.get_or_compute(keys, blockwise(anew, len(keys)), as_json(Findings))

    def _guarded(self, claim: Claim) -> tuple[list[str], dict[str, Leak]]:
        is_pooled = self._settings[RetrieveSettings].scope == "pool"
        pages = self._pages if is_pooled else filter(self._pages.get, claim.page_ids.values())
        leaks = {page: self._guard.leak(claim, page) for page in pages}
        allowed = [page for page, leak in leaks.items() if not leak]
        return allowed, {page: leak for page, leak in leaks.items() if leak}

    def _search_shortlists(self, searches: list[_Search]) -> list[Findings]:
        """A new source that adds nothing to a claim's shortlist cannot alter its evidence."""
        work = [(s, self._shortlister.shortlist(s.claim, s.page_ids)) for s in searches]
        return self._cached(list(starmap(self._key, work)), work, self._search_anew)

    def _search_anew(self, work: list[tuple[_Search, Shortlist]]) -> Iterator[Findings]:
        vector_of = self._embed(shortlist for _, shortlist in work)
        if self._settings[SelectSettings].method == "cover":
            # In full batches, for the cache.
            claim_needs([search.claim for search, _ in work], self._embedder)
        for search, shortlist in work:
            read = [self._read(page, numbers, vector_of) for page, numbers in shortlist.items()]
            read += [self._chunked(each, each.numbers_with_vectors) for each in search.found]
            yield self._findings(search.claim, read)

    def _embed(self, shortlists: Iterable[Shortlist]) -> dict[str, Vectors]:
        wanted = dict.fromkeys(
            (page, numbers if isinstance(numbers, range) else tuple(numbers))
            for shortlist in shortlists
            for page, numbers in shortlist.items()
            if not (page in self._read_whole and self._is_whole(page, numbers))
        )
        texts = [
            text for page, numbers in wanted for text in self._shortlister.texts(page, numbers)
        ]
        return dict(zip(texts, self._embedder.documents(texts), strict=True))

    def _read(self, page: str, numbers: Sequence[int], vector_of: dict[str, Vectors]) -> _Reading:
        is_whole = self._is_whole(page, numbers)
        if is_whole and page in self._read_whole:
            return self._read_whole[page]
        spans = self._shortlister.sentences[page]
        rows = np.stack([vector_of[text] for text in self._shortlister.texts(page, numbers)])
        embedded = EmbeddedPage(
            self._pages[page], spans, np.zeros((len(spans), rows.shape[1]), np.float32)
        )
        embedded.vectors[numbers] = rows
        reading = self._chunked(embedded, numbers)
        if is_whole:
            self._read_whole[page] = reading
        return reading

    def _chunked(self, embedded: EmbeddedPage, numbers: Sequence[int]) -> _Reading:
        chunks = [chunk for run in _runs(numbers) for chunk in self._chunks(embedded, run)]
        pages, indexing = {embedded.page.id: embedded}, self._settings[IndexSettings]
        return _Reading(embedded, chunks, [*chunk_vectors(chunks, pages, self._embedder, indexing)])

    def _chunks(self, embedded: EmbeddedPage, run: slice) -> list[Chunk]:
        region = EmbeddedPage(embedded.page, embedded.sentences[run], embedded.vectors[run])
        return chunk_page(region, self._embedder.tokenizer, self._settings[SeekSettings])

    def _findings(self, claim: Claim, read: Sequence[_Reading]) -> Findings:
        embedder, count = self._embedder, self._settings[RetrieveSettings].candidates
        chunks = [chunk for each in read for chunk in each.chunks]
        vectors = (block for each in read for block in each.vectors)
        index = ChunkIndex.build(chunks, vectors, embedder.space)
        query = embedder.queries([claim.text])
        (hits,) = index.search_pool(query, count)
        candidates = [Candidates(claim_id=claim.id, hits=tuple(hits))]
        embedded = {each.embedded.page.id: each.embedded for each in read}
        if self._reranker:
            pages = {name: each.page for name, each in embedded.items()}
            candidates = rerank([claim], candidates, pages, self._reranker)
        (findings,) = select(
            [claim], candidates, embedded, embedder, self._settings[SelectSettings]
        )
        if not self._from_every_source:
            return findings
        others, repeated = unquoted_sources(claim, query[0], embedded.values(), findings.evidence)
        quoted = (*findings.evidence, *others)
        taken_back = list(
            self._retractions.unquoted(claim, query[0], embedded.values(), (*quoted, *repeated))
        )
        # A story's correction is often missing from its reprints, and is read beside the story.
        adding = {piece.page_id for piece in (*quoted, *taken_back)}
        corrected = (piece for piece in repeated if piece.page_id in adding)
        return findings.model_copy(update={"evidence": (*quoted, *corrected, *taken_back)})

    def _is_whole(self, page: str, numbers: Sequence[int]) -> bool:
        return len(numbers) == len(self._shortlister.sentences[page])


def _hash(page: Page) -> str:
    return digest(page.model_dump_json(exclude={"fetched"}))


def _runs(numbers: Sequence[int]) -> Iterator[slice]:
    """The stretches of consecutive numbers."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield slice(run[0], run[-1] + 1)
