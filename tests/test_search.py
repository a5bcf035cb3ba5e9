from urllib.parse import parse_qsl, urlsplit

import pytest

from claimseek.errors import ClaimseekError
from claimseek.records import Failure
from claimseek.searching import keywords
from claimseek.web.searxng import Searxng
from claimseek.web.settings import SearxngSettings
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
    assert keywords(text) == "bridge Ely finally opened heavy traffic Queen Ada"
    assert len(keywords("".join(map(chr, range(0x4E00, 0x5200))))) <= 300
