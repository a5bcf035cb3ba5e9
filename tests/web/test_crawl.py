import asyncio
import gzip
import itertools
import os
import threading
import time
import zlib

import brotli
import pytest

from claimseek.errors import ClaimseekError
from claimseek.records import Problem
from claimseek.web.crawl import crawl_claims
from claimseek.web.fence import is_public, web_url
from claimseek.web.session import fetch_all
from claimseek.web.settings import CrawlSettings
from tests.support.doubles import claim
from tests.support.processes import finish
from tests.support.site import Answer


def settings(**changes):
    return CrawlSettings(**{"private_hosts": ["127.0.0.1"], "host_delay_seconds": 0} | changes)


def told(outcomes):
    return [each.reason if isinstance(each, Problem) else each.body.decode() for each in outcomes]


def fetch(site, *paths, **changes):
    return told(fetch_all(map(site.url, paths), settings(**changes)))


def test_each_text_stays_with_its_url_also_from_the_cache(site):
    site.routes = {
        "/a": Answer("alpha", delay=0.3),
        "/b": Answer(status=403),
        "/c": Answer("gamma"),
    }
    # A host gets one request at a time, so only under another name can /c overtake /a.
    urls = site.url("/a"), site.url("/b"), site.url("/c").replace("127.0.0.1", "localhost")
    for _ in range(2):
        outcomes = fetch_all(urls, settings(private_hosts=["127.0.0.1", "localhost"]))
        assert told(outcomes) == ["alpha", "HTTP 403", "gamma"]
    assert sorted(site.asked_for()) == ["/a", "/b", "/b", "/c"], "only the failure is asked again"


@pytest.mark.parametrize("body", ["Verifying you are human.", "503 Service Unavailable", ""])
def test_a_failure_that_answers_200_is_asked_for_again(site, body):
    site.routes = {"/a": [Answer(body), Answer("alpha")]}
    fetch(site, "/a")
    assert fetch(site, "/a") == ["alpha"]


def test_requests_go_on_while_the_caller_is_busy_with_a_page(site):
    asked = threading.Event()
    site.routes = {"/a": Answer("alpha"), "/b": Answer("beta", delay=0.2)}
    site.routes["/c"] = lambda _: asked.set() or Answer("gamma")
    outcomes = fetch_all(map(site.url, site.routes), settings())
    next(outcomes)
    assert asked.wait(60)
    assert told(outcomes) == ["beta", "gamma"]


def test_pages_are_fetched_from_within_an_event_loop_such_as_a_notebooks(site):
    async def cell():
        return fetch(site, "/a")

    site.routes = {"/a": Answer("alpha")}
    assert asyncio.run(cell()) == ["alpha"]


def test_a_process_ends_though_it_has_not_taken_every_page(site):
    site.routes = {"/a": Answer("alpha"), "/b": Answer("beta")}
    script = (
        "import sys; from claimseek.web.session import CrawlSettings, fetch_all; "
        "pages = fetch_all(sys.argv[1:], CrawlSettings(private_hosts=['127.0.0.1'])); "
        "print(next(pages).body.decode())"
    )
    assert finish("-c", script, site.url("/a"), site.url("/b"))[0] == "alpha\n"


def test_a_new_snapshot_fetches_anew(site):
    site.routes = {"/a": [Answer("old"), Answer("new")]}
    assert fetch(site, "/a") + fetch(site, "/a", snapshot="second") == ["old", "new"]


def test_an_error_page_is_not_text(site):
    site.routes = {"/gone": Answer("<p>We are so sorry.</p>" * 3, status=404)}
    assert fetch(site, "/gone") == ["HTTP 404"]


def test_an_endless_page_costs_one_page(site):
    def drip():
        for _ in range(100):
            time.sleep(0.1)
            yield b"x"

    site.routes = {"/a": Answer("alpha"), "/slow": Answer(drip()), "/c": Answer("gamma")}
    found = fetch(site, "/a", "/slow", "/c", timeout_seconds=1)
    assert found == ["alpha", "timed out after 1 s", "gamma"]


