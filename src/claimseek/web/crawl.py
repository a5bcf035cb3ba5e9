"""Getting the bytes of every source that the claims name, from the web or from disk."""

import asyncio
import mimetypes
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from claimseek.documents.junk import BOT_CHECK, junk_kind
from claimseek.documents.visible import visible_text
from claimseek.errors import ClaimseekError
from claimseek.progress import progress
from claimseek.records import Claim, Problem, RawPage, Skipped
from claimseek.storage.cache import Cache
from claimseek.web.browser import Browser, needs_rendering
from claimseek.web.client import Client
from claimseek.web.fetch import Fetcher
from claimseek.web.settings import CrawlSettings

# Pages come out in order. Working this far ahead keeps one slow host from holding up the rest.
_LOOKAHEAD_PER_CONNECTION = 16


def crawl_claims(
    claims: Iterable[Claim], folder: Path, settings: CrawlSettings
) -> Iterator[RawPage | Problem]:
    """One outcome for each distinct source. Paths are relative to `folder`."""
    files: dict[str, None] = {}
    is_wanted: dict[str, bool] = {}
    for claim in claims:
        files |= dict.fromkeys(source for source in claim.sources if not is_url(source))
        for rank, url in enumerate(source for source in claim.sources if is_url(source)):
            is_wanted[url] = is_wanted.get(url, False) or rank < settings.urls_per_claim
    for source in files:
        yield read_file(source, folder / source, settings, inside=folder)
    urls = [url for url, wanted in is_wanted.items() if wanted]
    if urls:
        yield from progress(fetch_all(urls, settings), "Fetching", "pages", len(urls))
    for url, wanted in is_wanted.items():
        if not wanted:
            yield Skipped(source=url, reason="beyond crawl.urls_per_claim")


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


def is_url(source: str) -> bool:
    """Whether a source is no path."""
    return "://" in source


def read_file(
    source: str, path: Path, settings: CrawlSettings, inside: Path | None = None
) -> RawPage | Problem:
    """A local source. One that a claims file names has to be `inside` that file's folder."""
    try:
        if inside and not _lies_within(path, [inside, *map(Path, settings.more_folders)]):
            reason = "outside the folder of the claims file (crawl.more_folders can admit it)"
            return Problem(source=source, reason=reason)
        with path.open("rb") as file:
            body = file.read(settings.max_bytes + 1)  # A pipe or a device states no size.
        if len(body) > settings.max_bytes:
            return Problem(source=source, reason=settings.too_large)
        return RawPage(
            source=source, content_type=mimetypes.guess_type(path.name)[0] or "", body=body
        )
    except (OSError, ValueError) as error:
        return Problem(source=source, reason=getattr(error, "strerror", None) or str(error))


def _lies_within(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.resolve().is_relative_to(each.expanduser().resolve()) for each in folders)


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
