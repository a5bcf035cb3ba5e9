import json
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest

from claimseek.errors import ClaimseekError
from claimseek.records import Article, Failure
from claimseek.storage.cache import Cache
from claimseek.text.language import language_code
from claimseek.web.settings import WikipediaSettings
from claimseek.web.wikipedia import Wikipedia
from tests.support.site import Answer

API = "/en/api.php"
NO_HITS = Answer({"batchcomplete": True})


def wiki_page(index, title, **fields):
    own = {"pageid": len(title), "index": index, "title": title, "extract": f"{title} is real.\n"}
    return own | {"fullurl": f"https://wiki.example/{title}"} | fields


def hits(*pages, **fields):
    return Answer({"batchcomplete": True, "query": {"pages": list(pages)} | fields})


def wikipedia(site, max_age_hours=None, **changes):
    values = {"api_url": site.url("/{language}/api.php"), "requests_per_minute": 60_000}
    return Wikipedia(WikipediaSettings(**values | changes), max_age_hours)


def sent(site, number=-1):
    return dict(parse_qsl(urlsplit(site.requests[number].path).query))


def test_one_request_gives_the_articles_in_order_once_and_without_disambiguation(site):
    site.routes[API] = hits(
        wiki_page(3, "Orvan Ferry"),
        wiki_page(2, "Orvan (name)", pageprops={"disambiguation": ""}),
        wiki_page(1, "Orvan"),
        wiki_page(4, "Orvan"),
        wiki_page(5, "Empty list", extract=""),
        {"title": "Deleted", "missing": True},
        searchinfo={"suggestion": "Organ"},
    )
    found = wikipedia(site, contact="me@example.org").search("Orvan", 5, "en")
    assert [article.title for article in found] == ["Orvan", "Orvan Ferry"]
    assert found[0] == Article(
        title="Orvan", extract="Orvan is real.", url="https://wiki.example/Orvan"
    )
    (request,) = site.requests
    assert "me@example.org" in request.headers["User-Agent"]
    wanted = {"gsrsearch": "Orvan", "gsrlimit": "5", "exintro": "1", "exlimit": "20", "maxlag": "5"}
    wanted |= {"gsrqdprofile": "perfield_builder_relaxed", "explaintext": "1", "redirects": "1"}
    wanted |= {"formatversion": "2", "generator": "search", "prop": "extracts|pageprops|info"}
    wanted |= {"action": "query", "format": "json", "ppprop": "disambiguation", "inprop": "url"}
    assert sent(site).items() >= wanted.items()


def test_the_edition_is_the_claims_unless_one_is_named(site):
    site.routes = {"/nl/api.php": NO_HITS, "/de/api.php": NO_HITS}
    assert wikipedia(site).search("Orvan", 5, "nl") == []
    assert wikipedia(site, language="de").search("Orvan", 5, "nl") == []
    for unusable in ("und", "x.example/"):
        assert "wikipedia.language" in wikipedia(site).search("Orvan", 5, unusable).reason
    assert [path[:3] for path in site.asked_for()] == ["/nl", "/de"]


def test_a_name_is_never_read_as_operators(site):
    site.routes[API] = NO_HITS
    wikipedia(site).search('-"Covid-19" AND !intitle:Vac* OR x~2 "-40" ?!!g', 5, "en")
    assert sent(site)["gsrsearch"] == "Covid-19 and intitle Vac or x 2 40 g"
    assert wikipedia(site).search('"*"', 5, "en") == []
    assert "300 characters" in wikipedia(site).search("word " * 70, 5, "en").reason
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    "busy",
    [
        Answer("<h1>Slow down</h1>", 429, {"Retry-After": "1"}),
        Answer({"error": {"code": "maxlag"}}, 200, {"Retry-After": "1"}),
    ],
)
def test_it_waits_as_long_as_it_is_told_and_asks_again(site, busy):
    site.routes[API] = [busy, hits(wiki_page(1, "Orvan"))]
    assert len(wikipedia(site).search("Orvan", 5, "en")) == 1
    assert site.requests[1].at - site.requests[0].at >= 1


