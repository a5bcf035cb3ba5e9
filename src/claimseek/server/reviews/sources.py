"""A review's sources: its own uploads and, if it uses them, the server's."""

import time
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from claimseek.check.inputs import Claims, Sources, read_sources, usable_sources
from claimseek.check.reading import source_page
from claimseek.config.overrides import Overrides
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.records import Page, RawPage
from claimseek.server.engine import with_sources
from claimseek.server.reviews.stored_review import StoredReview
from claimseek.server.server_sources import ServerSources
from claimseek.web.crawl import is_url
from claimseek.web.settings import CrawlSettings

# How coarse a file system's times may be.
_CLOCK_SECONDS = 2


class ReviewSources:
    """They stay as they were in the transaction, so that slow work can be done after it."""

    def __init__(
        self, stored: StoredReview, server_sources: ServerSources, settings: Overrides
    ) -> None:
        self._uploads = {raw.source: raw for raw in stored.raw_uploads()}
        self._server_sources, self._settings = server_sources, settings
        self._is_shared = stored.review.server_sources is not None
        self._quoted, self._outdated = stored.quoted(), stored.review.outdated
        self._opened_at = time.time() - _CLOCK_SECONDS

    def for_checking(self, claims: Claims) -> tuple[Claims, Sources]:
        """The checker's arguments. Without sources, every claim would merely stay open."""
        shared = usable_sources(self._server_sources.names if self._is_shared else [])
        if not (self._uploads or shared):
            raise ClaimseekError("there is nothing to search: add a source")
        return with_sources(claims, list(self._uploads.values())), Sources(shared)

    def lacks(self, page: Page) -> bool:
        """Whether the review does not hold it yet under this name."""
        return self._quoted.get(page.text_sha256, [None])[0] != page.source

    def newly_quoted(self, pages: Iterable[Page]) -> list[tuple[Page, bytes]]:
        """The pages that the review lacks, with their bytes."""
        found = [(page, self._body_of(page)) for page in filter(self.lacks, pages)]
        for page, body in found:
            self._quoted[page.text_sha256] = page.source, sha256(body).hexdigest()
        return found

    def outdated(self) -> tuple[str, ...]:
        """The hashes of the quoted texts that their sources no longer have."""
        return tuple(
            text for text, origin in self._quoted.items() if not self._still_has(text, *origin)
        )

    def has_changed_urls(self) -> bool:
        """Whether one of the server's has lost a text that was quoted, or has it again."""
        return any(
            self._still_has(text, source, body) == (text in self._outdated)
            for text, (source, body) in self._quoted.items()
            if is_url(source) and source not in self._uploads
        )

    def _body_of(self, page: Page) -> bytes:
        """No bytes if a source of the server has changed since the check read it."""
        if (raw := self._raw(page.source)) is None:
            return b""
        is_the_same = page.source in self._uploads or self._is_untouched(page.source)
        return raw.body if is_the_same or self._text_sha256(raw) == page.text_sha256 else b""

    def _is_untouched(self, name: str) -> bool:
        status = None if is_url(name) else Path(name).stat()
        return status is not None and max(status.st_mtime, status.st_ctime) < self._opened_at

    def _still_has(self, text_sha256: str, source: str, body_sha256: str) -> bool:
        """Other bytes may hold the same text, as when a page's advertisements change."""
        raw = self._raw(source)
        if raw is None or sha256(raw.body).hexdigest() == body_sha256:
            return raw is not None
        return self._text_sha256(raw) == text_sha256

    def _text_sha256(self, raw: RawPage) -> str | None:
        page = source_page(raw, self._settings[ExtractSettings])
        return page.text_sha256 if isinstance(page, Page) else None

    def _raw(self, name: str) -> RawPage | None:
        if name in self._uploads or not (self._is_shared and self._server_sources.has(name)):
            return self._uploads.get(name)
        (raw,) = read_sources([name], self._settings[CrawlSettings])
        return raw if isinstance(raw, RawPage) else None
