"""From claims and sources to evidence in one go, through the functions that the stages call."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from claimseek.documents.pages import passage_pages, shared_passages
from claimseek.documents.remembered import remembered_page
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.evidence.chunking import chunk_page
from claimseek.evidence.chunks import Chunk
from claimseek.evidence.page_search import PageSearch
from claimseek.evidence.sentence_vectors import EmbeddedPage, embed_pages
from claimseek.evidence.settings import RetrieveSettings, SeekSettings
from claimseek.inputs import Claims, Engine, Sources, read_sources
from claimseek.models.embedder import Embedder
from claimseek.models.pairs import reranker_model
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, EmbedderSettings, RuntimeSettings
from claimseek.overrides import Overrides
from claimseek.own_text import unless_a_copy, unless_a_report
from claimseek.progress import progress
from claimseek.records import Claim, Failure, Findings, Page, Problem, RawPage
from claimseek.web.crawl import crawl_claims, is_url
from claimseek.web.settings import CrawlSettings

_LEAKS = {"fact_check": "guarded: a fact check", "later": "guarded: dated after the claim"}


class Gathered(NamedTuple):
    """A claim's evidence, and the sources that gave none for a reason."""

    claim: Claim
    findings: Findings
    problems: list[Problem]
    pages: dict[str, Page]
    """Those that are quoted, by the hashes of their texts."""

    @property
    def has_failed(self) -> bool:
        """Whether there was nothing to search, as opposed to nothing to find."""
        return bool(self.problems) and not self.findings.evidence


class Gatherer:
    """Keeps its embedder between calls."""

    def __init__(self, settings: Overrides) -> None:
        self._settings = settings
        self.runtime = Runtime(settings[RuntimeSettings], settings.get(ChatSettings))
        self.embedder = Embedder(settings[EmbedderSettings], self.runtime)
        reranker = (settings.get(RetrieveSettings) or RetrieveSettings()).reranker
        self._reranker = reranker_model(reranker, self.runtime) if reranker else None

    def chunk(self, pages: Iterable[Page]) -> Iterator[tuple[EmbeddedPage, list[Chunk]]]:
        """Each page with its sentences, and its chunks."""
        for page in embed_pages(pages, self.embedder):
            yield page, chunk_page(page, self.embedder.tokenizer, self._settings[SeekSettings])

    def gather(self, given: Claims, sources: Sources) -> Iterator[Gathered]:
        """Evidence from each claim's own sources, and from those that all share."""
        claims, unsearched = self._with_found_pages(given.claims, sources.engine)
        files = self._read(claims, given.folder, sources.names)
        # An answer may well repeat a passage word for word, so a passage is never a copy.
        passages = list(shared_passages(sources.passages))
        read = [*(unless_a_copy(each, given.document) for each in files), *passages]
        shared = [*sources.names, *(each.source for each in passages)]
        failed = {each.source: each.reason for each in read if isinstance(each, Problem)}
        pages = {each.id: each for each in read if isinstance(each, Page)}
        search = PageSearch(pages, self.embedder, self._reranker, self._settings)
        for claim, dropped, found in search.search(
            claim.model_copy(update={"sources": (*claim.sources, *shared)}) for claim in claims
        ):
            reasons = ChainMap({page: _LEAKS[leak] for page, leak in dropped.items()}, failed)
            problems = [
                Problem(source=source, reason=reasons[page])
                for source, page in claim.page_ids.items()
                if page in reasons
            ]
            quoted = {piece.text_sha256: pages[piece.page_id] for piece in found.evidence}
            yield Gathered(claim, found, unsearched.get(claim.id, []) + problems, quoted)

    def _with_found_pages(
        self, claims: list[Claim], engine: Engine | None
    ) -> tuple[list[Claim], dict[str, list[Problem]]]:
        """The claims with the URLs that a search found, and the failed searches by claim."""
        if engine is None:
            return claims, {}
        from claimseek.searching import make_search

        search, extended, failed = make_search(engine, self._settings), [], {}
        for claim in progress(claims, "Searching", "claims"):
            urls = search(claim)
            if isinstance(urls, Failure):
                failed[claim.id], urls = [Problem(source=engine, reason=urls.reason)], []
            sources = tuple(dict.fromkeys([*claim.sources, *urls]))
            extended.append(claim.model_copy(update={"sources": sources}))
        return extended, failed

    def _read(
        self, claims: Sequence[Claim], folder: Path, shared: Sequence[str]
    ) -> Iterator[Page | Problem]:
        crawl, extract = self._settings[CrawlSettings], self._settings[ExtractSettings]
        own = {source for claim in claims for source in claim.sources if not is_url(source)}
        for name in sorted(own.intersection(shared)):
            if (folder / name).resolve() != Path(name).resolve():
                raise ClaimseekError(f"{name} names two files: give --sources as an absolute path")
        fetched = chain(crawl_claims(claims, folder, crawl), read_sources(shared, crawl))
        for raw in map(unless_a_report, fetched):
            yield remembered_page(raw, extract) if isinstance(raw, RawPage) else raw
        yield from passage_pages(claims, reject_junk=extract.reject_junk)
