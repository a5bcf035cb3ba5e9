import shutil

import pytest
from lxml import html
from playwright.sync_api import sync_playwright

from claimseek.claims.drafts import claims_in
from claimseek.records import Problem
from claimseek.report.check_page import check_page
from claimseek.results import Quote, Result
from tests.support.doubles import page

TAG = "The <b> tag & its kin date from 1993."
ARABIC = "افتتح الجسر عام 1998."
DOCUMENT = page(f"Hello. {TAG}\n{ARABIC}", title=TAG)
DRAFT, _ = claims_in(DOCUMENT)
SOURCE = page(f"Before it. {TAG} After it.", "javascript://%0aalert(1)", title=TAG)


def result(text, verdict):
    start = DOCUMENT.text.index(text)
    quote = Quote(
        **{"source": SOURCE.source, "text_sha256": SOURCE.text_sha256, "date": "2021-03-25"},
        **{"start": 11, "end": 11 + len(TAG), "quote": TAG, "score": 1, "stance": "supports"},
    )
    return Result(
        **{"id": str(start), "claim": text, "start": start, "end": start + len(text)},
        **{"language": "en", "checkable": True, "verdict": verdict, "reason": TAG},
        evidence=[quote],
        problems=[Problem(source='https://example.org/"><b>', reason=TAG)],
    )


@pytest.fixture
def report():
    results = [result(TAG, "supported"), result(ARABIC, "refuted")]
    return check_page("speech.md", DRAFT, results, {SOURCE.text_sha256: SOURCE}, str)


def test_other_peoples_text_stays_text_and_only_web_addresses_are_links(report):
    tree = html.fromstring(report)
    assert "<b> tag" not in report
    assert tree.xpath("string(//h1)") == tree.xpath("string(//mark)") == TAG
    assert tree.xpath("string(//blockquote)") == TAG
    assert tree.xpath("//a[not(starts-with(@href, '#'))]/@href") == ['https://example.org/"><b>']


def test_the_whole_document_is_shown_with_a_sign_beside_each_claim(report):
    (document,) = html.fromstring(report).find_class("document")
    assert document.text_content().strip() == f"Hello. {TAG}✓7\n{ARABIC}✗45"


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_in_a_browser_it_filters_reads_right_to_left_and_asks_for_nothing(report):
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        tab.on("request", requests.append)
        tab.set_content(report)
        tab.get_by_label("Supported").uncheck()
        shown = tab.locator("article:visible h2")
        assert shown.all_inner_texts() == [ARABIC]
        assert shown.evaluate("heading => getComputedStyle(heading).direction") == "rtl"
        tab.emulate_media(media="print")
        assert tab.locator("mark:visible").count() == 1
        assert requests == []
