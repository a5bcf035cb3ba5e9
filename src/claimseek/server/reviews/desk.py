"""The changes that concern a whole review."""

from collections.abc import Callable
from pathlib import Path
from textwrap import shorten

from claimseek.errors import ClaimseekError
from claimseek.records import Page, RawPage
from claimseek.report.rulings import SignOff
from claimseek.server.engine import Engine
from claimseek.server.library import Library
from claimseek.server.reviews.dossier import Dossier
from claimseek.server.reviews.reading import as_upload, read_draft
from claimseek.server.reviews.records import ConflictError, Review
from claimseek.server.reviews.revisions import revised, sentences_of
from claimseek.server.reviews.runs import Runs
from claimseek.server.reviews.sources import ReviewSources
from claimseek.server.reviews.store import Store

_EXAMPLE = Path(__file__).parents[1] / "example"
_TITLE_CHARACTERS = 60


class Desk:
    """A change leaves sentences waiting, and `runs.start` has them checked."""

    def __init__(self, store: Store, engine: Engine, library: Library) -> None:
        self.store, self.engine, self.library = store, engine, library
        self.runs = Runs(store, engine, library)

    def create(self, draft: Page, *, uses_library: bool) -> str:
        """A new review's id. A typed draft is called by its first words."""
        sentences = sentences_of(draft)
        opening = sentences[0].said if sentences else draft.text
        title = shorten(opening, _TITLE_CHARACTERS, placeholder="…").lstrip("…")
        review = Review(
            title=draft.source if draft.source != "text" else title or opening[:_TITLE_CHARACTERS],
            library=self.library.fingerprint() if uses_library else None,
        )
        with self.store.created(review, draft) as dossier:
            dossier.put_draft(draft, sentences)
            return dossier.id

    def create_example(self) -> str:
        """The letter that the README checks, with the pages that speak of its town."""
        letter = _EXAMPLE / "letter.md"
        draft = read_draft(letter.name, letter.read_bytes(), self.engine.settings)
        name = self.create(draft, uses_library=False)
        for file in sorted(_EXAMPLE.glob("sources/*")):
            self.add_source(name, RawPage(source=file.name, body=file.read_bytes()))
        return name

    def revise(self, name: str, draft: Page, version: int) -> None:
        """Replace the draft, if it is still the `version` that was edited."""
        sentences = sentences_of(draft)
        with self.store.opened(name) as dossier:
            dossier.require_unsigned()
            if dossier.review.draft_version != version:
                raise ConflictError("another tab has changed the draft since you began to edit it")
            new = [each.but(version=dossier.revision + 1) for each in sentences]
            dossier.put_draft(draft, revised(dossier.sentences(with_removed=True), new))
        self.runs.stop(name)

    def add_source(self, name: str, raw: RawPage) -> None:
        """It replaces an upload of the same name."""
        if self.library.has(raw.source) and Path(raw.source).exists():
            raise ClaimseekError(f"{raw.source} is also a source of the server: rename your file")
        upload = as_upload(raw, self.engine.settings)
        self._change_sources(name, lambda dossier: dossier.put_upload(upload, raw.body))

    def remove_source(self, name: str, source: str) -> None:
        """One of the review's own."""
        self._change_sources(name, lambda dossier: dossier.remove_upload(source))

    def use_library(self, name: str, is_used: bool) -> None:
        """Search the server's sources too, or no longer."""
        fingerprint = self.library.fingerprint() if is_used else None
        self._change_sources(name, lambda dossier: dossier.update(library=fingerprint))

    def catch_up(self, name: str) -> bool:
        """Whether the server's sources have changed for a review, which is then checked again."""
        with self.store.opened(name) as dossier:
            review = dossier.review
        is_fixed = review.sign_off or review.library is None
        if is_fixed or review.library == self.library.fingerprint():
            return False
        self.use_library(name, is_used=True)
        self.runs.start(name)
        return True

    def sign(self, name: str, sign_off: SignOff | None, revision: int) -> None:
        """Sign what the page has shown, or withdraw the sign-off."""
        if sign_off and self.catch_up(name):
            raise ConflictError("the server's sources have changed: the claims are checked again")
        with self.store.opened(name) as dossier:
            if dossier.revision != revision:
                raise ConflictError("the review has just changed: look at it again")
            waiting = sum(each.is_waiting and not each.decision for each in dossier.sentences())
            if sign_off and waiting:
                raise ClaimseekError(f"some sentences are not checked yet ({waiting})")
            dossier.update(sign_off=sign_off)

    def delete(self, name: str) -> None:
        """For good."""
        self.runs.stop(name)
        with self.store.opened(name) as dossier:
            dossier.delete()

    def _change_sources(self, name: str, change: Callable[[Dossier], None]) -> None:
        """Every claim is searched for again. The cache spares the models what they have read."""
        with self.store.opened(name) as dossier:
            dossier.require_unsigned()
            change(dossier)
            sources = ReviewSources(dossier, self.library, self.engine.settings)
            outdated = self.engine.with_its_cache(sources.outdated)
            dossier.update(outdated=outdated, sources_version=dossier.review.sources_version + 1)
            dossier.put(
                *(
                    each.but(is_waiting=each.result.checkable is not False)
                    for each in dossier.sentences(with_removed=True)
                )
            )
        self.runs.stop(name)