def test_rate_limits_are_waited_out_within_bounds(site):
    limited = Answer("<html>Slow down</html>", 429, {"Retry-After": "1"})
    site.routes = {"/once": [limited, Answer("alpha")], "/always": Answer(status=429)}
    assert fetch(site, "/once", "/always") == ["alpha", "HTTP 429 (rate limited)"]
    first, second = (request.at for request in site.requests if request.path == "/once")
    assert second - first >= 1
    assert site.asked_for().count("/always") == 3


def test_a_host_is_asked_politely(site):
    site.routes = {f"/{n}": Answer("text") for n in range(3)}
    fetch(site, "/0", "/1", "/2", host_delay_seconds=0.2, contact="me@example.org")
    times = [request.at for request in site.requests]
    assert min(later - earlier for earlier, later in itertools.pairwise(times)) >= 0.2
    agent = site.requests[0].headers["User-Agent"]
    assert agent.startswith("claimseek")
    assert "me@example.org" in agent


def test_robots_txt_is_read_once_and_obeyed_after_redirects(site):
    site.routes = {
        "/robots.txt": Answer("User-agent: *\nDisallow: /*secret"),
        "/open": Answer("alpha"),
        "/moved": Answer(status=302, headers={"Location": "/a/secret"}),
    }
    assert fetch(site, "/open", "/moved") == ["alpha", "disallowed by robots.txt"]
    assert sorted(request.path for request in site.requests) == ["/moved", "/open", "/robots.txt"]


def test_a_failing_robots_txt_is_no_permission(site):
    site.routes = {"/robots.txt": Answer(status=503), "/a": Answer("alpha")}
    assert fetch(site, "/a") == ["robots.txt could not be read: HTTP 503"]


def test_redirects_are_bounded(site):
    site.routes = {"/loop": Answer(status=301, headers={"Location": "/loop"})}
    assert fetch(site, "/loop") == ["more than 10 redirects"]


def test_an_interrupted_crawl_asks_only_for_what_remains(site):
    paths = [f"/{n}" for n in range(5)]
    # The crawl works ahead, but finds none of the last pages before it is interrupted.
    site.routes = {path: Answer(path) for path in paths[:3]}
    crawl = fetch_all(map(site.url, paths), settings())
    assert told(itertools.islice(crawl, 3)) == paths[:3]
    crawl.close()
    site.routes = {path: Answer(path) for path in paths}
    assert fetch(site, *paths) == paths
    assert [path for path in site.asked_for() if path in paths[:3]] == paths[:3]


def test_a_private_host_is_not_contacted_unless_admitted(site):
    site.routes = {"/a": Answer("alpha")}
    (reason,) = fetch(site, "/a", private_hosts=[])
    assert reason.startswith("not a public address")
    assert site.requests == []


def test_the_fence_holds_after_a_redirect(site):
    elsewhere = f"http://localhost:{site.port}/inner"
    site.routes = {"/a": Answer(status=302, headers={"Location": elsewhere}), "/inner": Answer("x")}
    (reason,) = fetch(site, "/a")
    assert reason.startswith("not a public address")
    assert site.asked_for() == ["/a"]


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.1.2.3", "169.254.1.1", "100.64.0.1", "224.0.0.1", "0.0.0.0", "::1", "fc00::1",
     "::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:7f00:1::"],
)  # fmt: skip
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


def test_public_addresses():
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1"]))


@pytest.mark.parametrize(
    "url", ["file:///notes.txt", "ftp://example.org/a", "http://", "http://[x"]
)
def test_only_http_urls_are_accepted(url):
    with pytest.raises(ClaimseekError, match="URL"):
        web_url(url)


def test_files_stay_inside_the_claims_folder(tmp_path):
    folder = tmp_path / "claims"
    folder.mkdir()
    (folder / "a.txt").write_text("alpha")
    (tmp_path / "private.txt").write_text("private")
    claims = [claim(sources=("a.txt", "../private.txt", "b.txt")), claim(sources=("a.txt",))]
    assert told(crawl_claims(claims, folder, settings())) == [
        "alpha",
        "outside the folder of the claims file (crawl.more_folders can admit it)",
        "No such file or directory",
    ]


