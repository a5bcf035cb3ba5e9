"""Fetching many URLs at once, through the cache."""

import asyncio
from collections import deque
from collections.abc import Iterable, Iterator

from claimseek.documents.junk import BOT_CHECK, junk_kind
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
    with asyncio.Runner() as runner:
        loop, session = runner.get_loop(), _Session(settings)
        pending: deque[asyncio.Task[RawPage | Problem]] = deque()
        try:
            runner.run(session.open())
            for url in urls:
                pending.append(loop.create_task(session.outcome(url)))
                if len(pending) >= settings.concurrency * _LOOKAHEAD_PER_CONNECTION:
                    yield loop.run_until_complete(pending.popleft())
            while pending:
                yield loop.run_until_complete(pending.popleft())
        finally:
            for task in pending:
                task.cancel()
            runner.run(session.close())


class _Session:
    def __init__(self, settings: CrawlSettings) -> None:
        self._settings = settings
        self._cache = Cache("pages", snapshot=settings.snapshot, render=settings.render)

    async def open(self) -> None:
        self._client = Client(self._settings)
        self._fetcher = Fetcher(self._client)
        self._browser = Browser(self._fetcher.fetch, self._settings)
        if self._settings.render:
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
        # A bot check is a failure that may pass. It is kept for `extract` to count, but not cached.
        if junk_kind(visible_text(page) or "") != BOT_CHECK:
            self._cache.put({url: page.model_dump_json().encode()})
        return page
