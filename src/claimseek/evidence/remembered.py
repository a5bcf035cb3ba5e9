"""Evidence through the cache, so that a second run searches only for what changed."""

from collections.abc import Iterable, Mapping, Sequence

from claimseek.evidence.cover.needs import near_context
from claimseek.evidence.settings import (
    IndexSettings,
    RetrieveSettings,
    SeekSettings,
    SelectSettings,
    ShortlistSettings,
)
from claimseek.models.embedder import Embedder
from claimseek.models.pairs import PairModel
from claimseek.overrides import Overrides
from claimseek.records import Claim, Findings, Page
from claimseek.storage.cache import Cache, digest
from claimseek.storage.fingerprint import CODE_FINGERPRINT

_SECTIONS = ShortlistSettings, SeekSettings, IndexSettings, RetrieveSettings, SelectSettings

Search = tuple[Claim, Sequence[str]]
"""A claim, and the ids of the pages that are searched for it."""


class RememberedFindings:
    """Knows a search by its claim's words and its pages' contents, and not by the claim's id."""

    def __init__(
        self,
        pages: Mapping[str, Page],
        embedder: Embedder,
        reranker: PairModel | None,
        settings: Overrides,
    ) -> None:
        self._contents = {id_: digest(page.model_dump_json()) for id_, page in pages.items()}
        self._cache = Cache(
            "findings",
            code=CODE_FINGERPRINT,
            embedder=embedder.conditions,
            reranker=reranker and reranker.conditions,
            settings=[settings[section].model_dump(mode="json") for section in _SECTIONS],
        )

    def get(self, search: Search) -> Findings | None:
        """What the same search found before."""
        stored, (claim, _) = self._cache.get(self._question(search)), search
        if stored is None:
            return None
        return Findings.model_validate_json(stored).model_copy(update={"claim_id": claim.id})

    def put(self, found: Iterable[tuple[Search, Findings]]) -> None:
        """Keep the findings of some searches."""
        self._cache.put({self._question(s): own.model_dump_json().encode() for s, own in found})

    def _question(self, search: Search) -> str:
        claim, page_ids = search
        contents = [self._contents[page] for page in page_ids]
        return digest(claim.text, claim.language, near_context(claim), contents)
