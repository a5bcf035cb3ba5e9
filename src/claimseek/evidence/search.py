"""The stages from `embed` to `select` in memory, over only the text that each claim may need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, starmap
from typing import NamedTuple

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
from claimseek.storage.fingerprint import CODE_FINGERPRINT
from claimseek.storage.vectors import Vectors

_CLAIMS_PER_BLOCK = 16
_SECTIONS = ShortlistSettings, SeekSettings, IndexSettings, RetrieveSettings, SelectSettings

Search = tuple[Claim, tuple[str, ...]]
"""A claim, and the ids of the pages that are searched for it."""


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
        self._shortlister = Shortlister(pages, round(factor * words) if factor else None)
        self._read_whole: dict[str, _Reading] = {}
        self._from_every_source = from_every_source
        self._hashes = {
            name: digest(page.model_dump_json(exclude={"fetched"})) for name, page in pages.items()
        }
        self._cache = Cache(
            "findings",
            code=CODE_FINGERPRINT,
            embedder=embedder.conditions,
            reranker=reranker and reranker.conditions,
            settings=[settings[section].model_dump(mode="json") for section in _SECTIONS],
            from_every_source=from_every_source,
            retractions=digest(RETRACTIONS_FILE.read_bytes().hex()),
        )

    @cached_property
    def _retractions(self) -> RetractionFinder:
        return RetractionFinder(self._embedder, RetractionKinds.load())

    def search(self, claims: Iterable[Claim]) -> Iterator[tuple[Claim, dict[str, Leak], Findings]]:
        """Each claim, with the pages that the guard kept from it, and its evidence."""
        for block in in_blocks(claims, _CLAIMS_PER_BLOCK):
            searches, dropped = zip(*map(self._guarded, block), strict=True)
            anew = blockwise(self._search_anew, _CLAIMS_PER_BLOCK)
            found = self._cache.get_or_compute(searches, anew, as_json(Findings), self._key)
            for claim, leaks, own in zip(block, dropped, found, strict=True):
                yield claim, leaks, own.model_copy(update={"claim_id": claim.id})

    def _key(self, search: Search) -> str:
        """The cache knows a search by its claim's words and its pages' contents."""
        claim, page_ids = search
        contents = [self._hashes[page] for page in page_ids]
        return digest(claim.text, claim.language, near_context(claim), contents)

    def _guarded(self, claim: Claim) -> tuple[Search, dict[str, Leak]]:
        is_pooled = self._settings[RetrieveSettings].scope == "pool"
        pages = self._pages if is_pooled else filter(self._pages.get, claim.page_ids.values())
        leaks = {page: self._guard.leak(claim, page) for page in pages}
        allowed = tuple(page for page, leak in leaks.items() if not leak)
        return (claim, allowed), {page: leak for page, leak in leaks.items() if leak}

    def _search_anew(self, searches: Sequence[Search]) -> Iterator[Findings]:
        claims = [claim for claim, _ in searches]
        shortlists = list(starmap(self._shortlister.shortlist, searches))
        vector_of = self._embed(shortlists)
        if self._settings[SelectSettings].method == "cover":
            claim_needs(claims, self._embedder)  # In full batches, for the cache.
        for claim, shortlist in zip(claims, shortlists, strict=True):
            read = {p: self._read(p, own, vector_of) for p, own in shortlist.items() if own}
            yield self._findings(claim, read)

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
        chunks = [chunk for run in _runs(numbers) for chunk in self._chunks(embedded, run)]
        indexing = self._settings[IndexSettings]
        vectors = list(chunk_vectors(chunks, {page: embedded}, self._embedder, indexing))
        reading = _Reading(embedded, chunks, vectors)
        if is_whole:
            self._read_whole[page] = reading
        return reading

    def _chunks(self, embedded: EmbeddedPage, run: slice) -> list[Chunk]:
        region = EmbeddedPage(embedded.page, embedded.sentences[run], embedded.vectors[run])
        return chunk_page(region, self._embedder.tokenizer, self._settings[SeekSettings])

    def _findings(self, claim: Claim, read: dict[str, _Reading]) -> Findings:
        embedder, count = self._embedder, self._settings[RetrieveSettings].candidates
        chunks = [chunk for each in read.values() for chunk in each.chunks]
        vectors = (block for each in read.values() for block in each.vectors)
        index = ChunkIndex.build(chunks, vectors, embedder.space)
        query = embedder.queries([claim.text])
        (hits,) = index.search_pool(query, count)
        candidates = [Candidates(claim_id=claim.id, hits=tuple(hits))]
        if self._reranker:
            candidates = rerank([claim], candidates, self._pages, self._reranker)
        embedded = {page: each.embedded for page, each in read.items()}
        (findings,) = select(
            [claim], candidates, embedded, embedder, self._settings[SelectSettings]
        )
        if not self._from_every_source:
            return findings
        others = unquoted_sources(claim, query[0], embedded.values(), findings.evidence)
        quoted = (*findings.evidence, *others)
        taken_back = self._retractions.unquoted(claim, query[0], embedded.values(), quoted)
        return findings.model_copy(update={"evidence": (*quoted, *taken_back)})

    def _is_whole(self, page: str, numbers: Sequence[int]) -> bool:
        return len(numbers) == len(self._shortlister.sentences[page])


def _runs(numbers: Sequence[int]) -> Iterator[slice]:
    """The stretches of consecutive numbers."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield slice(run[0], run[-1] + 1)
