import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from claimseek.errors import ClaimseekError
from claimseek.records import Failure
from claimseek.storage.cache import Cache
from claimseek.web.search import keywords, make_search
from claimseek.web.searxng import Searxng
from claimseek.web.settings import CrawlSettings, SearxngSettings
from tests.support.doubles import claim
from tests.support.site import Answer


def results(*names, **fields):
    urls = [name if ":" in name or "/" in name else f"https://{name}.example" for name in names]
    return Answer({"results": [{"url": url} for url in urls]} | fields)


def search(site, text="Bees hum.", count=3):
    return Searxng(SearxngSettings(url=site.url("/"))).search(text, count)


def test_pages_are_turned_until_there_are_enough_and_only_web_urls_count(site):
    site.routes["/search"] = [results("a", "notes/a.txt", "file:///a"), results("a", "b", "c", "d")]
    for _ in range(2):
        assert search(site) == [f"https://{name}.example" for name in "abc"]
    assert [path[-8:] for path in site.asked_for()] == ["pageno=1", "pageno=2"]


def test_it_stops_when_nothing_is_new_and_a_claim_gives_no_orders(site):
    site.routes["/search"] = results("a")
    assert len(search(site, '!!ddg :de "Bees" <3 hum! OR site:x')) == 1
    assert len(site.requests) == 2
    query = dict(parse_qsl(urlsplit(site.requests[0].path).query))["q"]
    assert query == "ddg de Bees 3 hum! or site x"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (results(unresponsive_engines=[["bing", "timeout"]]), "no engine answered (bing: timeout)"),
        (Answer(status=429), "HTTP 429 (rate limited: switch its server.limiter off)"),
        (Answer("<html>"), "the reply is not SearXNG's"),
    ],
)
def test_a_failure_is_not_nothing_found_and_is_not_cached(site, answer, reason):
    site.routes["/search"] = [answer, results()]
    assert search(site) == Failure(reason=reason)
    assert search(site) == []


def test_an_instance_that_gives_no_json_or_is_not_named_says_what_to_do(site):
    site.routes["/search"] = Answer(status=403)
    with pytest.raises(ClaimseekError, match="add `json` to search.formats"):
        search(site)
    with pytest.raises(ClaimseekError, match="--set searxng.url="):
        Searxng(SearxngSettings())


def test_keywords_keep_the_names_and_fit_into_a_query():
    text = "The old iron bridge at Ely was finally opened to heavy traffic by Queen Ada in 1998."
    assert keywords(text) == "bridge Ely finally opened traffic Queen Ada 1998"
    assert len(keywords("".join(map(chr, range(0x4E00, 0x5200))))) <= 300


def test_keywords_keep_figures_whole():
    text = "Unemployment throughout eastern provinces dropped sharply, reaching 3.5, or 1,200."
    assert {"3.5", "1,200"} < set(keywords(text).split())


def test_an_answer_that_lacks_an_engines_results_is_used_and_asked_for_again(site, caplog):
    site.routes["/search"] = [results("a", unresponsive_engines=[["bing", "ban"]]), results("b")]
    found = [search(site, count=1) for _ in range(3)]
    assert found == [["https://a.example"], ["https://b.example"], ["https://b.example"]]
    assert len(site.requests) == 2
    assert "bing: ban" in caplog.text


def test_such_an_answer_from_an_earlier_release_serves_only_for_want_of_another(site):
    old = {"results": [{"url": "https://a.example"}], "unresponsive_engines": [["bing", "ban"]]}
    cache = Cache("searches", url=site.url("/search"), snapshot="first")
    cache.put({"1 Bees hum.": json.dumps(old).encode()})
    site.routes["/search"] = [results(unresponsive_engines=[["bing", "ban"]]), results("b")]
    assert search(site, count=1) + search(site, count=1) == [f"https://{x}.example" for x in "ab"]


def test_a_search_gives_five_pages_and_a_refresh_leaves_the_snapshot_alone(site):
    def found(hours):
        settings = {CrawlSettings: CrawlSettings(max_age_hours=hours)}
        settings[SearxngSettings] = SearxngSettings(url=site.url())
        return "".join(url[8] for url in make_search("searxng", settings)(claim()))

    site.routes["/search"] = [results(*"abcdef"), results(*"uvwxyz")]
    ages = None, 1, 0, 1, None
    assert list(map(found, ages)) == ["abcde", "abcde", "uvwxy", "uvwxy", "abcde"]


def test_a_redirect_is_followed_and_the_proxy_is_used(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url())
    monkeypatch.setenv("no_proxy", "elsewhere.invalid")
    site.routes[site.url("/search")] = Answer(status=301, headers={"Location": "/moved"})
    site.routes[site.url("/moved")] = results("a")  # Only a proxy is asked for a whole URL.
    assert search(site, count=1) == ["https://a.example"]


def test_an_instance_that_is_down_stops_the_run(site):
    site.close()
    with pytest.raises(ClaimseekError, match="is searxng.url right"):
        search(site)


def test_a_proxy_that_cannot_be_used_is_explained(site, monkeypatch):
    monkeypatch.setenv("all_proxy", "socks://ann:secret@127.0.0.1:9")
    with pytest.raises(ClaimseekError, match="ALL_PROXY cannot be used") as raised:
        search(site)
    assert "secret" not in str(raised.value)
