"""Plain text and Markdown, which stay as they are written but for their tables."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import regex
from markdown_it import MarkdownIt

from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.raised import lowered, raised
from claimseek.documents.source import Source
from claimseek.documents.tree import parse_html, shown_text
from claimseek.documents.typed_tables import Found, typed_tables
from claimseek.documents.wrapping import unwrapped
from claimseek.records import Span

_LOOK = regex.compile(
    r"(?s)(?P<ticks>`+)(?:(?!\n\s*\n).)+?(?P=ticks)|\\~"
    r"|(?<!~)~~(?P<struck>[^\s~](?:(?!\n\s*\n).)*?)(?<=\S)~~"
    r"|<(?P<tag>del|s|strike|sup|sub)>(?P<inner>(?:(?!\n\s*\n).)*?)</(?P=tag)>"
)
_MARKUP = regex.compile(r"[*_`~<&\[\\]")
_LINK = regex.compile(r"\[(\[?[^\[\]]*\]?)\]\([^()]*\)|</?a\b[^<>]*>")
_NOTE = regex.compile(r"\[\^[^\]]+\]:")
_NOTE_MARK = regex.compile(r"\[\^([^\]]+)\]")
_CODE = ("fence", "code_block")


def read_plain(source: Source) -> Document:
    """The text, with wrapped lines joined."""
    text = source.text()
    if source.is_draft:
        return Document(as_written(unwrapped(text)), typed=text)
    return Document(parts_with_tables(text, unwrapped(text)) or as_written(unwrapped(text)))


def read_markdown(source: Source) -> Document:
    """The text with its markup. What is struck out is gone, and raised text is written out."""
    return read_plain(source) if source.is_draft else Document(markdown_parts(source.text()))


def markdown_parts(text: str) -> list[Text | Table]:
    """Those of a source."""
    return _parts(text, unwrapped(text), typed_tables(text, _cell_text), writes_looks=True)


def as_written(text: str) -> list[Text | Table]:
    """A text of which nothing is known but its characters."""
    return list(_texts(text, Span(0, len(text)), Text("paragraph", ""), writes_looks=False))


def parts_with_tables(text: str, shown: str) -> list[Text | Table] | None:
    """The parts of a text that has a table. `shown` is the same text, perhaps unwrapped."""
    tables = typed_tables(text, _cell_text)
    return _parts(text, shown, tables) if tables else None


def _parts(
    text: str, shown: str, tables: Sequence[Found], *, writes_looks: bool = False
) -> list[Text | Table]:
    starts, code = _block_starts(text)
    if writes_looks:  # A table in a Markdown file's code is an example.
        offsets = [0, *starts]
        tables = [t for t in tables if offsets[bisect_right(offsets, t.span.start) - 1] not in code]
    found = {each.span.start: each for each in tables}
    cuts = sorted({0, len(text), *starts, *(end for each in tables for end in each.span)})
    parts: list[Text | Table] = []
    done = 0
    for start, end in pairwise(cuts):
        if start in found:
            parts += found[start].parts
            done = found[start].span.end
        if start >= done:
            kind = starts.get(start, Text("paragraph", ""))
            parts += _texts(shown, Span(start, end), kind, writes_looks and start not in code)
    return parts


def _block_starts(text: str) -> tuple[dict[int, Text], set[int]]:
    """What starts at each offset, and those at which code does."""
    lines = [0, *(end.end() for end in regex.finditer(r"\r\n?|\n", text))]
    starts: dict[int, Text] = {}
    code, depth = set(), 0
    for token in MarkdownIt().disable(["inline", "reference"]).parse(text):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        if not token.map or token.type not in (
            "heading_open",
            "paragraph_open",
            "html_block",
            *_CODE,
        ):
            continue
        start = lines[token.map[0]]
        if token.type == "heading_open":
            starts[start] = Text("heading", "", int(token.tag[1]))
        else:
            is_note = _NOTE.match(text, start)
            starts[start] = Text(
                "note" if is_note else "item" if depth else "paragraph", "", depth or 1
            )
        code |= {start} if token.type in _CODE else set()
    return starts, code


def _texts(text: str, span: Span, kind: Text, writes_looks: bool) -> Iterator[Text]:
    """The stretch as a text, with the white space before and after it."""
    whole = span.of(text)
    said = whole.strip()
    lead = whole[: len(whole) - len(whole.lstrip())]
    start = span.start + len(lead)
    if lead:
        yield Text("paragraph", "", end=lead)
    if said:
        yield kind._replace(
            text=_with_looks(said) if writes_looks else said,
            end=whole[len(lead) + len(said) :],
            written=Span(start, start + len(said)),
        )


def _with_looks(text: str) -> str:
    def written(match: regex.Match[str]) -> str:
        inner = _LINK.sub(r"\1", match["inner"] or "")
        if match["tag"] == "sup":
            return raised(text[max(0, match.start() - 30) : match.start()].rstrip("*_"), inner)
        if match["tag"] == "sub":
            return lowered(inner)
        return "" if match["tag"] or match["struck"] else match[0]

    return _LOOK.sub(written, text)


def _cell_text(cell: str) -> str:
    if not _MARKUP.search(cell):
        return cell
    html = _markdown().renderInline(_NOTE_MARK.sub(r"<sup>[\1]</sup>", cell))
    return shown_text(parse_html(f"<div>{html}</div>"))


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt().enable("strikethrough")
