import json
from datetime import timedelta

import pytest

from claimseek.records import Problem
from claimseek.storage.cache import Cache
from claimseek.web import store
from claimseek.web.session import fetch_all
from claimseek.web.settings import CrawlSettings
from tests.support.site import Answer

DATE = "Mon, 02 Mar 2026 08:00:00 GMT"
PIPELINE, COMMAND, REFRESH = None, 1, 0


@pytest.fixture
def fetch(site):
    def outcome(max_age_hours):
        values = {"private_hosts": ["127.0.0.1"], "host_delay_seconds": 0, "retries": 0}
        (page,) = fetch_all([site.url("/a")], CrawlSettings(max_age_hours=max_age_hours, **values))
        return page

    return outcome


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(hours):
        then = store.now() + timedelta(hours=hours)
        for module in ("store", "fetch"):
            monkeypatch.setattr(f"claimseek.web.{module}.now", lambda: then)
        return then

    return move_the_clock


def test_a_command_sees_a_change_after_an_hour_and_the_pipeline_never(site, fetch, wait):
    site.routes["/a"] = [Answer("old"), Answer("new"), Answer("newest")]
    snapshot = fetch(PIPELINE)
    assert fetch(COMMAND) == snapshot
    wait(2)
    assert [fetch(age).body for age in (COMMAND, COMMAND, REFRESH)] == [b"new", b"new", b"newest"]
    assert fetch(PIPELINE) == snapshot


def test_an_unchanged_page_is_confirmed_at_the_address_that_gave_it(site, fetch, wait):
    site.routes["/a"] = Answer(status=302, headers={"Location": "/b"})
    page = Answer("alpha", headers={"ETag": '"1"', "Last-Modified": DATE})
    site.routes["/b"] = [page, Answer(status=304)]
    fetch(COMMAND)
    later = wait(2)
    confirmed = fetch(COMMAND)
    assert (confirmed.body, confirmed.fetched) == (b"alpha", later)
    redirect, last = (request.headers for request in site.requests[-2:])
    assert (last["If-None-Match"], last["If-Modified-Since"]) == ('"1"', DATE)
    assert "If-None-Match" not in redirect


def test_a_page_that_was_stored_without_a_date_is_old_and_is_kept(site, fetch):
    old = json.dumps({"source": site.url("/a"), "body": "b2xk"}).encode()
    Cache("pages", snapshot="first", render=False).put({site.url("/a"): old})
    site.routes["/a"] = [Answer(status=503), Answer("new")]
    assert [fetch(age).body for age in (COMMAND, COMMAND, PIPELINE)] == [b"old", b"new", b"old"]


def test_offline_the_copy_serves_with_its_date_but_not_for_a_refresh(site, fetch, wait, caplog):
    site.routes["/a"] = Answer("alpha")
    page = fetch(COMMAND)
    site.close()
    wait(2)
    assert fetch(REFRESH).reason == "could not connect"
    assert fetch(COMMAND) == page
    assert f"could not connect, so the copy of {page.fetched:%Y-%m-%d}" in caplog.text


@pytest.mark.parametrize("gone", [Answer(status=404), Answer(status=410), Answer("404 Not Found")])
@pytest.mark.parametrize("age", [COMMAND, REFRESH])
def test_a_page_that_has_gone_never_comes_back_from_the_cache(site, fetch, wait, gone, age):
    site.routes["/a"] = [Answer("alpha"), gone, Answer(status=503)]
    snapshot = fetch(PIPELINE)
    wait(2 * age)
    assert getattr(fetch(age), "body", None) != b"alpha"
    assert fetch(COMMAND) == Problem(source=site.url("/a"), reason="HTTP 503")
    assert fetch(PIPELINE) == snapshot
