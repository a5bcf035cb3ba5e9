"""The checker that all requests and reviews share."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar, cast

from claimseek.check.checker import Checked, Checker
from claimseek.check.evidence_finder import ClaimEvidence
from claimseek.check.inputs import Claims, Sources, read_sources, text_page
from claimseek.check.sources import read_pages
from claimseek.config.overrides import Overrides
from claimseek.corpus.index_files import index_path, open_catalogue
from claimseek.models.embedder import Embedder
from claimseek.records import Problem, RawPage
from claimseek.server.stepwise import Stepwise
from claimseek.server.turns import Turns
from claimseek.storage.cache import using_cache
from claimseek.web.crawl import is_url
from claimseek.web.settings import CrawlSettings

T = TypeVar("T")

_A_CLAIM = "The bridge opened in 1998."


class Engine(Checker):
    """A checker whose methods are called from jobs, which `submit` takes from any thread."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._verifier = self._turns = Turns(self._verifier)
        self.finder.embedder = cast(Embedder, Stepwise(self.finder.embedder, self._turns.give_way))
        self._space = self.submit(lambda: self.finder.embedder.space)
        self.loaded = self.submit(self._load)

    @property
    def settings(self) -> Overrides:
        """All its parameters."""
        return self._settings

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Run a job when its turn comes, or refuse it at once."""
        return self._turns.submit(lambda: self.with_its_cache(work))

    def with_its_cache(self, work: Callable[[], T]) -> T:
        """Without the cache, what a request reads is kept for that request alone."""
        with using_cache(self._uses_cache):
            return work()

    def excluded_from(self, folder: Path) -> list[str]:
        """The patterns of a folder's index, which every search of it follows. For any thread."""
        if not (self._uses_cache and index_path(folder, self._space.result()).exists()):
            return []
        return open_catalogue(folder, self._space.result()).about("exclude")

    def close(self) -> None:
        """Stop the models' thread."""
        self._turns.close()

    def check_claims(self, given: Claims, sources: Sources, **options: Any) -> Iterator[Checked]:
        """As the checker's, in turns."""
        yield from super().check_claims(*self._prepared(given, sources), **options)

    def elsewhere(self, wait: Callable[[], T]) -> T:
        """For a job to call, so that the others go on while it fetches or parses."""
        return self._turns.elsewhere(wait)

    def search(self, given: Claims, sources: Sources) -> list[ClaimEvidence]:
        """The evidence that a check would read."""
        return list(self.finder.find(*self._prepared(given, sources), from_every_source=True))

    def _prepared(self, given: Claims, sources: Sources) -> tuple[Claims, Sources]:
        """A slow host or a long upload holds up only the job that named it."""
        if urls := list(filter(is_url, sources.names)):
            crawl = self._settings[CrawlSettings]
            fetched = self.elsewhere(lambda: list(read_sources(urls, crawl)))
            given = with_sources(given, fetched)
            sources = sources._replace(names=[name for name in sources.names if name not in urls])
        if given.crawled:  # The check then finds their texts in the cache.
            self.elsewhere(lambda: read_pages(given, Sources(), self._settings))
        if sources.names:
            self._turns.wait_for_folders()
        return given, sources

    def _load(self) -> None:
        """The default detector has no model of its own."""
        claims, passage = Claims.of_draft(text_page(_A_CLAIM)), Sources(passages=[_A_CLAIM])
        with using_cache(is_wanted=False):  # An answer from the cache would load nothing.
            for detect in {False, bool(self._detector_name)}:
                list(self.check_claims(claims, passage, detect=detect))


def with_sources(given: Claims, fetched: Sequence[RawPage | Problem]) -> Claims:
    """The claims, each with more sources of its own, whose bytes are at hand."""
    names = [each.source for each in fetched]
    claims = [
        claim.model_copy(update={"sources": tuple(dict.fromkeys([*claim.sources, *names]))})
        for claim in given.claims
    ]
    return given._replace(claims=claims, crawled=[*(given.crawled or ()), *fetched])
