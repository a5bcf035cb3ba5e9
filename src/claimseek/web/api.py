"""Asking a search API: one request at a time, paced and retried."""

import time
import weakref
from collections.abc import Callable
from typing import TypeVar

import httpx2

from claimseek.errors import ClaimseekError
from claimseek.web.statuses import UnavailableError, retry_after

_LONGEST_WAIT_SECONDS = 120

Answer = TypeVar("Answer")


class NoConnectionError(UnavailableError):
    """Nothing answers at that address."""


class Api:
    """Follows redirects, and goes through the proxy that the environment names."""

    def __init__(self, agent: str, timeout: float, retries: int, pause_seconds: float) -> None:
        self._timeout, self._retries, self._pause_seconds = timeout, retries, pause_seconds
        try:
            self._client = httpx2.Client(
                headers={"User-Agent": agent}, timeout=timeout, follow_redirects=True
            )
        except (ImportError, ValueError, httpx2.InvalidURL):  # Its text may hold a password.
            raise ClaimseekError(
                "the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY cannot be used: give an http(s) "
                "one, or for socks5:// run `pip install socksio`"
            ) from None
        weakref.finalize(self, self._client.close)
        self._free_at = 0.0

    def get(
        self, url: str, fields: dict[str, str], read: Callable[[httpx2.Response], Answer]
    ) -> Answer:
        """The reply, parsed by `read`. An `UnavailableError`, from `read` too, is retried."""
        attempt = 0
        while True:
            time.sleep(max(0, self._free_at - time.monotonic()))
            wait, reply = self._pause_seconds, None
            try:
                return read(reply := self._request(url, fields))
            except UnavailableError:
                asked = min(retry_after(reply.headers), _LONGEST_WAIT_SECONDS) if reply else 0
                wait = max(wait * 2**attempt, asked)
                if attempt == self._retries:
                    raise
            finally:
                self._free_at = time.monotonic() + wait
            attempt += 1

    def _request(self, url: str, fields: dict[str, str]) -> httpx2.Response:
        try:
            return self._client.get(url, params=fields)
        except httpx2.ReadTimeout:
            raise UnavailableError(f"timed out after {self._timeout:g} s") from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise NoConnectionError(f"no connection ({type(error).__name__})") from None
