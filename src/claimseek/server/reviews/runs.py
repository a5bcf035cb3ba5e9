"""Checking the sentences that wait or have failed. Each verdict is stored as it comes."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Lock

from claimseek.check.checker import Checked
from claimseek.check.claim_sources import A_COPY
from claimseek.check.inputs import Claims
from claimseek.claims.drafts import Draft, Written
from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Page, Span
from claimseek.server.engine import Engine
from claimseek.server.reviews.records import Sentence
from claimseek.server.reviews.sources import ReviewSources
from claimseek.server.reviews.store import Store
from claimseek.server.reviews.stored_review import StoredReview
from claimseek.server.server_sources import ServerSources

# A person waits for each verdict, and other requests wait for each batch.
_CLAIMS_AT_ONCE = 2

log = logging.getLogger(__name__)


class Runs:
    """At most one for each review."""

    def __init__(self, store: Store, engine: Engine, server_sources: ServerSources) -> None:
        self._store, self._engine, self._server_sources = store, engine, server_sources
        self._latest: dict[str, Future[None]] = {}
        self._lock = Lock()

    def start(self, name: str) -> None:
        """In place of a run that is under way."""
        with self._lock:
            self.stop(name)
            self._latest[name] = self._engine.submit(lambda: self._run(name))

    def stop(self, name: str) -> None:
        """What has been checked is kept."""
        if run := self._latest.pop(name, None):
            run.cancel()

    def state(self, name: str) -> tuple[bool, str | None]:
        """Whether one is under way, and why the last one failed."""
        run = self._latest.get(name)
        if run is None or not run.done():
            return run is not None, None
        error = None if run.cancelled() else run.exception()
        return False, str(error) if error else None

    def _run(self, name: str) -> None:
        try:
            self._check(name)
        except ClaimseekError:
            raise
        except Exception as error:
            log.exception("The check of a review broke off.")
            raise ClaimseekError(f"a fault in claimseek ({error!r}); see its log") from None

    def _check(self, name: str) -> None:
        with self._store.opened(name) as stored:
            stored.require_unsigned()
            failed = (each for each in stored.sentences() if each.result.verdict == "failed")
            stored.put(*(each.but(is_waiting=True) for each in failed))
            waiting = [each for each in stored.sentences() if each.is_waiting]
            sources = ReviewSources(stored, self._server_sources, self._engine.settings)
            draft, versions = stored.draft(), _versions(stored)
        is_first = True
        for is_marked in (True, False):
            if not (own := [each for each in waiting if each.work.is_marked == is_marked]):
                continue
            checked = self._engine.check_claims(
                *sources.for_checking(_claims(own, draft)),
                detect=not is_marked,
                at_once=_CLAIMS_AT_ONCE,
            )
            for sentence, each in zip(own, checked, strict=True):
                new = list(filter(sources.lacks, each.pages.values()))
                pages = self._engine.elsewhere(partial(sources.newly_quoted, new)) if new else []
                with self._store.opened(name) as stored:
                    if _versions(stored) != versions or stored.review.sign_off:
                        return
                    _record(stored, sentence, each, pages)
                    if each.result.checkable and is_first:
                        shared = (p for p in each.result.problems if p.reason != A_COPY)
                        stored.update(problems=tuple(shared))
                        is_first = False


def _versions(stored: StoredReview) -> tuple[int, int]:
    return stored.review.draft_version, stored.review.sources_version


def _claims(sentences: Sequence[Sentence], draft: Page) -> Claims:
    claims, written = [], {}
    for each in sentences:
        result, known = each.result, {"language": draft.language, "date": draft.date}
        claims.append(Claim(id=result.id, text=each.text, context=each.context, **known))
        place = Span(result.start or 0, result.end or 0)
        written[result.id] = Written(result.claim, place, result.citations)
    return Claims(claims, written, Path(), Draft(draft, [], {}))


def _record(
    stored: StoredReview, asked: Sentence, checked: Checked, pages: list[tuple[Page, bytes]]
) -> None:
    for page, body in pages:
        stored.put_page(page, body)
    sentence = stored.sentence(asked.key)
    if sentence.work.is_marked == asked.work.is_marked:
        wording = {"checked_as": checked.result.checked_as or sentence.result.checked_as}
        result, version = checked.result.model_copy(update=wording), stored.revision + 1
        stored.put(sentence.but(result=result, is_waiting=False, result_version=version))
