import datetime
import io
import sys

import pytest
from matplotlib.figure import Figure

from claimseek.documents.junk import junk_kind
from claimseek.documents.pages import corpus_pages, extract_page, passage_pages
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.records import RawPage
from tests.support.doubles import claim

ARTICLE = "Die Brücke ist 90 m groß. " + "Sie führt über den Fluss und wird täglich genutzt. " * 8
HTML = f"""<!doctype html><html><head><meta charset="iso-8859-1"><title>Varno</title>
<meta property="article:published_time" content="2021-03-25T08:00:00Z"></head><body>
<nav><a href="/">Startseite</a> <a href="/a">Kontakt</a></nav>
<article><p>{ARTICLE}</p></article><footer>Impressum</footer></body></html>"""


def extract(body, content_type="", **settings):
    raw = RawPage(source="https://example.org/a", content_type=content_type, body=body)
    return extract_page(raw, ExtractSettings(**settings))


def pdf(*lines):
    figure, file = Figure(), io.BytesIO()
    for number, line in enumerate(lines):
        figure.text(0.1, 0.9 - 0.1 * number, line)
    figure.savefig(file, format="pdf")
    return file.getvalue()


@pytest.mark.parametrize("extractor", ["trafilatura", "crawl4ai"])
def test_the_main_text_in_the_encoding_that_only_the_page_declares(extractor):
    page = extract(HTML.encode("latin-1"), "text/html", extractor=extractor)
    assert page.text.strip() == ARTICLE.strip()
    assert (page.title, page.language, page.date) == ("Varno", "de", datetime.date(2021, 3, 25))


def test_a_missing_extractor_stops_the_stage_and_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "crawl4ai", None)
    with pytest.raises(ClaimseekError, match=r"pip install .*\[browser\]"):
        extract(HTML.encode(), extractor="crawl4ai")


def test_plain_text_is_unchanged():
    text = "  1 < 2 & <b>so</b>\r\non. "
    assert extract(text.encode("utf-16"), "text/plain").text == text


def test_a_pdf_is_known_by_its_bytes_and_its_lines_are_joined():
    page = extract(
        pdf("News", "The bridge over the river was opened by Mayor", "Brandvik in 1998."),
        "text/html",
    )
    assert page.text == "News\n\nThe bridge over the river was opened by Mayor Brandvik in 1998."


@pytest.mark.parametrize(
    ("body", "content_type", "reason"),
    [
        (b"\x89PNG", "image/png", "image/png is neither text nor a kind of document"),
        (b"%PDF-1.7 and no more", "", "the PDF cannot be read"),
        (pdf(), "", "the PDF has no text layer"),
        (b"<html><body></body></html>", "text/html", "no text"),
        (b"", "text/html", "no text"),
        (b"<html><body><h1>404 Not Found</h1></body></html>", "text/html", "an error page"),
    ],
    ids=["image", "broken PDF", "scan", "blank", "empty", "error page"],
)
def test_what_gives_no_page_gives_a_reason(body, content_type, reason):
    assert extract(body, content_type).reason.startswith(reason)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Oops. The page you wanted doesn’t exist.", "an error page"),
        ("Página no encontrada. Vuelva al inicio.", "an error page"),
        ("抱歉，页面不存在。", "an error page"),
        ("Page not found\n" + "Another headline to read instead\n" * 40, "an error page"),
        ("Please confirm that you are a human.", "a bot check"),
        ("Sign in to continue", "a log-in wall"),
        ("The Varno bridge opened in 1998, two years late. Subscribe to continue reading.", None),
        ("The outage began with an internal server error.", None),
        ("The missing boat was not found, and 404 people left.", None),
        ("The council's new site is fine. " * 30 + "Some visitors saw: page not found.", None),
        ("Page not found: a history of the error. " + "It goes back a long way. " * 90, None),
    ],
    ids=range(11),
)
def test_junk_is_told_from_articles_that_mention_it(text, kind):
    assert junk_kind(text) == kind


def test_passages_are_pages_unchanged_unless_they_are_junk():
    claims = [claim(id="7", passages=(" <p>Kept.</p> ", "Log in to continue."))]
    kept, junk = passage_pages(claims)
    assert (kept.id, kept.source, kept.text) == ("7/passage:0", "passage:0", " <p>Kept.</p> ")
    assert (junk.source, junk.reason) == ("7/passage:1", "a log-in wall")
    assert list(passage_pages(claims, reject_junk=False))[1].text == "Log in to continue."


def test_a_corpus_is_a_table_of_passages(tmp_path):
    (tmp_path / "corpus.csv").write_text("text,url\nBees make honey.,https://example.org/a\n")
    (page,) = corpus_pages(tmp_path / "corpus.csv")
    assert (page.id, page.text, page.url) == (
        "corpus:0",
        "Bees make honey.",
        "https://example.org/a",
    )


def test_lines_wrapped_at_a_fixed_width_are_joined_in_place():
    lines = [
        "<!-- a draft -->",
        "# The bridge over the Varno river and its history",
        "The old bridge over the Varno river was opened by",
        "Queen Mary in 1998, after delays of several years",
        "- a list",
    ]
    expected = "\n".join(lines).replace("by\nQueen", "by Queen")
    assert extract("\n".join(lines).encode(), "text/markdown").text == expected


def test_old_line_ends_part_lines_and_a_guessed_encoding_is_reported(caplog):
    assert extract("Köln news\rThe café is large.\r\n".encode("cp1252")).text == (
        "Köln news\nThe café is large.\r\n"
    )
    assert "a is not UTF-8, and is read as cp1252" in caplog.text


@pytest.mark.parametrize("extractor", ["trafilatura", "crawl4ai"])
def test_a_paragraph_without_spaces_is_kept(extractor):
    paragraph = "青川桥建于1987年，全长九十米，每天有两千辆汽车从桥上通过。" * 5
    html = f"<html><body><article><p>{paragraph}</p></article></body></html>"
    assert extract(html.encode(), "text/html", extractor=extractor).text == paragraph
