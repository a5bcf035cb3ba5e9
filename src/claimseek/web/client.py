"""Single HTTP requests: fenced, spaced out by host, limited in time and size, and retried."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import aiohttp
from yarl import URL

from claimseek.errors import ClaimseekError
from claimseek.web.compression import unpack
from claimseek.web.fence import PrivateAddressError, public_socket
from claimseek.web.settings import AGENT, CrawlSettings
from claimseek.web.statuses import UnavailableError, may_pass, retry_after

_LONGEST_WAIT_SECONDS = 60
_LONGEST_HEADER_BYTES = 2**18  # What Chromium takes.
_MOST_HEADERS = 1000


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

    async def aclose(self) -> None:
        """Close all connections."""
        await self._fenced.close()
        await self._admitted.close()

    async def get(self, url: URL, crawl_delay: float, headers: Mapping[str, str]) -> Reply:
        """Ask for a URL, without following a redirect. A host gets one request at a time."""
        host = str(url.host)
        clock = asyncio.get_running_loop().time
        delay = max(self._settings.host_delay_seconds, min(crawl_delay, _LONGEST_WAIT_SECONDS))
        retries_left = self._settings.retries
        async with self._host_turns[host]:
            while True:
                await asyncio.sleep(self._host_free_at[host] - clock())
                try:
                    reply = await self._request(url, headers)
                    if not (retries_left and may_pass(reply.status)):
                        return reply
                    delay = max(2 * delay, min(retry_after(reply.headers), _LONGEST_WAIT_SECONDS))
                except aiohttp.ClientError as error:
                    failure = _explained(error)
                    if not (retries_left and isinstance(failure, UnavailableError)):
                        raise failure from error
                finally:
                    self._host_free_at[host] = clock() + delay
                retries_left -= 1

    async def _request(self, url: URL, headers: Mapping[str, str]) -> Reply:
        settings = self._settings
        admitted = str(url.host) in map(str.lower, settings.private_hosts)
        session = self._admitted if admitted else self._fenced
        try:
            async with (
                self._slots,
                asyncio.timeout(settings.timeout_seconds),
                session.get(url, headers=headers, allow_redirects=False) as response,
            ):
                body = await self._body(response) if response.status == 200 else b""
                return Reply(url, response.status, response.headers, body)
        except TimeoutError:
            raise UnavailableError(f"timed out after {settings.timeout_seconds:g} s") from None
        except ValueError as error:
            raise ClaimseekError(f"not a valid URL ({error})") from None

    async def _body(self, response: aiohttp.ClientResponse) -> bytes:
        limit, packed = self._settings.max_bytes, bytearray()
        async for block in response.content.iter_chunked(2**16):
            packed += block
            if len(packed) > limit:
                raise ClaimseekError(self._settings.too_large)
        body = unpack(bytes(packed), response.headers.get("Content-Encoding", "").lower(), limit)
        if len(body) > limit:
            raise ClaimseekError(self._settings.too_large)
        return body

    def _session(self, connector: aiohttp.TCPConnector) -> aiohttp.ClientSession:
        about = "; ".join(filter(None, ["fact-checking research crawler", self._settings.contact]))
        return aiohttp.ClientSession(
            connector=connector,
            headers={"User-Agent": f"{AGENT} ({about})", "Accept-Encoding": "gzip, deflate, br"},
            timeout=aiohttp.ClientTimeout(total=None),
            auto_decompress=False,
            max_line_size=_LONGEST_HEADER_BYTES,
            max_field_size=_LONGEST_HEADER_BYTES,
            max_headers=_MOST_HEADERS,
        )


def _explained(error: aiohttp.ClientError) -> ClaimseekError:
    if isinstance(getattr(error, "os_error", None), PrivateAddressError):
        return ClaimseekError("not a public address (crawl.private_hosts can admit it)")
    if isinstance(error, aiohttp.ClientSSLError):
        return ClaimseekError("the secure connection failed")
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return UnavailableError("the host name could not be resolved")
    if isinstance(error, aiohttp.ClientConnectorError):
        return UnavailableError("could not connect")
    return UnavailableError(f"the reply broke off or was malformed ({type(error).__name__})")
