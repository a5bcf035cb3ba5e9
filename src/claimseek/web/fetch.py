"""Fetching a page: redirects, with robots.txt obeyed at every step."""

import asyncio

from protego import Protego
from yarl import URL

from claimseek.errors import ClaimseekError
from claimseek.records import RawPage
from claimseek.web.client import Client, Reply
from claimseek.web.fence import web_url
from claimseek.web.settings import AGENT
from claimseek.web.statuses import may_pass, status_error
from claimseek.web.store import now

MAX_REDIRECTS = 10
_REDIRECTS = {301, 302, 303, 307, 308}


class _RedirectError(ClaimseekError):
    """The redirects lead nowhere."""


class Fetcher:
    """Remembers each site's robots.txt for as long as it lives."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._rules: dict[URL, asyncio.Task[Protego]] = {}

    async def fetch(self, source: str, stored: RawPage | None = None) -> RawPage:
        """The page, which is `stored` if the server confirms that. An error gives the reason."""
        reply = await self._follow(web_url(source), stored, obey_robots=True)
        if stored and reply.status == 304 and _conditions(stored, reply.url):
            return stored.model_copy(update={"fetched": now()})
        if reply.status != 200:
            raise status_error(reply.status)
        return RawPage(
            source=source,
            url=str(reply.url),
            content_type=_header(reply, "Content-Type"),
            body=reply.body,
            fetched=now(),
            etag=_header(reply, "ETag") or None,
            last_modified=_header(reply, "Last-Modified") or None,
        )

    async def _follow(self, url: URL, stored: RawPage | None, *, obey_robots: bool) -> Reply:
        for _ in range(MAX_REDIRECTS + 1):
            crawl_delay = await self._ask_permission(url) if obey_robots else 0
            reply = await self._client.get(url, crawl_delay, _conditions(stored, url))
            if reply.status not in _REDIRECTS or "Location" not in reply.headers:
                return reply
            try:
                url = web_url(reply.headers["Location"], base=url)
            except ClaimseekError as error:
                raise _RedirectError(str(error)) from None
        raise _RedirectError(f"more than {MAX_REDIRECTS} redirects")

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
        # RFC 9309: a file that cannot be found allows everything, and a failing server nothing.
        try:
            reply = await self._follow(site / "robots.txt", None, obey_robots=False)
        except _RedirectError:
            return Protego.parse("")
        if may_pass(reply.status):
            raise status_error(reply.status, "robots.txt could not be read: ")
        return Protego.parse(reply.body.decode("utf-8-sig", errors="replace"))


def _conditions(stored: RawPage | None, url: URL) -> dict[str, str]:
    """The headers of a conditional request. They hold only for the address that gave the page."""
    if stored is None or stored.url != str(url):
        return {}
    validators = {"If-None-Match": stored.etag, "If-Modified-Since": stored.last_modified}
    return {name: value for name, value in validators.items() if value}


def _header(reply: Reply, name: str) -> str:
    # Bytes that are not UTF-8 arrive as surrogates, which JSON cannot hold.
    return reply.headers.get(name, "").encode(errors="replace").decode()
