"""The texts and tables of an HTML tree, for every format that is or can be made one."""

from collections.abc import Iterator
from itertools import takewhile

import regex
from lxml import html
from lxml.etree import _Element as Element

from claimseek.documents.inline import BLOCKS, text_of, write_out_looks
from claimseek.documents.parts import Table, Text
from claimseek.documents.runs import tidy
from claimseek.documents.tables.spans import Cell, spread
from claimseek.errors import ClaimseekError

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_UNSHOWN = {
    "head",
    "script",
    "style",
    "template",
    "noscript",
    "svg",
    "select",
    "button",
    "rp",
    "rt",
}
_HIDDEN = regex.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_NOTE = regex.compile(r"\b(?:foot|end|rear)note\b")
_SPACE = regex.compile(r"[ \t\r\n\f]+")
_INDENT = regex.compile(r"(?:padding-left|margin-left|text-indent) *: *(-?\d*\.?\d+)(r?em|pt|px)")
_SPACES_A_UNIT = {"em": 2.0, "rem": 2.0, "pt": 0.2, "px": 0.15}
_DEEPEST_INDENT = 20
_LONGEST_PLAIN_CELL = 600


def parse_html(markup: str, style_sheets: str = "") -> html.HtmlElement:
    """The tree, with its looks written out."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = html.document_fromstring(f"{markup} <p></p>".encode(errors="replace"), parser)
    # The parser stops there, and gives the text so far as if it were all.
    if any("Excessive depth" in str(entry) for entry in parser.error_log):
        raise ClaimseekError("its elements are nested more than 255 deep")
    write_out_looks(root, style_sheets)
    return root


def tree_parts(root: Element) -> list[Text | Table]:
    """All that the tree shows."""
    parts: list[Text | Table] = []
    pieces: list[str] = []
    for found in _walk(root, Text("paragraph", "", level=0)):
        if isinstance(found, str):
            pieces.append(found)
        elif isinstance(found, Table):
            parts.append(found)
        else:
            if text := tidy("".join(pieces)):
                parts.append(found._replace(text=text, level=max(found.level, 1)))
            pieces = []
    return parts


def shown_text(element: Element) -> str:
    """What a cell or a caption shows, with a line break between its paragraphs."""
    if not len(element):
        return tidy(_SPACE.sub(" ", element.text or ""))
    found = _walk(element, Text("paragraph", ""), has_tables=False)
    return tidy("".join(each if isinstance(each, str) else "\n" for each in found))


def data_table(table: Element) -> Table | None:
    """The table, unless it only lays out the page."""
    rows = [row for row in table.iter("tr") if next(row.iterancestors("table")) is table]
    rows = [row for row in rows if not _is_hidden(row)]
    rows.sort(key=lambda row: next(row.iterancestors()).tag == "tfoot")
    cells = [
        [each for each in row.iterchildren("td", "th") if not _is_hidden(each)] for row in rows
    ]
    if _is_layout(table, cells):
        return None
    if all(map(_is_of_pairs, cells)):
        cells = [row[at : at + 2] for row in cells for at in range(0, len(row), 2)]
    headers = len(list(takewhile(_is_header, cells)))
    has_row_headers = any(cell.tag == "th" for row in cells for cell in row)
    captions = [*table.iterchildren("caption"), *table.iterfind("../figcaption")]
    return Table(
        spread([_cell(cell) for cell in row] for row in cells),
        header_rows=headers or (0 if has_row_headers else None),
        caption="\n".join(map(shown_text, captions)),
    )


def _walk(element: Element, kind: Text, *, has_tables: bool = True) -> Iterator[str | Text | Table]:
    """Pieces of text, each run of which is followed by an empty `Text` that says what it was."""
    own = _kind(element, kind)
    is_block = element.tag in BLOCKS
    if is_block:
        yield kind
    if (
        has_tables
        and element.tag == "table"
        and own.kind != "quoted"
        and (t := data_table(element))
    ):
        yield t
        return
    keeps_lines = element.tag == "pre"
    yield "\n" if element.tag == "br" else _spaced(element.text, keeps_lines)
    for child in element:
        if not _is_hidden(child):
            yield from _walk(child, own, has_tables=has_tables)
        yield _spaced(child.tail, keeps_lines)
    if is_block:
        yield own


def _kind(element: Element, outer: Text) -> Text:
    if outer.kind in ("quoted", "note"):
        return outer
    if element.tag == "blockquote" and element.get("type") == "cite":
        return Text("quoted", "")
    if element.tag in BLOCKS and _NOTE.search(element.get("epub:type") or element.get("role", "")):
        return Text("note", "")
    if element.tag in HEADINGS:
        return Text("heading", "", HEADINGS.index(element.tag) + 1)
    return Text("item", "", outer.level + 1) if element.tag == "li" else outer


def _spaced(text: str | None, keeps_lines: bool) -> str:
    return text or "" if keeps_lines else _SPACE.sub(" ", text or "")


def _is_hidden(element: Element) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNSHOWN:
        return True
    is_page_number = "pagebreak" in (element.get("epub:type") or element.get("role", ""))
    is_hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return is_page_number or bool(is_hidden)


def _is_layout(table: Element, rows: list[list[Element]]) -> bool:
    wide = sum(sum(bool(text_of(cell).strip()) for cell in row) > 1 for row in rows)
    if table.get("role") in ("presentation", "none") or not wide:
        return True
    if table.find("caption") is not None or any(map(_is_header, rows[:2])):
        return len(rows) < 2
    has_row_headers = any(cell.tag == "th" for row in rows for cell in row)
    has_pages = next(table.iterdescendants("table", "form", *HEADINGS), None) is not None
    is_long = any(len(shown_text(cell)) > _LONGEST_PLAIN_CELL for row in rows for cell in row)
    return not has_row_headers and (wide < 2 or has_pages or is_long)


def _is_header(row: list[Element]) -> bool:
    def is_marked(cell: Element) -> bool:
        return cell.tag == "th" or next(cell.iterancestors("thead", "table")).tag == "thead"

    filled = [cell for cell in row if text_of(cell).strip()]
    is_first = row and next(row[0].iterancestors()).getprevious() is None
    return bool(filled) and all(is_marked(c) or (is_first and _is_bold(c)) for c in filled)


def _is_of_pairs(row: list[Element]) -> bool:
    """Whether names and values take turns in it."""
    names = [each.tag == "th" or (_is_bold(each) and bool(text_of(each))) for each in row]
    has_spans = any(each.get("rowspan") for each in row)
    return not has_spans and names == [True, False] * (len(row) // 2)


def _is_bold(cell: Element) -> bool:
    return "".join(map(text_of, cell.iter("b", "strong"))).strip() == text_of(cell).strip()


def _cell(cell: Element) -> Cell:
    def span(name: str) -> int:
        value = cell.get(name, "").strip()
        return max(int(value), 1) if value.isdecimal() else 1

    raw = text_of(cell).lstrip(" \t\r\n")
    indent = len(raw) - len(raw.lstrip("\u00a0\u2003\u2002"))
    styles = (each.get("style", "") for each in cell.iter("td", "th", "p", "div"))
    indent += sum(
        round(min(float(size) * _SPACES_A_UNIT[unit], _DEEPEST_INDENT))
        for size, unit in _INDENT.findall(";".join(styles))
    )
    text = shown_text(cell)
    return Cell(text and " " * indent + text, span("colspan"), span("rowspan"))
