"""From claims and their sources to evidence in one go."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from claimseek.blocks import in_blocks
from claimseek.check.claim_sources import A_COPY, ClaimSources
from claimseek.check.copies import Copies
from claimseek.check.inputs import Claims, Sources
from claimseek.check.sources import with_search_results
from claimseek.config.overrides import Overrides
from claimseek.corpus.sentence_vectors import EmbeddedPage, embed_pages
from claimseek.evidence.chunking import chunk_page
from claimseek.evidence.search import CLAIMS_PER_BLOCK, PageSearch
from claimseek.evidence.settings import RetrieveSettings, SeekSettings
from claimseek.models.embedder import Embedder
from claimseek.models.pairs import reranker_model
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, EmbedderSettings, RuntimeSettings
from claimseek.records import Chunk, Claim, Findings, Page, Problem
from claimseek.report.folder_problems import count_unread


class ClaimEvidence(NamedTuple):
    """A claim's evidence, and the sources that gave none for a reason."""

    claim: Claim
    findings: Findings
    problems: list[Problem]
    """A folder's are listed with the first claim and any that has failed, and counted elsewhere."""
    pages: Mapping[str, Page]
    """Those that are quoted, by the hashes of their texts."""
    unread: int
    """How many sources could not be read, wholly or in part, and were not just left out."""
    copies: Copies

    @property
    def independent(self) -> Findings:
        """The evidence that comes from no copy of the document."""
        return self._where(is_copy=False)

    @property
    def in_copies(self) -> Findings:
        """The evidence from near copies, which differ from the document in this claim."""
        return self._where(is_copy=True)

    @property
    def is_repeated(self) -> bool:
        """Whether a copy of the document has this very claim."""
        return any(problem.reason == A_COPY for problem in self.problems)

    @property
    def has_failed(self) -> bool:
        """Whether there was nothing to search, as opposed to nothing to find."""
        return bool(self.problems) and not (self.findings.evidence or self.is_repeated)

    def _where(self, *, is_copy: bool) -> Findings:
        own = (each for each in self.findings.evidence if (each.page_id in self.copies) == is_copy)
        return self.findings.model_copy(update={"evidence": tuple(own)})


class EvidenceFinder:
    """Reads sources and searches them. It keeps its models between calls."""

    def __init__(self, settings: Overrides) -> None:
        self._settings = settings
        self.runtime = Runtime(settings[RuntimeSettings], settings.get(ChatSettings))
        self.embedder = Embedder(settings[EmbedderSettings], self.runtime)
        reranker = (settings.get(RetrieveSettings) or RetrieveSettings()).reranker
        self._reranker = reranker_model(reranker, self.runtime) if reranker else None

    def chunk(self, page: Page) -> tuple[EmbeddedPage, list[Chunk]]:
        """The page with its sentences, and its chunks."""
        (embedded,) = embed_pages([page], self.embedder)
        return embedded, chunk_page(embedded, self.embedder.tokenizer, self._settings[SeekSettings])

    def find(
        self,
        given: Claims,
        sources: Sources,
        reword: Callable[[Claim], Claim] = lambda claim: claim,
        *,
        from_every_source: bool = False,
    ) -> Iterator[ClaimEvidence]:
        """Evidence for each claim, as reworded, from its own sources and those that all share.

        `from_every_source` that speaks of a claim, a sentence is quoted even beyond the budget.
        """
        settings, reworded = self._settings, list(map(reword, given.claims))
        claims, unsearched = with_search_results(reworded, sources.engine, settings)
        opened = ClaimSources(
            given._replace(claims=claims),
            sources,
            self.embedder,
            settings,
            for_verdicts=from_every_source,
        )
        search = PageSearch(
            opened.pages, self.embedder, self._reranker, settings, from_every_source
        )
        unread = count_unread(opened.shared_problems)
        for block in map(opened.admit, in_blocks(claims, CLAIMS_PER_BLOCK)):
            searched = search.search([a.claim for a in block], {a.claim.id: a.found for a in block})
            for admitted, (claim, dropped, found) in zip(block, searched, strict=True):
                own = unsearched.get(claim.id, []) + opened.own_problems(admitted, dropped)
                lists_all = claim.id == claims[0].id or not (found.evidence or admitted.barred)
                problems = (opened.shared_problems if lists_all else opened.shared_in_short) + own
                pages = ChainMap({each.page.id: each.page for each in admitted.found}, opened.pages)
                evidence = tuple(
                    piece.model_copy(update={"fetched": pages[piece.page_id].fetched})
                    for piece in found.evidence
                )
                yield ClaimEvidence(
                    claim,
                    found.model_copy(update={"evidence": evidence}),
                    [Problem(source=each.source, reason=each.reason) for each in problems],
                    {piece.text_sha256: pages[piece.page_id] for piece in evidence},
                    unread + count_unread(own),
                    opened.copies,
                )
