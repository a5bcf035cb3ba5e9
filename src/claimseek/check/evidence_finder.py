"""From claims and their sources to evidence in one go."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from claimseek.check.claim_lists import ClaimLists
from claimseek.check.copies import Copies
from claimseek.check.inputs import Claims, Sources
from claimseek.check.sources import parts_left_out, read_pages, with_search_results
from claimseek.config.overrides import Overrides
from claimseek.corpus.sentence_vectors import EmbeddedPage, embed_pages
from claimseek.evidence.chunking import chunk_page
from claimseek.evidence.search import PageSearch
from claimseek.evidence.settings import RetrieveSettings, SeekSettings
from claimseek.models.embedder import Embedder
from claimseek.models.pairs import reranker_model
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, EmbedderSettings, RuntimeSettings
from claimseek.records import Chunk, Claim, Findings, Page, Problem, Skipped

_LEAKS = {"fact_check": "guarded: a fact check", "later": "guarded: dated after the claim"}
_A_COPY = "a copy of the document itself"


class ClaimEvidence(NamedTuple):
    """A claim's evidence, and the sources that gave none for a reason."""

    claim: Claim
    findings: Findings
    problems: list[Problem]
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
        return any(problem.reason == _A_COPY for problem in self.problems)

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
        pages, failed = read_pages(given._replace(claims=claims), sources, settings)
        # An answer may well repeat a passage word for word, so a passage is never a copy.
        passages = [f"passage:{number}" for number in range(len(sources.passages))]
        copies = Copies(
            given.draft and given.draft.page, (p for p in pages.values() if p.id not in passages)
        )
        lists = ClaimLists(pages.values())
        # What may be a source is searched for a verdict, which reads it apart.
        reads_copies = from_every_source and copies.may_be_sources
        repeating = {}
        for claim in claims:
            written = given.written[claim.id].text
            own = {*claim.sources, *sources.names}
            listing = filter(own.__contains__, lists.listing(written, claim.text))
            copied = [] if reads_copies else copies.repeating(written)
            repeating[claim.id] = list(dict.fromkeys([*copied, *listing]))

        def with_sources(claim: Claim) -> Claim:
            names = (*claim.sources, *sources.names, *passages)
            own = tuple(name for name in names if name not in repeating[claim.id])
            return claim.model_copy(update={"sources": own})

        search = PageSearch(pages, self.embedder, self._reranker, settings, from_every_source)
        for claim, dropped, found in search.search(map(with_sources, claims)):
            problems = unsearched.get(claim.id, [])
            for source, page in claim.page_ids.items():
                if page in dropped:
                    problems.append(Skipped(source=source, reason=_LEAKS[dropped[page]]))
                elif page in failed:
                    problems.append(failed[page].model_copy(update={"source": source}))
                elif page in pages:
                    problems += parts_left_out(pages[page])
            problems += [Skipped(source=name, reason=_A_COPY) for name in repeating[claim.id]]
            evidence = tuple(
                piece.model_copy(update={"fetched": pages[piece.page_id].fetched})
                for piece in found.evidence
            )
            yield ClaimEvidence(
                claim,
                found.model_copy(update={"evidence": evidence}),
                [Problem(source=each.source, reason=each.reason) for each in problems],
                {piece.text_sha256: pages[piece.page_id] for piece in evidence},
                len({each.source for each in problems if not isinstance(each, Skipped)}),
                copies,
            )
