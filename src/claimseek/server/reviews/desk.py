"""The changes that concern a whole review."""

from collections.abc import Callable, Sequence
from pathlib import Path
from textwrap import shorten

from claimseek.errors import ClaimseekError
from claimseek.records import Page, RawPage
from claimseek.report.last_word import SignOff
from claimseek.server.engine import Engine
from claimseek.server.example import LETTER, SOURCES
from claimseek.server.reviews.edits import edited
from claimseek.server.reviews.reading import as_upload, read_draft
from claimseek.server.reviews.records import ConflictError, Review, Sentence
from claimseek.server.reviews.revisions import revised, sentences_of
from claimseek.server.reviews.runs import Runs
from claimseek.server.reviews.sources import ReviewSources
from claimseek.server.reviews.store import Store
from claimseek.server.reviews.stored_review import StoredReview
from claimseek.server.server_sources import ServerSources

_TITLE_CHARACTERS = 60


class Desk:
    """A change leaves sentences waiting, and `runs.start` has them checked."""

    def __init__(self, store: Store, engine: Engine, server_sources: ServerSources) -> None:
        self.store, self.engine, self.server_sources = store, engine, server_sources
        self.runs = Runs(store, engine, server_sources)

    def create(self, draft: Page, *, uses_server_sources: bool) -> str:
        """A new review's id."""
        sentences = sentences_of(draft)
        review = Review(
            title=_title(draft, sentences),
            server_sources=self.server_sources.fingerprint() if uses_server_sources else None,
        )
        with self.store.created(review, draft) as stored:
            stored.put_draft(draft, sentences)
            return stored.id

    def create_example(self) -> str:
        """The review of the README's letter."""
        draft = read_draft(LETTER.name, LETTER.read_bytes(), self.engine.settings)
        name = self.create(draft, uses_server_sources=False)
        for file in SOURCES:
            self.add_source(name, RawPage(source=file.name, body=file.read_bytes()))
        return name

    def revise(self, name: str, draft: Page, version: int, *, is_typed: bool) -> None:
        """Replace the draft, if it is still the `version` that was edited."""
        if is_typed:
            with self.store.opened(name) as stored:
                old = stored.draft()
            draft = edited(old, draft)
        sentences = sentences_of(draft)
        with self.store.opened(name) as stored:
            stored.require_unsigned()
            if stored.review.draft_version != version:
                raise ConflictError("another tab has changed the draft since you began to edit it")
            new = [each.but(version=stored.revision + 1) for each in sentences]
            stored.put_draft(draft, revised(stored.sentences(with_removed=True), new))
            stored.update(title=_title(draft, sentences))
        self.runs.stop(name)

    def add_source(self, name: str, raw: RawPage) -> None:
        """It replaces an upload of the same name."""
        if self.server_sources.has(raw.source) and Path(raw.source).exists():
            raise ClaimseekError(f"{raw.source} is also a source of the server: rename your file")
        upload = as_upload(raw, self.engine.settings)
        self._change_sources(name, lambda stored: stored.put_upload(upload, raw.body))

    def remove_source(self, name: str, source: str) -> None:
        """One of the review's own."""
        self._change_sources(name, lambda stored: stored.remove_upload(source))

    def use_server_sources(self, name: str, is_used: bool) -> None:
        """Search the server's sources too, or no longer."""
        fingerprint = self.server_sources.fingerprint() if is_used else None
        self._change_sources(name, lambda stored: stored.update(server_sources=fingerprint))

    def catch_up(self, name: str) -> bool:
        """Whether the server's sources have changed for a review, which is then checked again."""
        with self.store.opened(name) as stored:
            review = stored.review
            if review.sign_off or review.server_sources is None:
                return False
            sources = ReviewSources(stored, self.server_sources, self.engine.settings)
        is_changed = review.server_sources != self.server_sources.fingerprint()
        if not (is_changed or self.engine.with_its_cache(sources.has_changed_urls)):
            return False
        self.use_server_sources(name, is_used=True)
        self.runs.start(name)
        return True

    def require_caught_up(self, name: str) -> None:
        """What leaves the desk has to be what the page has shown."""
        if self.catch_up(name):
            raise ConflictError("the server's sources have changed: the claims are checked again")

    def sign(self, name: str, sign_off: SignOff | None, revision: int) -> None:
        """Sign what the page has shown, or withdraw the sign-off."""
        if sign_off:
            self.require_caught_up(name)
        with self.store.opened(name) as stored:
            if stored.revision != revision:
                raise ConflictError("the review has just changed: look at it again")
            # Also those that are decided, as a new source may yet reopen them.
            waiting = sum(each.is_waiting for each in stored.sentences())
            if sign_off and waiting:
                raise ClaimseekError(f"some sentences are not checked yet ({waiting})")
            stored.update(sign_off=sign_off)

    def delete(self, name: str) -> None:
        """For good."""
        self.runs.stop(name)
        with self.store.opened(name) as stored:
            stored.delete()

    def _change_sources(self, name: str, change: Callable[[StoredReview], None]) -> None:
        """Every claim is searched for again. The cache spares the models what they have read."""
        with self.store.opened(name) as stored:
            stored.require_unsigned()
            change(stored)
            sources = ReviewSources(stored, self.server_sources, self.engine.settings)
            outdated = self.engine.with_its_cache(sources.outdated)
            version, revision = stored.review.sources_version + 1, stored.revision + 1
            stored.update(outdated=outdated, sources_version=version, problems=())
            stored.put(
                *(
                    each.but(is_waiting=each.result.checkable is not False, result_version=revision)
                    for each in stored.sentences(with_removed=True)
                )
            )
        self.runs.stop(name)


def _title(draft: Page, sentences: Sequence[Sentence]) -> str:
    """A file's name, or a typed draft's first words. Exports show it, so it follows the draft."""
    if draft.source != "text":
        return draft.source
    opening = sentences[0].said if sentences else draft.text
    title = shorten(opening, _TITLE_CHARACTERS, placeholder="…").lstrip("…")
    return title or opening[:_TITLE_CHARACTERS]
