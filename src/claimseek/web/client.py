"""Single HTTP requests: fenced, spaced out by host, limited in time and size, and retried."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import aiohttp
from yarl import URL

from claimseek.errors import ClaimseekError
from claimseek.web.fence import PrivateAddressError, public_socket
from claimseek.web.settings import AGENT, CrawlSettings

_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_LONGEST_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Reply:
    """A server's answer. Only a 200 has its body read."""

    url: URL
    status: int
    headers: Mapping[str, str]
    body: bytes


class Client:
    """Create, use and close it within one event loop."""

    def __init__(self, settings: CrawlSettings) -> None:
        self._settings = settings
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._host_turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._host_free_at: dict[str, float] = defaultdict(float)
        self._fenced = self._session(aiohttp.TCPConnector(socket_factory=public_socket))
        self._admitted = self._session(aiohttp.TCPConnector())

    async def close(self) -> None:
        """Close all connections."""
        await self._fenced.close()
        await self._admitted.close()

    async def get(self, url: URL, crawl_delay: float = 0) -> Reply:
        """Ask for a URL, without following a redirect. A host gets one request at a time."""
        host = str(url.host)
        clock = asyncio.get_running_loop().time
        delay = max(self._settings.host_delay_seconds, min(crawl_delay, _LONGEST_WAIT_SECONDS))
        retries_left = self._settings.retries
        async with self._host_turns[host]:
            while True:
                await asyncio.sleep(self._host_free_at[host] - clock())
                try:
                    reply = await self._request(url)
                    if reply.status not in _PASSING_STATUSES or not retries_left:
                        return reply
                    delay = max(2 * delay, _retry_after(reply))
                except aiohttp.ClientError as error:
                    if not (retries_left and _may_pass(error)):
                        raise ClaimseekError(_reason(error)) from error
                finally:
                    self._host_free_at[host] = clock() + delay
                retries_left -= 1

    async def _request(self, url: URL) -> Reply:
        settings = self._settings
        admitted = str(url.host) in map(str.lower, settings.private_hosts)
        session = self._admitted if admitted else self._fenced
        try:
            async with (
                self._slots,
                asyncio.timeout(settings.timeout_seconds),
                session.get(url, allow_redirects=False) as response,
            ):
                body = await self._body(response) if response.status == 200 else b""
                return Reply(url, response.status, response.headers, body)
        except TimeoutError:
            raise ClaimseekError(f"timed out after {settings.timeout_seconds:g} s") from None
        except ValueError as error:
            raise ClaimseekError(f"not a valid URL ({error})") from None

    async def _body(self, response: aiohttp.ClientResponse) -> bytes:
        body = bytearray()
        async for block in response.content.iter_chunked(2**16):
            body += block
            if len(body) > self._settings.max_bytes:
                raise ClaimseekError(self._settings.too_large)
        return bytes(body)

    def _session(self, connector: aiohttp.TCPConnector) -> aiohttp.ClientSession:
        about = "; ".join(filter(None, ["fact-checking research crawler", self._settings.contact]))
        return aiohttp.ClientSession(
            connector=connector,
            headers={"User-Agent": f"{AGENT} ({about})"},
            timeout=aiohttp.ClientTimeout(total=None),
        )


def _retry_after(reply: Reply) -> float:
    seconds = reply.headers.get("Retry-After", "")
    return min(float(seconds), _LONGEST_WAIT_SECONDS) if seconds.isdecimal() else 0


def _is_fenced_off(error: aiohttp.ClientError) -> bool:
    return isinstance(getattr(error, "os_error", None), PrivateAddressError)


def _may_pass(error: aiohttp.ClientError) -> bool:
    return not (_is_fenced_off(error) or isinstance(error, aiohttp.ClientSSLError))


def _reason(error: aiohttp.ClientError) -> str:
    if _is_fenced_off(error):
        return "not a public address (crawl.private_hosts can admit it)"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "the host name could not be resolved"
    if isinstance(error, aiohttp.ClientSSLError):
        return "the secure connection failed"
    if isinstance(error, aiohttp.ClientConnectorError):
        return "could not connect"
    return f"the reply broke off or was malformed ({type(error).__name__})"