@pytest.mark.parametrize(
    ("answer", "reason", "requests"),
    [
        (Answer(status=429), "HTTP 429 (rate limited)", 3),
        (Answer({"error": {"code": "maxlag"}}), "the API said maxlag", 3),
        (Answer({"error": {"code": "badvalue"}}), "the API said badvalue", 1),
        (Answer("<html>A hotel's log-in page"), "the reply is not the MediaWiki API's", 1),
        (Answer({}), "the reply is not the MediaWiki API's", 1),
    ],
)
def test_could_not_ask_is_never_cached_as_no_article(site, answer, reason, requests):
    site.routes[API] = answer
    assert wikipedia(site, retries=2).search("Orvan", 5, "en") == Failure(reason=reason)
    assert len(site.requests) == requests
    site.routes[API] = hits(wiki_page(1, "Orvan"))
    assert len(wikipedia(site).search("Orvan", 5, "en")) == 1


def test_no_article_is_cached_until_the_snapshot_changes(site):
    site.routes[API] = NO_HITS
    for snapshot in ("first", "first", "second"):
        assert wikipedia(site, snapshot=snapshot).search("Orvan", 5, "en") == []
    assert len(site.requests) == 2


def test_a_check_of_access_is_never_answered_by_the_cache(site):
    site.routes[API] = [NO_HITS, Answer(status=403)]
    wikipedia(site).check_access()
    with pytest.raises(ClaimseekError, match="HTTP 403"):
        wikipedia(site).check_access()


def test_a_dead_api_stops_the_run_after_a_few_searches(site):
    site.routes[API] = Answer(status=403)
    live = wikipedia(site)
    with pytest.raises(ClaimseekError, match="5 searches in a row .HTTP 403"):
        [live.search(f"Name {number}", 5, "en") for number in range(100)]


def test_requests_keep_to_the_rate(site):
    assert WikipediaSettings().pause_seconds == 6
    assert WikipediaSettings(contact="me@example.org").pause_seconds == 0.3
    site.routes[API] = NO_HITS
    live = wikipedia(site, requests_per_minute=600)
    for name in "abc":
        live.search(name, 5, "en")
    assert all(later.at - first.at >= 0.1 for first, later in pairwise(site.requests))


@pytest.mark.parametrize(
    ("language", "edition"),
    [("nb", "no"), ("tl", "tl"), ("tgl", "tl"), ("Filipino", "tl"), ("Cantonese", "zh-yue")],
)
def test_an_edition_may_have_another_name_than_its_language(site, language, edition):
    site.routes[f"/{edition}/api.php"] = NO_HITS
    assert wikipedia(site).search("Orvan", 5, language_code(language)) == []


def test_a_redirect_is_followed_and_the_proxy_is_used(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url())
    monkeypatch.setenv("no_proxy", "elsewhere.invalid")
    site.routes[site.url(API)] = Answer(status=301, headers={"Location": "/moved"})
    site.routes[site.url("/moved")] = NO_HITS  # Only a proxy is asked for a whole URL.
    assert wikipedia(site).search("Orvan", 5, "en") == []


def test_an_old_answer_is_asked_for_again_and_serves_if_the_api_is_down(site):
    old = {"query": {"pages": [wiki_page(1, "Old")]}}
    Cache("wikipedia", snapshot="first").put({f"{site.url(API)} 5 a": json.dumps(old).encode()})
    site.routes[API] = [Answer(status=503), hits(wiki_page(1, "New")), hits(wiki_page(1, "Newest"))]
    found = (wikipedia(site, age, retries=0).search("a", 5, "en") for age in (1, 1, 1, 0, None))
    assert [articles[0].title for articles in found] == ["Old", "New", "New", "Newest", "Old"]
