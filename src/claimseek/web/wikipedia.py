"""Searching Wikipedia through the MediaWiki Action API: one request at a time, and cached."""

import re
import time

import urllib3
from pydantic import BaseModel, ValidationError

from claimseek.errors import ClaimseekError
from claimseek.records import Article, Failure
from claimseek.storage.cache import Cache
from claimseek.web.queries import plain_query
from claimseek.web.settings import AGENT, WikipediaSettings

_LONGEST_QUERY = 300
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_PASSING_CODES = ("maxlag", "ratelimited", "cirrussearch-too-busy", "cirrussearch-backend-error")
_LONGEST_WAIT_SECONDS = 120
_FAILURES_IN_A_ROW = 5
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "generator": "search",
    "gsrqdprofile": "perfield_builder_relaxed",
    "prop": "extracts|pageprops|info",
    "exintro": "1",
    "explaintext": "1",
    "exlimit": "20",
    "ppprop": "disambiguation",
    "inprop": "url",
    "redirects": "1",
    "maxlag": "5",
}


class _Page(BaseModel):
    """A page that was deleted since it was indexed has a title and little else."""

    pageid: int | None = None
    title: str
    index: int = 0
    extract: str = ""
    fullurl: str | None = None
    pageprops: dict[str, str] = {}


class _Query(BaseModel):
    pages: list[_Page] = []


class _Error(BaseModel):
    code: str


class _Answer(BaseModel):
    batchcomplete: bool = False
    query: _Query | None = None
    error: _Error | None = None

    @property
    def articles(self) -> list[Article]:
        """Best first, each once, and without disambiguation pages."""
        pages = sorted(self.query.pages if self.query else [], key=lambda page: page.index)
        return [
            Article(title=page.title, extract=page.extract.strip(), url=page.fullurl)
            for page in {page.pageid: page for page in pages}.values()
            if page.extract.strip() and "disambiguation" not in page.pageprops
        ]


class Wikipedia:
    """An empty list means that there is no article, and a failure that there was no answer."""

    def __init__(self, settings: WikipediaSettings) -> None:
        self._settings = settings
        about = "; ".join(filter(None, ["fact-checking research", settings.contact]))
        self._pool = urllib3.PoolManager(headers={"User-Agent": f"{AGENT} ({about})"})
        self._cache = Cache("wikipedia", snapshot=settings.snapshot)
        self._free_at = 0.0
        self._failures_in_a_row = 0

    def search(self, name: str, count: int, language: str) -> list[Article] | Failure:
        """At most `count` articles, from the edition in the settings or else of `language`."""
        words = plain_query(name)
        edition = self._settings.language or language
        if not re.search(r"\w", words):
            return []
        if len(words) > _LONGEST_QUERY:
            return Failure(reason=f"Wikipedia takes at most {_LONGEST_QUERY} characters a query")
        if edition == "und" or not re.fullmatch("[a-z][a-z-]*", edition):
            return Failure(reason=f"{edition!r} is no edition; wikipedia.language can name one")
        url = self._settings.api_url.replace("{language}", edition)
        question = f"{url} {count} {words}"
        if stored := self._cache.get(question):
            return _Answer.model_validate_json(stored).articles
        answer = self._ask(url, _QUERY | {"gsrsearch": words, "gsrlimit": str(count)})
        if isinstance(answer, Failure):
            self._count_failure(url, answer)
            return answer
        self._failures_in_a_row = 0
        self._cache.put({question: answer.model_dump_json().encode()})
        return answer.articles

    def check_access(self) -> None:
        """Make sure, past the cache, that the API answers."""
        url = self._settings.api_url.replace("{language}", self._settings.language or "en")
        if isinstance(answer := self._ask(url, _QUERY | {"gsrsearch": "Earth"}), Failure):
            raise ClaimseekError(f"{url}: {answer.reason}")

    def _count_failure(self, url: str, failure: Failure) -> None:
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
            raise ClaimseekError(
                f"{url} failed {_FAILURES_IN_A_ROW} searches in a row ({failure.reason}); "
                "the answers so far are cached, so another run continues from here"
            )

    def _ask(self, url: str, fields: dict[str, str]) -> _Answer | Failure:
        for attempt in range(self._settings.retries + 1):
            time.sleep(max(0, self._free_at - time.monotonic()))
            outcome, retry_after = self._request(url, fields)
            pause = self._settings.pause_seconds * (1 if retry_after is None else 2**attempt)
            wait = min(retry_after or 0, _LONGEST_WAIT_SECONDS)
            self._free_at = time.monotonic() + max(pause, wait)
            if retry_after is None:
                break
        return outcome

    def _request(self, url: str, fields: dict[str, str]) -> tuple[_Answer | Failure, float | None]:
        """The outcome and, if asking again may help, the seconds to wait first."""
        try:
            reply = self._pool.request(
                "GET",
                url,
                fields=fields,
                timeout=self._settings.timeout_seconds,
                retries=False,
            )
        except urllib3.exceptions.HTTPError:
            return Failure(reason="no connection, or no reply in time"), 0
        header = reply.headers.get("Retry-After", "")
        wait = float(header) if header.isdecimal() else 0
        if reply.status != 200:
            reason = f"HTTP {reply.status}" + " (rate limited)" * (reply.status == 429)
            return Failure(reason=reason), wait if reply.status in _PASSING_STATUSES else None
        try:
            answer = _Answer.model_validate_json(reply.data)
        except ValidationError:
            answer = _Answer()
        if answer.error:
            passes = answer.error.code.startswith(_PASSING_CODES)
            return Failure(reason=f"the API said {answer.error.code}"), wait if passes else None
        if not (answer.query or answer.batchcomplete):
            return Failure(reason="the reply is not the MediaWiki API's"), None
        return answer, None
