"""What each claim may be searched in: the pages that were read, and those that libraries find."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from claimseek.check.claim_lists import ClaimLists
from claimseek.check.copies import Copies
from claimseek.check.folders import open_sources
from claimseek.check.inputs import Claims, Sources
from claimseek.check.reading import parts_left_out
from claimseek.check.sources import read_pages, require_one_file
from claimseek.config.overrides import Overrides
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.candidates import Leak
from claimseek.evidence.guard import LeakageGuard
from claimseek.evidence.library_pages import Standing, pages_to_read
from claimseek.evidence.retraction_kinds import RetractionKinds
from claimseek.evidence.settings import GuardSettings
from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Page, Problem, Skipped
from claimseek.report.folder_problems import summary

A_COPY = "a copy of the document itself"
_LEAKS = {"fact_check": "guarded: a fact check", "later": "guarded: dated after the claim"}


class Admitted(NamedTuple):
    """A claim with the sources that it may use, the libraries' pages, and what it may not use."""

    claim: Claim
    found: list[EmbeddedPage]
    barred: list[Problem]


class ClaimSources:
    """The sources of one run. `for_verdicts` tells that copies will be read apart."""

    def __init__(
        self,
        given: Claims,
        sources: Sources,
        encoder: Encoder,
        settings: Overrides,
        *,
        for_verdicts: bool,
    ) -> None:
        self._given, self._encoder, self._guarding = given, encoder, settings[GuardSettings]
        names, self._libraries, folders = open_sources(sources, encoder, settings)
        self.pages, self._failed = read_pages(given, sources._replace(names=names), settings)
        self._names = dict.fromkeys(names)
        self._passages = [f"passage:{number}" for number in range(len(sources.passages))]
        self.copies = Copies(given.draft and given.draft.page)
        self._for_verdicts = for_verdicts
        self._lists = ClaimLists()
        named = self._problems_among(name for name in sources.names if name not in folders)
        by_folder = {
            f: own.problems + self._problems_among(own.names) for f, own in folders.items()
        }
        self.shared_problems = list(dict.fromkeys(chain(named, *by_folder.values())))
        """Those of the files, folders and URLs that serve every claim."""
        self.shared_in_short = named + [summary(f, own) for f, own in by_folder.items() if own]
        """The same, with one for all of a folder's."""

    @cached_property
    def _retraction_kinds(self) -> RetractionKinds | None:
        kinds = RetractionKinds.load()
        return kinds if kinds.applies_to(self._encoder.space) else None

    def admit(self, claims: Sequence[Claim]) -> list[Admitted]:
        """What is searched for each claim."""
        if self._libraries:
            self._encoder.queries([claim.text for claim in claims])  # In one batch, for the cache.
        return list(map(self._admit, claims))

    def own_problems(self, admitted: Admitted, dropped: Mapping[str, Leak]) -> list[Problem]:
        """Those that concern one claim, given the pages that the guard has `dropped`."""
        problems: list[Problem] = []
        for source, page in admitted.claim.page_ids.items():
            if page in dropped:
                problems.append(Skipped(source=source, reason=_LEAKS[dropped[page]]))
            elif page not in self._names:
                problems += self._problems_of(page, source)
        return problems + admitted.barred

    def _admit(self, claim: Claim) -> Admitted:
        named = dict.fromkeys([*claim.sources, *self._names])
        copied = [n for n in named if n in self.pages and self._repeats(self.pages[n], claim)]
        barred: list[Problem] = [Skipped(source=name, reason=A_COPY) for name in copied]

        def standing(page: Page) -> Standing:
            if page.id in named:
                if page.id in claim.sources:
                    require_one_file(page.id, self._given.folder)
                return "barred"  # It is searched already, or reported.
            leak = LeakageGuard([page], self._guarding).leak(claim, page.id)
            if leak or self._repeats(page, claim):
                barred.append(Skipped(source=page.id, reason=_LEAKS[leak] if leak else A_COPY))
                return "barred"
            return "copy" if page.id in self.copies else "source"

        found = {
            each.page.id: each
            for library in self._libraries
            for query in self._encoder.queries([claim.text])
            for each in pages_to_read(claim, query, library, standing, self._retraction_kinds)
        }
        barred += (problem for library in self._libraries for problem in library.missed)
        # An answer may well repeat a passage word for word, so a passage is never a copy.
        sources = (*(name for name in named if name not in copied), *self._passages)
        return Admitted(claim.model_copy(update={"sources": sources}), [*found.values()], barred)

    def _repeats(self, page: Page, claim: Claim) -> bool:
        written = self._given.written[claim.id].text
        # What may be a source is searched for a verdict, which reads it apart.
        is_copied = self.copies.repeats(page, written) and not (
            self._for_verdicts and self.copies.may_be_sources
        )
        return is_copied or self._lists.lists(page, written, claim.text)

    def _problems_among(self, names: Iterable[str]) -> list[Problem]:
        return [problem for name in names for problem in self._problems_of(name, name)]

    def _problems_of(self, page: str, source: str) -> list[Problem]:
        if page in self._failed:
            return [self._failed[page].model_copy(update={"source": source})]
        return parts_left_out(self.pages[page]) if page in self.pages else []
