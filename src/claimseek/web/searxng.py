"""Finding pages through a SearXNG instance, which is the user's own to choose."""

import logging

import urllib3
from pydantic import BaseModel, ValidationError

from claimseek.errors import ClaimseekError
from claimseek.records import Failure
from claimseek.storage.cache import Cache
from claimseek.web.crawl import is_web_address
from claimseek.web.queries import plain_query
from claimseek.web.settings import AGENT, SearxngSettings

_MOST_PAGES = 5

log = logging.getLogger(__name__)


class _Result(BaseModel):
    url: str | None = None


class _Answer(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[list[str]] = []


class Searxng:
    """An empty list means that nothing was found, and a failure that there was no answer."""

    def __init__(self, settings: SearxngSettings) -> None:
        if settings.url is None:
            raise ClaimseekError("name your SearXNG instance: --set searxng.url=http://…")
        self._url = settings.url.rstrip("/").removesuffix("/search") + "/search"
        self._settings = settings
        self._pool = urllib3.PoolManager(headers={"User-Agent": AGENT})
        self._cache = Cache("searches", url=self._url, snapshot=settings.snapshot)

    def search(self, text: str, count: int) -> list[str] | Failure:
        """At most `count` http(s) URLs, best first. There is no parameter for that, only pages."""
        query = plain_query(text)
        urls: dict[str, None] = {}
        for page in range(1, _MOST_PAGES + 1):
            answer = self._page(query, page)
            if isinstance(answer, Failure):
                if urls:
                    log.warning("SearXNG gave only some of its results: %s.", answer.reason)
                return list(urls) or answer
            found = (result.url or "" for result in answer.results)
            new = [u for u in found if is_web_address(u) and u not in urls]
            urls |= dict.fromkeys(new)
            if not new or len(urls) >= count:
                break
        return list(urls)[:count]

    def _page(self, query: str, page: int) -> _Answer | Failure:
        if stored := self._cache.get(f"{page} {query}"):
            return _Answer.model_validate_json(stored)
        answer = self._request({"q": query, "format": "json", "pageno": str(page)})
        if isinstance(answer, Failure):
            return answer
        if answer.unresponsive_engines and not answer.results:
            return Failure(
                reason=f"no engine answered ({': '.join(answer.unresponsive_engines[0])})"
            )
        self._cache.put({f"{page} {query}": answer.model_dump_json().encode()})
        return answer

    def _request(self, fields: dict[str, str]) -> _Answer | Failure:
        timeout = self._settings.timeout_seconds
        try:
            reply = self._pool.request(
                "GET", self._url, fields=fields, timeout=timeout, retries=False
            )
        except urllib3.exceptions.ReadTimeoutError:
            return Failure(reason=f"timed out after {timeout:g} s")
        except urllib3.exceptions.HTTPError:
            raise ClaimseekError(f"{self._url}: no connection; is searxng.url right?") from None
        if reply.status == 403:
            raise ClaimseekError(
                f"{self._url} gives no JSON: add `json` to search.formats in its settings.yml"
            )
        if reply.status != 200:
            advice = " (rate limited: switch its server.limiter off)" * (reply.status == 429)
            return Failure(reason=f"HTTP {reply.status}{advice}")
        try:
            return _Answer.model_validate_json(reply.data)
        except ValidationError:
            return Failure(reason="the reply is not SearXNG's")
