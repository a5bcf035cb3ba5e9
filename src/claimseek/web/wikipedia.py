"""Searching Wikipedia through the MediaWiki Action API: one request at a time, and cached."""

import re
from datetime import datetime

from httpx2 import Response
from pydantic import BaseModel, ValidationError

from claimseek.errors import ClaimseekError
from claimseek.records import Article, Failure
from claimseek.web.api import Api
from claimseek.web.queries import plain_query
from claimseek.web.settings import AGENT, WikipediaSettings
from claimseek.web.statuses import UnavailableError, status_error
from claimseek.web.store import Store, now, stand_in

_LONGEST_QUERY = 300
_PASSING_CODES = ("maxlag", "ratelimited", "cirrussearch-too-busy", "cirrussearch-backend-error")
_FAILURES_IN_A_ROW = 5
# The editions that are not named by their language's code, or by an older one that is still seen.
_EDITIONS = {
    "nb": "no", "fil": "tl", "gsw": "als", "bho": "bh", "nrf": "nrm", "cbk": "cbk-zam",
    "yue": "zh-yue", "nan": "zh-min-nan", "lzh": "zh-classical", "rup": "roa-rup",
    "sgs": "bat-smg", "vro": "fiu-vro", "iw": "he", "in": "id", "ji": "yi", "mo": "ro",
}  # fmt: skip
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
    fetched: datetime | None = None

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

    def __init__(self, settings: WikipediaSettings, max_age_hours: float | None = None) -> None:
        self._settings = settings
        agent = f"{AGENT} ({'; '.join(filter(None, ['fact-checking research', settings.contact]))})"
        self._api = Api(agent, settings.timeout_seconds, settings.retries, settings.pause_seconds)
        self._store = Store("wikipedia", _Answer, max_age_hours, snapshot=settings.snapshot)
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
        url = self._url(edition)
        question = f"{url} {count} {words}"
        stored = self._store.get(question)
        if stored and self._store.is_fresh(stored):
            return stored.articles
        fields = _QUERY | {"gsrsearch": words, "gsrlimit": str(count)}
        try:
            answer = self._api.get(url, fields, _read)
        except ClaimseekError as error:
            if stored and isinstance(error, UnavailableError):
                return stand_in(stored, url, error).articles
            return self._count_failure(url, error)
        self._failures_in_a_row = 0
        self._store.put(question, answer)
        return answer.articles

    def check_access(self) -> None:
        """Make sure, past the cache, that the API answers."""
        url = self._url(self._settings.language or "en")
        try:
            self._api.get(url, _QUERY | {"gsrsearch": "Earth"}, _read)
        except ClaimseekError as error:
            raise ClaimseekError(f"{url}: {error}") from None

    def _url(self, language: str) -> str:
        return self._settings.api_url.replace("{language}", _EDITIONS.get(language, language))

    def _count_failure(self, url: str, error: ClaimseekError) -> Failure:
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
            raise ClaimseekError(
                f"{url} failed {_FAILURES_IN_A_ROW} searches in a row ({error}); "
                "the answers so far are cached, so another run continues from here"
            )
        return Failure(reason=str(error))


def _read(reply: Response) -> _Answer:
    if reply.status_code != 200:
        raise status_error(reply.status_code)
    try:
        answer = _Answer.model_validate_json(reply.content)
    except ValidationError:
        answer = _Answer()
    if answer.error:
        kind = UnavailableError if answer.error.code.startswith(_PASSING_CODES) else ClaimseekError
        raise kind(f"the API said {answer.error.code}")
    if not (answer.query or answer.batchcomplete):
        raise ClaimseekError("the reply is not the MediaWiki API's")
    return answer.model_copy(update={"fetched": now()})
