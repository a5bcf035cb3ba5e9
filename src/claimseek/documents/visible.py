"""A quick look at an HTML page's text, menus and all, for decisions taken before extraction."""

from typing import Any

import lxml.html
from lxml.etree import LxmlError

from claimseek.records import RawPage
from claimseek.storage.encoding import decode

_SHOWN = "//body//text()[not(ancestor::script | ancestor::style | ancestor::noscript)]"


def visible_text(page: RawPage) -> str | None:
    """What a browser would show without running scripts, or None if the page is no HTML."""
    if "html" not in page.content_type:
        return None
    try:
        html = decode(page.body, page.content_type)[0].encode()
        root = lxml.html.document_fromstring(html, lxml.html.HTMLParser(encoding="utf-8"))
    except LxmlError:
        return None
    texts: Any = root.xpath(_SHOWN)
    return " ".join(" ".join(texts).split())
