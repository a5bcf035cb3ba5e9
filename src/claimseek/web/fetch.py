"""Fetching a page: redirects, with robots.txt obeyed at every step."""

import asyncio

from protego import Protego
from yarl import URL

from claimseek.errors import ClaimseekError
from claimseek.records import RawPage
from claimseek.web.client import Client, Reply
from claimseek.web.fence import web_url
from claimseek.web.settings import AGENT

MAX_REDIRECTS = 10
_REDIRECTS = {301, 302, 303, 307, 308}


class Fetcher:
    """Remembers each site's robots.txt for as long as it lives."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._rules: dict[URL, asyncio.Task[Protego]] = {}

    async def fetch(self, source: str) -> RawPage:
        """The page's bytes. Any other outcome is an error whose message is the reason."""
        reply = await self._follow(web_url(source), obey_robots=True)
        if reply.status != 200:
            raise ClaimseekError(_status_reason(reply.status))
        # Header bytes that are not UTF-8 arrive as surrogates, which JSON cannot hold.
        content_type = reply.headers.get("Content-Type", "").encode(errors="replace").decode()
        return RawPage(
            source=source, url=str(reply.url), content_type=content_type, body=reply.body
        )

    async def _follow(self, url: URL, *, obey_robots: bool) -> Reply:
        for _ in range(MAX_REDIRECTS + 1):
            crawl_delay = await self._ask_permission(url) if obey_robots else 0
            reply = await self._client.get(url, crawl_delay)
            if reply.status not in _REDIRECTS or "Location" not in reply.headers:
                return reply
            url = web_url(reply.headers["Location"], base=url)
        raise ClaimseekError(f"more than {MAX_REDIRECTS} redirects")

    async def _ask_permission(self, url: URL) -> float:
        """Raise unless the URL may be fetched, and give the delay that its site asks for."""
        site = url.origin()
        if site not in self._rules:
            self._rules[site] = asyncio.create_task(self._read_rules(site))
        rules = await self._rules[site]
        if not rules.can_fetch(str(url), AGENT):
            raise ClaimseekError("disallowed by robots.txt")
        return rules.crawl_delay(AGENT) or 0

    async def _read_rules(self, site: URL) -> Protego:
        reply = await self._follow(site / "robots.txt", obey_robots=False)
        # RFC 9309: a missing file allows everything, and a failing server nothing.
        if reply.status >= 500 or reply.status == 429:
            raise ClaimseekError(f"robots.txt could not be read: {_status_reason(reply.status)}")
        return Protego.parse(reply.body.decode("utf-8-sig", errors="replace"))


def _status_reason(status: int) -> str:
    return f"HTTP {status}" + (" (rate limited)" if status == 429 else "")
