import shutil

import pytest

from claimseek.errors import ClaimseekError
from claimseek.records import RawPage
from claimseek.web.browser import needs_rendering
from claimseek.web.session import fetch_all
from claimseek.web.settings import CrawlSettings
from tests.support.site import Answer

SETTINGS = CrawlSettings(render=True, private_hosts=["127.0.0.1"], host_delay_seconds=0)
SHELL = '<html><body><main></main><script src="/app.js"></script></body></html>'


def test_only_a_page_without_text_of_its_own_needs_rendering():
    def needs(html):
        return needs_rendering(RawPage(source="a", content_type="text/html", body=html.encode()))

    assert needs(SHELL)
    assert not needs(SHELL.replace("<main>", "<main>" + "Bees make honey. " * 30))
    assert not needs("<html><body>Short.</body></html>")


def test_a_missing_browser_says_what_to_do():
    with pytest.raises(ClaimseekError, match="needs Chromium"):
        list(fetch_all([], SETTINGS.model_copy(update={"browser": "no-such-browser"})))


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_scripts_run_and_the_browser_is_fenced_like_the_fetcher(site):
    script = f"""
        fetch('http://localhost:{site.port}/private').catch(() => 0);
        fetch('/disallowed').catch(() => 0);
        new WebSocket('ws://127.0.0.1:{site.port}/socket');
        fetch('/story').then(r => r.text()).then(t => document.querySelector('main').append(t));
    """
    site.routes = {
        "/robots.txt": Answer("User-agent: *\nDisallow: /disallowed"),
        "/app": Answer(SHELL),
        "/app.js": Answer(script, headers={"Content-Type": "text/javascript"}),
        "/story": Answer("Die Brücke ist alt."),
    }
    (page,) = fetch_all([site.url("/app")], SETTINGS)
    assert "<main>Die Brücke ist alt.</main>" in page.body.decode()
    assert site.asked_for() == ["/app", "/app.js", "/story"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_page_whose_script_did_not_come_is_asked_for_again(site):
    script = "document.querySelector('main').append('Bees hum. '.repeat(30))"
    site.routes = {"/app": Answer(SHELL)}
    list(fetch_all([site.url("/app")], SETTINGS))
    site.routes["/app.js"] = Answer(script, headers={"Content-Type": "text/javascript"})
    (page,) = fetch_all([site.url("/app")], SETTINGS)
    assert b"<main>Bees hum." in page.body
