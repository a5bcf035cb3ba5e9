"""The main text of an HTML page, without menus, notices and comments."""

import datetime
import re

from lxml.etree import HTMLParser, fromstring
from trafilatura import bare_extraction, extract_metadata
from trafilatura.settings import Document

from claimseek.documents.content import Content
from claimseek.documents.settings import Extractor
from claimseek.errors import ClaimseekError, needing_extra

_ROOT = re.compile("<html", re.IGNORECASE)
# The extensive search takes any date in the text for the page's own.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}


def read_html(html: str, extractor: Extractor) -> Content:
    """The text by the chosen extractor. Title and date are always trafilatura's."""
    if not _ROOT.search(html):  # trafilatura takes a short fragment for something else.
        html = f"<html><body>{html}</body></html>"
    _refuse_deep_nesting(html)
    text = _by_crawl4ai(html) if extractor == "crawl4ai" else _by_trafilatura(html)
    about = extract_metadata(html, date_config=dict(_DATE_SEARCH))
    date = datetime.date.fromisoformat(about.date) if about.date else None
    return Content(text, about.title, date)


def _refuse_deep_nesting(html: str) -> None:
    """The parser would stop there, and give the text so far as if it were all."""
    parser = HTMLParser(encoding="utf-8")
    fromstring(html.encode(errors="replace"), parser)
    if any("Excessive depth" in str(entry) for entry in parser.error_log):
        raise ClaimseekError("its elements are nested more than 255 deep")


def _by_trafilatura(html: str) -> str:
    document = bare_extraction(html, include_comments=False)
    return document.text or "" if isinstance(document, Document) else ""


def _by_crawl4ai(html: str) -> str:
    """Its scraper and pruning filter, which need no browser."""
    with needing_extra("browser"):
        from crawl4ai import DefaultMarkdownGenerator, LXMLWebScrapingStrategy, PruningContentFilter

    generator = DefaultMarkdownGenerator(
        content_filter=PruningContentFilter(),
        options={"ignore_links": True, "ignore_images": True, "ignore_emphasis": True},
    )
    cleaned = LXMLWebScrapingStrategy().scrap("", html).cleaned_html
    markdown = generator.generate_markdown(cleaned, citations=False)
    return str(markdown.fit_markdown.strip() or markdown.raw_markdown.strip())
