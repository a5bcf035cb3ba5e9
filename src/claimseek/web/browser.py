"""Rendering the pages that need JavaScript, with crawl4ai in the system's Chromium.

The browser has no network of its own. Each of its requests is answered by the fetcher, so the
fence, robots.txt, the delay and the size limit hold for it too.
"""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from claimseek.documents.visible import visible_text
from claimseek.errors import ClaimseekError, needing_extra
from claimseek.records import RawPage
from claimseek.web.settings import CrawlSettings

Fetch = Callable[[str], Awaitable[RawPage]]

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--remote-debugging-port=0",
]
_NEEDED_FOR_TEXT = {"document", "script", "xhr", "fetch"}
_LEAST_VISIBLE_CHARACTERS = 250
_START_SECONDS = 60
_TIMEOUTS_PER_PAGE = 4


def needs_rendering(page: RawPage) -> bool:
    """Whether a page is HTML that has scripts, and next to no text without them."""
    text = visible_text(page) if b"<script" in page.body.lower() else None
    return text is not None and len(text) < _LEAST_VISIBLE_CHARACTERS


class Browser:
    """Renders one page at a time. Start and close it within one event loop."""

    def __init__(self, fetch: Fetch, settings: CrawlSettings) -> None:
        self._fetch = fetch
        self._settings = settings
        self._turn = asyncio.Lock()
        self._cleanup = AsyncExitStack()
        self._fetched: dict[str, RawPage] = {}

    async def start(self) -> None:
        """Start Chromium, and connect crawl4ai to it."""
        with needing_extra("browser"):
            from crawl4ai import AsyncWebCrawler, BrowserConfig

        folder = self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        port = await self._launch(Path(folder))
        config = BrowserConfig(cdp_url=f"http://127.0.0.1:{port}", verbose=False)
        crawler = AsyncWebCrawler(config=config, base_directory=folder)
        crawler.crawler_strategy.set_hook("on_page_context_created", self._intercept)
        self._crawler = await self._cleanup.enter_async_context(crawler)

    async def aclose(self) -> None:
        """End what `start` started."""
        await self._cleanup.aclose()

    async def render(self, page: RawPage) -> RawPage:
        """The page's HTML after its scripts have run."""
        from crawl4ai import CacheMode, CrawlerRunConfig

        config = CrawlerRunConfig(
            cache_mode=CacheMode.BYPASS,
            wait_until="networkidle",
            page_timeout=int(1000 * _TIMEOUTS_PER_PAGE * self._settings.timeout_seconds),
            verbose=False,
        )
        url = page.url or page.source
        async with self._turn:
            self._fetched = {url: page}
            result = await self._crawler.arun(url, config=config)
        if not result.html:
            raise ClaimseekError("the browser could not render it")
        body = result.html.encode(errors="replace")
        if len(body) > self._settings.max_bytes:
            raise ClaimseekError(self._settings.too_large)
        # The shell's validators say nothing of what its scripts will fetch another time.
        rendered = {"body": body, "content_type": "text/html; charset=utf-8"}
        return page.model_copy(update=rendered | {"etag": None, "last_modified": None})

    async def _launch(self, profile: Path) -> str:
        names = [self._settings.browser] if self._settings.browser else _PROGRAMS
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            raise ClaimseekError("crawl.render needs Chromium: install it, or set crawl.browser")
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        flags = [*_FLAGS, f"--user-data-dir={profile}", *["--no-sandbox"] * is_root]
        quiet = asyncio.subprocess.DEVNULL
        process = await asyncio.create_subprocess_exec(program, *flags, stdout=quiet, stderr=quiet)

        async def stop() -> None:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()

        self._cleanup.push_async_callback(stop)
        port_file = profile / "DevToolsActivePort"
        for _ in range(10 * _START_SECONDS):
            if port_file.exists() and "\n" in (written := port_file.read_text()):
                return written.partition("\n")[0]
            if process.returncode is not None:
                break
            await asyncio.sleep(0.1)
        raise ClaimseekError(f"{program} did not start")

    async def _intercept(self, page: Any, **_: Any) -> Any:
        await page.unroute_all()
        await page.route("**/*", self._answer)
        return page

    async def _answer(self, route: Any) -> None:
        request = route.request
        if request.method == "GET" and request.resource_type in _NEEDED_FOR_TEXT:
            with suppress(ClaimseekError):
                found = self._fetched.get(request.url) or await self._fetch(request.url)
                await route.fulfill(body=found.body, content_type=found.content_type)
                return
        await route.abort()
