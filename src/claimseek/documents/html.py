"""The main text of an HTML page, without menus, notices and comments."""

import datetime
from collections.abc import Iterator
from uuid import uuid4

import regex
from lxml.etree import _Element as Element
from lxml.html import tostring
from trafilatura import bare_extraction, extract_metadata
from trafilatura.settings import Document as Extracted

from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.settings import Extractor
from claimseek.documents.source import Source
from claimseek.documents.tree import HEADINGS, data_table, parse_html, shown_text
from claimseek.errors import needing_extra

# The extensive search takes any date in the text for the page's own.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}
_LINE = regex.compile(r"(\S(?:.*\S)?)(\s*)")
_ITEM = regex.compile(r"[-*] ")


def read_html(source: Source) -> Document:
    """The chosen extractor says what belongs to the text. Title and date are trafilatura's."""
    root = parse_html(source.text())
    about = extract_metadata(tostring(root, encoding="unicode"), date_config=dict(_DATE_SEARCH))
    date = datetime.date.fromisoformat(about.date) if about.date else None
    levels = {_squeezed(shown_text(h)): HEADINGS.index(h.tag) + 1 for h in root.iter(*HEADINGS)}
    mark = f"T{uuid4().hex[:12]}x"
    tables = _set_tables_aside(root, mark)
    text = _main_text(tostring(root, encoding="unicode"), source.settings.extractor)
    parts: list[Text | Table] = []
    # The pieces are text and the numbers of tables, by turns.
    for at, piece in enumerate(regex.split(rf"{mark}(\d+)x(?:(?s:(?!{mark}).)*{mark}x|.*)", text)):
        if at % 2 == 0:
            parts += _lines(piece.strip(), levels)
        elif found := tables.pop(int(piece), None):
            heading, table = found
            # Of a short page the extractor drops the headings, which may give the units.
            if heading not in text and (level := levels.pop(heading, None)):
                parts.append(Text("heading", heading, level))
            parts.append(table)
    return Document(parts, about.title, date)


def _set_tables_aside(root: Element, mark: str) -> dict[int, tuple[str, Table]]:
    """Extractors garble tables. In its place, each gets a marked paragraph of the same words.

    Each comes with the heading that stands before it in the same element, if any does.
    """
    tables: dict[int, tuple[str, Table]] = {}
    for element in list(root.iter("table")):
        if element.tag != "table":
            continue
        if table := data_table(element):
            for each in element.iterdescendants():
                each.tag = each.tag if each.tag in ("a", "style", "script") else "span"
                each.text, each.tail = _squeezed(each.text), f" {_squeezed(each.tail)}"
            element.tag, element.text = "p", f"{mark}{len(tables)}x "
            element[-1].tail = f" {mark}x"
            headings = map(shown_text, element.itersiblings(*HEADINGS, preceding=True))
            tables[len(tables)] = _squeezed(next(headings, "")), table
        else:
            for row in element.iter("tr"):
                if next(row.iterancestors("table"), None) is element:
                    _as_plain_row(row)
            element.tag = "div"
    return tables


def _as_plain_row(row: Element) -> None:
    row.tag = "div"
    for cell in row.iterchildren("td", "th"):
        cell.tag = (
            "div" if next(cell.iterdescendants("p", "div", "table"), None) is not None else "p"
        )


def _lines(text: str, levels: dict[str, int]) -> Iterator[Text]:
    for line, end in _LINE.findall(text):
        if level := levels.get(_squeezed(line).lstrip("# ")):
            yield Text("heading", line, level, end=end or None)
        else:
            yield Text("item" if _ITEM.match(line) else "paragraph", line, end=end or None)


def _squeezed(text: str | None) -> str:
    return " ".join((text or "").split())


def _main_text(html: str, extractor: Extractor) -> str:
    if extractor == "crawl4ai":
        return _by_crawl4ai(html)
    document = bare_extraction(html, include_comments=False)
    return document.text or "" if isinstance(document, Extracted) else ""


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
