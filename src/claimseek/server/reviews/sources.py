"""A review's sources: its own uploads and, if it uses them, the server's."""

from collections.abc import Iterable
from hashlib import sha256

from claimseek.check.inputs import Claims, Sources, read_sources, usable_sources
from claimseek.config.overrides import Overrides
from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.records import Page, RawPage
from claimseek.server.engine import with_sources
from claimseek.server.reviews.stored_review import StoredReview
from claimseek.server.server_sources import ServerSources
from claimseek.web.settings import CrawlSettings


class ReviewSources:
    """They stay as they were in the transaction, so that slow work can be done after it."""

    def __init__(
        self, stored: StoredReview, server_sources: ServerSources, settings: Overrides
    ) -> None:
        self._uploads = {raw.source: raw for raw in stored.raw_uploads()}
        self._server_sources = (
            server_sources if stored.review.server_sources is not None else ServerSources([])
        )
        self._quoted, self._settings = stored.quoted(), settings

    def for_checking(self, claims: Claims) -> tuple[Claims, Sources]:
        """The checker's arguments. Without sources, every claim would merely stay open."""
        shared = usable_sources(self._server_sources.names)
        if not (self._uploads or shared):
            raise ClaimseekError("there is nothing to search: add a source")
        return with_sources(claims, list(self._uploads.values())), Sources(shared)

    def newly_quoted(self, pages: Iterable[Page]) -> list[tuple[Page, bytes]]:
        """The pages that the review does not hold yet under these names, with their bytes."""
        found = []
        for page in pages:
            if self._quoted.get(page.text_sha256, [None])[0] != page.source:
                raw = self._raw(page.source)
                found.append((page, raw.body if raw else b""))
                self._quoted[page.text_sha256] = page.source, sha256(found[-1][1]).hexdigest()
        return found

    def outdated(self) -> tuple[str, ...]:
        """The hashes of the quoted texts that their sources no longer have."""
        return tuple(
            text for text, origin in self._quoted.items() if not self._still_has(text, *origin)
        )

    def _still_has(self, text_sha256: str, source: str, body_sha256: str) -> bool:
        """Other bytes may hold the same text, as when a page's advertisements change."""
        raw = self._raw(source)
        if raw is None or sha256(raw.body).hexdigest() == body_sha256:
            return raw is not None
        page = extract_page(raw, self._settings[ExtractSettings])
        return isinstance(page, Page) and page.text_sha256 == text_sha256

    def _raw(self, name: str) -> RawPage | None:
        if name in self._uploads or not self._server_sources.has(name):
            return self._uploads.get(name)
        (raw,) = read_sources([name], self._settings[CrawlSettings])
        return raw if isinstance(raw, RawPage) else None
