"""Finding pages through a SearXNG instance, which is the user's own to choose."""

import logging
from datetime import datetime

from httpx2 import Response
from pydantic import BaseModel, ValidationError

from claimseek.errors import ClaimseekError
from claimseek.records import Failure
from claimseek.web.api import Api, NoConnectionError
from claimseek.web.crawl import is_web_address
from claimseek.web.queries import plain_query
from claimseek.web.settings import AGENT, SearxngSettings
from claimseek.web.statuses import UnavailableError, may_pass
from claimseek.web.store import Store, now, stand_in

_MOST_PAGES = 5
_RETRIES = 1

log = logging.getLogger(__name__)


class _Result(BaseModel):
    url: str | None = None


class _Answer(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[list[str]] = []
    fetched: datetime | None = None


class Searxng:
    """An empty list means that nothing was found, and a failure that there was no answer."""

    def __init__(self, settings: SearxngSettings, max_age_hours: float | None = None) -> None:
        if settings.url is None:
            raise ClaimseekError("name your SearXNG instance: --set searxng.url=http://…")
        self._url = settings.url.rstrip("/").removesuffix("/search") + "/search"
        self._api = Api(AGENT, settings.timeout_seconds, _RETRIES, pause_seconds=0)
        conditions = {"url": self._url, "snapshot": settings.snapshot}
        self._store = Store("searches", _Answer, max_age_hours, **conditions)
        self._failed_engines: set[str] = set()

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
        question = f"{page} {query}"
        stored = self._store.get(question)
        if stored and self._store.is_fresh(stored) and not stored.unresponsive_engines:
            return stored
        fields = {"q": query, "format": "json", "pageno": str(page)}
        try:
            answer = self._api.get(self._url, fields, self._read)
        except UnavailableError as error:
            if isinstance(error, NoConnectionError) and not stored:
                raise ClaimseekError(f"{self._url}: {error}; is searxng.url right?") from None
            answer = Failure(reason=str(error))
        if isinstance(answer, Failure):
            return stand_in(stored, self._url, answer.reason) if stored else answer
        self._store.put(question, answer)
        return answer

    def _read(self, reply: Response) -> _Answer | Failure:
        status = reply.status_code
        if status == 403:
            raise ClaimseekError(
                f"{self._url} gives no JSON: add `json` to search.formats in its settings.yml"
            )
        if status == 429:  # Its limit is four requests an hour, which no retry outlasts.
            return Failure(reason="HTTP 429 (rate limited: switch its server.limiter off)")
        if may_pass(status):
            raise UnavailableError(f"HTTP {status}")
        if status != 200:
            return Failure(reason=f"HTTP {status}")
        try:
            answer = _Answer.model_validate_json(reply.content)
        except ValidationError:
            return Failure(reason="the reply is not SearXNG's")
        failed = [": ".join(engine) for engine in answer.unresponsive_engines]
        if failed and not answer.results:
            return Failure(reason=f"no engine answered ({failed[0]})")
        for engine in sorted(set(failed) - self._failed_engines):
            log.warning("SearXNG's results lack an engine's (%s).", engine)
        self._failed_engines.update(failed)
        return answer.model_copy(update={"fetched": now()})
