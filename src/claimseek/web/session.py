"""Fetching many URLs at once, through the cache."""

import atexit
from asyncio import AbstractEventLoop, Runner, new_event_loop, run_coroutine_threadsafe
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from threading import Thread

from claimseek.documents.junk import junk_kind
from claimseek.documents.visible import visible_text
from claimseek.errors import ClaimseekError
from claimseek.records import Problem, RawPage
from claimseek.storage.cache import Cache
from claimseek.web.browser import Browser, needs_rendering
from claimseek.web.client import Client
from claimseek.web.fetch import Fetcher
from claimseek.web.settings import CrawlSettings

# Pages come out in order. Working this far ahead keeps one slow host from holding up the rest.
_LOOKAHEAD_PER_CONNECTION = 16


def fetch_all(urls: Iterable[str], settings: CrawlSettings) -> Iterator[RawPage | Problem]:
    """Fetch concurrently, and give the outcomes in order. Pages are cached, failures never."""
    with ExitStack() as cleanup:
        # A generator that is left unfinished would be closed only after its thread has gone.
        atexit.register(cleanup.close)
        cleanup.callback(atexit.unregister, cleanup.close)
        loop, session = cleanup.enter_context(_loop_in_a_thread()), _Session(settings)
        opening = run_coroutine_threadsafe(session.open(), loop)
        pending: deque[Future[RawPage | Problem]] = deque()

        @cleanup.callback
        def close() -> None:
            opening.cancel()
            for outcome in pending:
                outcome.cancel()
            run_coroutine_threadsafe(session.close(), loop).result()

        opening.result()
        for url in urls:
            pending.append(run_coroutine_threadsafe(session.outcome(url), loop))
            if len(pending) >= settings.concurrency * _LOOKAHEAD_PER_CONNECTION:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _loop_in_a_thread() -> Iterator[AbstractEventLoop]:
    """Requests go on while the caller parses a page, and the caller may have a loop of its own."""
    loop = new_event_loop()

    def run() -> None:
        with Runner(loop_factory=lambda: loop):
            loop.run_forever()

    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


class _Session:
    def __init__(self, settings: CrawlSettings) -> None:
        self._settings = settings

    async def open(self) -> None:
        settings = self._settings
        self._client = Client(settings)
        self._fetcher = Fetcher(self._client)
        self._browser = Browser(self._fetcher.fetch, settings)
        self._cache = Cache("pages", snapshot=settings.snapshot, render=settings.render)
        if settings.render:
            await self._browser.start()

    async def close(self) -> None:
        await self._browser.close()
        await self._client.close()

    async def outcome(self, url: str) -> RawPage | Problem:
        if stored := self._cache.get(url):
            return RawPage.model_validate_json(stored)
        try:
            page = await self._fetcher.fetch(url)
            if self._settings.render and needs_rendering(page):
                page = await self._browser.render(page)
        except ClaimseekError as error:
            return Problem(source=url, reason=str(error))
        if not self._is_a_failure(page):
            self._cache.put({url: page.model_dump_json().encode()})
        return page

    def _is_a_failure(self, page: RawPage) -> bool:
        """One that came with the status 200. It goes on to `extract`, which counts it."""
        is_a_shell = self._settings.render and needs_rendering(page)
        return not page.body.strip() or is_a_shell or bool(junk_kind(visible_text(page) or ""))