def test_urls_beyond_the_limit_are_reported(site, tmp_path):
    site.routes = {"/a": Answer("alpha")}
    claims = [claim(sources=(site.url("/a"), site.url("/b")))]
    found = told(crawl_claims(claims, tmp_path, settings(urls_per_claim=1)))
    assert found == ["alpha", "beyond crawl.urls_per_claim"]


def test_every_url_of_a_claim_is_read(site, tmp_path):
    site.routes = {f"/{n}": Answer(f"/{n}") for n in range(7)}
    claims = [claim(sources=tuple(map(site.url, site.routes)))]
    assert told(crawl_claims(claims, tmp_path, settings())) == list(site.routes)


@pytest.mark.parametrize(
    ("coding", "pack"),
    [
        ("gzip", gzip.compress),
        ("gzip", lambda text: gzip.compress(text[:9]) + gzip.compress(text[9:])),
        ("deflate", zlib.compress),
        ("deflate", lambda text: zlib.compress(text, wbits=-15)),
        ("br", brotli.compress),
    ],
    ids=["gzip", "two gzip members", "deflate", "bare deflate", "brotli"],
)
def test_a_packed_body_is_read_only_if_it_is_whole_and_fits(site, coding, pack):
    text = " ".join(map(str, range(20_000)))
    bodies = {"/whole": pack(text.encode()), "/bomb": pack(b"x" * 3_000_000)}
    bodies["/cut"] = bodies["/whole"][:-200]
    site.routes = {p: Answer(b, headers={"Content-Encoding": coding}) for p, b in bodies.items()}
    whole, bomb, cut = fetch(site, *bodies, max_megabytes=1)
    assert whole == text
    assert bomb == "larger than 1 MB (crawl.max_megabytes)"
    assert cut.startswith("the reply broke off")


def test_long_and_many_headers_are_taken(site):
    headers = {"Content-Security-Policy": "x" * 40_000} | {f"X-{n}": "y" for n in range(200)}
    site.routes = {"/a": Answer("alpha", headers=headers)}
    assert fetch(site, "/a") == ["alpha"]


@pytest.mark.parametrize(
    ("location", "asked"),
    [
        ("/b%2Fc%3A?to=d%2Fe%3F&f=%7E", "/b%2Fc%3A?to=d%2Fe%3F&f=%7E"),
        ("x/../b c", "/b%20c"),
        ("/br\xfccke", "/br%FCcke"),
    ],
)
def test_an_address_is_asked_for_as_it_was_given(site, location, asked):
    site.routes = {"/a%2F": Answer(status=302, headers={"Location": location})}
    fetch(site, "/a%2F?q=%2F")
    assert site.asked_for() == ["/a%2F?q=%2F", asked]


@pytest.mark.parametrize("location", ["/robots.txt", "about:blank"])
def test_a_robots_txt_whose_redirects_lead_nowhere_is_a_missing_one(site, location):
    site.routes = {"/robots.txt": Answer(status=302, headers={"Location": location})}
    site.routes["/a"] = Answer("alpha")
    assert fetch(site, "/a") == ["alpha"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_pages_are_fetched_in_a_child_that_was_forked_after_a_fetch(site):
    site.routes = {"/a": Answer("alpha"), "/b": Answer("beta")}
    script = """if True:
        import os, signal, sys
        from claimseek.web.session import CrawlSettings, fetch_all
        def show(url):
            (page,) = fetch_all([url], CrawlSettings(private_hosts=['127.0.0.1']))
            print(page.body.decode(), flush=True)
        show(sys.argv[1])
        if os.fork():
            sys.exit(os.wait()[1] != 0)
        signal.alarm(60)
        show(sys.argv[2])
    """
    assert finish("-c", script, site.url("/a"), site.url("/b"))[0] == "alpha\nbeta\n"
