"""Fetching many URLs at once, through the cache."""

import atexit
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, aclosing, asynccontextmanager

from anyio.from_thread import start_blocking_portal

from claimseek.documents.junk import junk_kind
from claimseek.documents.visible import visible_text
from claimseek.errors import ClaimseekError
from claimseek.records import Problem, RawPage
from claimseek.web.browser import Browser, needs_rendering
from claimseek.web.client import Client
from claimseek.web.fetch import Fetcher
from claimseek.web.settings import CrawlSettings
from claimseek.web.statuses import UnavailableError
from claimseek.web.store import Store, stand_in

# Pages come out in order. Working this far ahead keeps one slow host from holding up the rest.
_LOOKAHEAD_PER_CONNECTION = 16


def fetch_all(urls: Iterable[str], settings: CrawlSettings) -> Iterator[RawPage | Problem]:
    """Fetch concurrently, and give the outcomes in order. Pages are cached, failures never."""
    with ExitStack() as cleanup:
        # A generator that is left unfinished would be closed only after its thread has gone.
        atexit.register(cleanup.close)
        cleanup.callback(atexit.unregister, cleanup.close)
        # In a thread, requests go on while the caller parses a page or runs a loop of its own.
        portal, session = cleanup.enter_context(start_blocking_portal()), _Session(settings)
        cleanup.enter_context(portal.wrap_async_context_manager(session.opened()))
        pending: deque[Future[RawPage | Problem]] = deque()
        cleanup.callback(lambda: [outcome.cancel() for outcome in pending])
        for url in urls:
            pending.append(portal.start_task_soon(session.outcome, url))
            if len(pending) >= settings.concurrency * _LOOKAHEAD_PER_CONNECTION:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _Session:
    def __init__(self, settings: CrawlSettings) -> None:
        self._settings = settings
        conditions = {"snapshot": settings.snapshot, "render": settings.render}
        self._store = Store("pages", RawPage, settings.max_age_hours, **conditions)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        async with aclosing(Client(self._settings)) as client:
            self._fetcher = Fetcher(client)
            async with aclosing(Browser(self._fetcher.fetch, self._settings)) as self._browser:
                if self._settings.render:
                    await self._browser.start()
                yield

    async def outcome(self, url: str) -> RawPage | Problem:
        stored = self._store.get(url)
        if stored and self._store.is_fresh(stored):
            return stored
        try:
            page = await self._fetcher.fetch(url, stored)
            if self._settings.render and needs_rendering(page):
                page = await self._browser.render(page)
        except UnavailableError as error:
            if stored:
                return stand_in(stored, url, error)
            return Problem(source=url, reason=str(error))
        except ClaimseekError as error:
            self._store.withdraw(url)
            return Problem(source=url, reason=str(error))
        if self._is_a_failure(page):
            self._store.withdraw(url)
        else:
            self._store.put(url, page)
        return page

    def _is_a_failure(self, page: RawPage) -> bool:
        """Whether a page with the status 200 is empty or junk. `extract` counts it later."""
        is_a_shell = self._settings.render and needs_rendering(page)
        return not page.body.strip() or is_a_shell or bool(junk_kind(visible_text(page) or ""))
