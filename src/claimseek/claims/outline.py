"""A draft as a tree of headings, paragraphs, lists, tables and notes, whatever its format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from claimseek.records import Block, Page, Span
from claimseek.text.pieces import Piece
from claimseek.text.spans import stripped

ORDINAL_OR_YEAR = (
    r"\d{4,}[.)]|\d\d?\. (?:Januar|Februar|März|April|Mai|Ju[nl]i|August|(?:Sept|Nov|Dez)ember"
    r"|Oktober|Jahrhundert)\b"
)
"""A pattern for what opens a line as a list's number does, and is part of its sentence."""

_LINE_MARK = (
    r"(?:\[(?P<note>\^[^\s\]]+)\]:|\[(?P<note>\d{1,3}|[a-z]|[ivx]+|[*†‡]+)\]:?[ \t](?!\p{Ll})"
    r"|[•◦▪▫■●○‣⁃∙►▶➢➤❖◆♦]|[-*+·\u2013][ \t]"
    rf"|(?!{ORDINAL_OR_YEAR})(?P<number>\d\d?\.|\(?(?:\d\d?|[a-z]|[ivx]+)\))[ \t])"
)
_OPENING_MARK = regex.compile(rf"{_LINE_MARK}[ \t]*")
_BEFORE_A_MARK = regex.compile(rf"\n(?=[ \t]*+{_LINE_MARK})")
_HEADING_MARK = regex.compile(r"(?:#+ )?")
_FIELD = regex.compile(r"(?<=\| )[^|]+(?= \|)")
_DEEPEST = 6

Reader = Callable[[Span], list[Piece]]


@dataclass(slots=True)
class Node:
    """A part of a draft, with the name of the HTML element that shows it."""

    tag: str
    pieces: list[Piece] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    label: str = ""
    """An item's number, or a note's label."""

    @property
    def heading_level(self) -> int:
        """From 1 to 6, or 0 if it is no heading."""
        return int(self.tag[1]) if self.tag[1:].isdecimal() else 0

    @property
    def shown(self) -> str:
        """All its text, on one line."""
        texts = ("".join(piece.shown for piece in node.pieces) for node in descendants([self]))
        return " ".join(" ".join(texts).split())


def outline(page: Page) -> list[Node]:
    """That of a page whose text has no markup."""
    nodes: list[Node] = []
    for block in page.blocks or [Block("paragraph", Span(0, len(page.text)))]:
        _add_block(nodes, page.text, block)
    return nodes


def add_lines(
    nodes: list[Node], text: str, span: Span, read: Reader, *, level: int = 1, is_item: bool = False
) -> None:
    """A paragraph, less the lines that open with a mark, which are items and notes."""
    starts = (each.end() for each in _BEFORE_A_MARK.finditer(text, *span))
    for start, end in pairwise([span.start, *starts, span.end]):
        start, end = stripped(text, Span(start, end))
        mark = _OPENING_MARK.match(text, start, end)
        paragraph = Node("p", read(Span(mark.end() if mark else start, end)))
        if mark and mark["note"]:
            nodes.append(Node("aside", children=[paragraph], label=mark["note"]))
        elif mark or is_item:
            label = (mark and mark["number"]) or ""
            _list_at(nodes, level).append(Node("li", children=[paragraph], label=label))
        else:
            nodes.append(paragraph)


def descendants(nodes: Iterable[Node]) -> Iterator[Node]:
    """The nodes and all within them, in the order of the text."""
    for node in nodes:
        yield node
        yield from descendants(node.children)


def _add_block(nodes: list[Node], text: str, block: Block) -> None:
    def read(span: Span) -> list[Piece]:
        return [Piece(span, span.of(text), span.of(text))]

    if block.kind == "heading":
        mark = _HEADING_MARK.match(text, *block.span)
        words = block.span._replace(start=mark.end() if mark else block.span.start)
        nodes.append(Node(f"h{min(block.level, _DEEPEST)}", read(words)))
    elif block.kind == "row":
        cells = [
            Node("td", read(Span(*each.span()))) for each in _FIELD.finditer(text, *block.span)
        ]
        _last(nodes, "table").append(Node("tr", children=cells))
    else:
        holder = _last(nodes, "blockquote") if block.kind == "quoted" else nodes
        add_lines(holder, text, block.span, read, level=block.level, is_item=block.kind == "item")


def _list_at(nodes: list[Node], level: int) -> list[Node]:
    items = _last(nodes, "ul")
    for _ in range(min(level, _DEEPEST) - 1):
        items = _last(items[-1].children, "ul") if items else items
    return items


def _last(nodes: list[Node], tag: str) -> list[Node]:
    """The children of the last node, which is added unless it has that tag."""
    if not nodes or nodes[-1].tag != tag:
        nodes.append(Node(tag))
    return nodes[-1].children
