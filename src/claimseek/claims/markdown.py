"""The outline of a draft that was typed, as Markdown or as plain text."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import regex
from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from claimseek.claims.outline import ORDINAL_OR_YEAR, Node, add_lines
from claimseek.documents.markup import markdown_pieces
from claimseek.documents.typed_tables import typed_tables
from claimseek.documents.wrapping import unwrapped
from claimseek.errors import ClaimseekError
from claimseek.records import Span
from claimseek.text.pieces import Piece
from claimseek.text.spans import stripped

_DEEPEST = 100
_CODE_INDENT = 4
_HOLDERS = ("ul", "ol", "li", "blockquote", "table")
_FRONT_MATTER = regex.compile(
    r"\A\ufeff?(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+ ?[:=])"
    r"(?:(?:[\w\"' -]{1,40}[:=].*|[ \t#\[-].*|\r?)\n)+?(?:\1|\.\.\.)[ \t]*(?:\r?\n|$)"
)
# What Markdown would take for a link's address, a list's number or a quotation's mark.
_NOT_MARKUP = regex.compile(
    r"(?m)^[ \t]*+(?:[-*+] )?\K>(?=[=\d])|\0|^[ \t>]*+(?:[-*+] )?\K"
    rf"(?=\[\^|\[[^\]\n]+\]:[ \t]*+(?!\S*[/#]|\S+\.\w)\S|{ORDINAL_OR_YEAR})."
)
_PROSE = regex.compile(r"(?!.*(?:[{};]\s*$| = ))[^\w$/<]*(?:\d+[.)] )?[\p{Lu}\p{Lo}\d]|[-*+•] ")
_QUOTE_MARKS = regex.compile(r"(?m)^(?:[ \t]*+>(?!=|\d))+")
_KEPT_BREAK = regex.compile(r"(?<=  \r?|\\\r?)\n|\n(?=[ \t]*(?:\*\*|__)[^*_\n]+(?::\W|[*_]{2}:))")
_TASK_BOX = regex.compile(r"\[([ xX])\] ")
_BAR, _TAB = regex.compile(r"(?<!\\)\|"), regex.compile("\t")
_LINE = regex.compile(r"[^\r\n]+")
_BEFORE_CELLS = regex.compile(r"[ \t>]*")


def markdown_outline(text: str) -> tuple[list[Node], dict[str, str]]:
    """The outline, and the addresses that lines such as `[1]: https://…` give to labels."""
    reader = _Reader(text)
    return reader.read(), {label: each["href"] for label, each in reader.references.items()}


class _Reader:
    def __init__(self, text: str) -> None:
        hidden = _FRONT_MATTER.match(text)
        body = regex.sub(r"[^\r\n]", " ", hidden[0]) + text[hidden.end() :] if hidden else text
        self._text, self._parsed = text, _NOT_MARKUP.sub("x", body)
        self._joined = _with_wrapped_lines_joined(text)
        self._lines = [0, *(end.end() for end in regex.finditer(r"\r\n?|\n", text)), len(text)]
        self._holders = [Node("body")]
        self.references: dict[str, Any] = {}

    def read(self) -> list[Node]:
        tokens = _parser().parse(self._parsed, {"references": self.references})
        for previous, token in pairwise([Token("", "", 0), *tokens]):
            if token.level >= _DEEPEST - 1:  # The parser would skip what is there.
                raise ClaimseekError(
                    f"its lists and quotations are nested more than {_DEEPEST} deep"
                )
            if token.tag in _HOLDERS:
                self._enter_or_leave(token)
            elif token.map:
                self._add(token, previous, Span(*(self._lines[line] for line in token.map)))
        return self._holders[0].children

    def _enter_or_leave(self, token: Token) -> None:
        if token.nesting < 0:
            self._holders.pop()
            return
        node = Node(token.tag, label=token.info and token.info + token.markup)
        self._holders[-1].children.append(node)
        self._holders.append(node)

    def _add(self, token: Token, previous: Token, lines: Span) -> None:
        nodes = self._holders[-1].children
        if token.type == "tr_open":
            self._add_row(nodes, lines, "th" if previous.tag == "thead" else "td")
        elif token.type == "hr":
            nodes.append(Node("hr"))
        elif token.tag == "code":
            nodes.append(Node("pre", [Piece(lines, token.content.rstrip(), "", "aside")]))
        elif not token.content.strip() or previous.type in ("th_open", "td_open"):
            return
        elif previous.type == "heading_open":
            nodes.append(Node(previous.tag, self._pieces(self._place(token))))
        elif token.type == "html_block":
            nodes.append(Node("p", self._pieces(self._place(token))))
        else:
            self._add_paragraph(self._place(token))

    def _add_row(self, rows: list[Node], line: Span, tag: str) -> None:
        """From the line itself, as the parser drops the cells that have no header."""
        start, end = stripped(self._text, line)
        prefix = _BEFORE_CELLS.match(self._text, start, end)
        start = prefix.end() if prefix else start
        if not _BAR.search(self._text, start, end):  # Prose, with no blank line before it.
            self._holders[-1] = rest = Node("table")
            self._holders[-2].children += [Node("p", self._pieces(Span(start, end))), rest]
            return
        within = Span(start + (self._text[start] == "|"), end - (self._text[end - 1] == "|"))
        rows.append(self._row(within, _BAR, tag))

    def _add_paragraph(self, span: Span) -> None:
        holder, (start, end) = self._holders[-1], span
        if holder.tag == "li" and (box := _TASK_BOX.match(self._text, start, end)):
            holder.label, start = "☐" if box[1] == " " else "☒", box.end()
        for table in self._tab_tables(Span(start, end)):
            self._add_lines(Span(start, table.start))
            lines = _LINE.finditer(self._text, *table)
            rows = [
                self._row(Span(*e.span()), _TAB, "td" if n else "th") for n, e in enumerate(lines)
            ]
            holder.children.append(Node("table", children=rows))
            start = table.end
        self._add_lines(Span(start, end))

    def _add_lines(self, span: Span) -> None:
        if span.of(self._text).strip():
            add_lines(self._holders[-1].children, self._text, span, self._pieces)

    def _tab_tables(self, span: Span) -> Iterator[Span]:
        paragraph = span.of(self._text)
        for (start, end), _ in typed_tables(paragraph, str) if "\t" in paragraph else ():
            if all("\t" in line.strip() for line in paragraph[start:end].split("\n")):
                yield Span(span.start + start, span.start + end)

    def _row(self, line: Span, delimiter: regex.Pattern[str], tag: str) -> Node:
        cuts = [
            line.start - 1,
            *(e.start() for e in delimiter.finditer(self._text, *line)),
            line.end,
        ]
        cells = (stripped(self._text, Span(left + 1, right)) for left, right in pairwise(cuts))
        return Node("tr", children=[Node(tag, self._pieces(cell)) for cell in cells])

    def _place(self, token: Token) -> Span:
        """Where its content stands, which lacks the marks that open its lines."""
        lines, first = token.content.rstrip().split("\n"), (token.map or [0])[0]
        ends = []
        for number in (0, len(lines) - 1):
            words = lines[number].strip()
            at = self._parsed.rindex(words, *self._lines[first + number : first + number + 2])
            ends += [at, at + len(words)]
        return Span(ends[0], ends[-1])

    def _pieces(self, span: Span) -> list[Piece]:
        return markdown_pieces(span.of(self._joined), span.start, self.references)


def _with_wrapped_lines_joined(text: str) -> str:
    """But for Markdown's own line breaks, and those before a bold label. Quote marks go too."""
    joined = unwrapped(_QUOTE_MARKS.sub(lambda marks: " " * len(marks[0]), text))
    parts, done = [], 0
    for kept in _KEPT_BREAK.finditer(text):
        parts += [joined[done : kept.start()], "\n"]
        done = kept.end()
    return "".join(parts) + joined[done:]


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt(options_update={"maxNesting": _DEEPEST}).enable("table")
    parser.disable(["inline", "text_join", "code"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    interrupted = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.at("fence", _closed_fence, {"alt": interrupted})
    parser.block.ruler.after("fence", "indented_code", _indented_code)
    return parser


def _closed_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence that nothing closes would hide the rest of the draft."""
    if state.env.get("is_past_fences") or not rules_block.fence(state, start, end, silent):
        return False
    if silent or state.level:
        return True
    code = state.tokens[-1].content
    if state.line - start == code.count("\n") + 2 and code[-1:] in "\n":
        return True
    state.tokens.pop()
    state.env["is_past_fences"] = True
    return False


def _indented_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """People indent prose too, so these lines are code only if they do not open as a sentence."""

    def is_indented(line: int) -> bool:
        return state.sCount[line] - state.blkIndent >= _CODE_INDENT

    if not is_indented(start) or _PROSE.match(state.getLines(start, start + 1, 0, False).strip()):
        return False
    state.line = next((n for n in range(start, end) if state.isEmpty(n) or not is_indented(n)), end)
    token = state.push("code_block", "code", 0)
    token.content = state.getLines(start, state.line, state.blkIndent + _CODE_INDENT, False)
    token.map = [start, state.line]
    return True
