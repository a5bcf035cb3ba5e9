"""The Markdown and the citation marks within a paragraph, which are no part of what it says."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import Any

import regex
from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from claimseek.documents.raised import lowered, raised
from claimseek.records import Span
from claimseek.results import Citation
from claimseek.text.citations import LINK_END, LINK_START, citation_marks, with_their_spacing
from claimseek.text.pieces import Piece, Wording, cut

_Rule = Callable[[StateInline, bool], bool]

_LINE_MARKS = regex.compile(r"(?m)^(?:(?:#{1,6}|[-*+•>]|\d{1,2}\))[ \t]+)+")
_MARKUP = regex.compile(r"[*_`~<&\[\\]")
_LINK = regex.compile(f"{LINK_START}[^{LINK_START}{LINK_END}]*+{LINK_END}")
_NOTE_MARK = regex.compile(r"\[(\^[^\]]{1,99}|\d{1,3})\](?!\()")
_PRODUCT = regex.compile(r"(?<=[0-9A-Za-z)])(?:\*(?=[0-9A-Za-z(])|(?<=\w)\*\*(?=\d))")
_TAG = regex.compile(r"<(/?)(\w[\w-]*)")
_PARTING_TAGS = regex.compile(r"br|hr|p|div|li|[ou]l|h\d|t[dhr]|table|caption|details|summary")
_LOOKS = {
    **dict.fromkeys(("s", "del", "strike"), "del"),
    **dict.fromkeys(("script", "style", "pre"), "samp"),
    **{tag: tag for tag in ("sup", "sub", "code")},
}
_UNSAID = {"del", "samp"}


def plain(text: str) -> str:
    """The text without its markup and note marks."""
    return said_and_cited(text, named=False)[0]


def said_and_cited(text: str, *, named: bool = True) -> tuple[str, list[Citation]]:
    """What some lines say without their markup and citation marks, and what they cite."""
    lines, citations = _LINE_MARKS.sub("", text).split("\n"), []
    for number, line in enumerate(lines):
        if named or _MARKUP.search(line):
            pieces, cited = without_citations(markdown_pieces(line, 0, {}), named=named)
            lines[number] = "".join(piece.said for piece in pieces)
            citations += [citation for _, citation in cited]
    return "\n".join(lines).replace("\u00a0", " ").strip(), citations


def markdown_pieces(text: str, start: int, references: dict[str, Any]) -> list[Piece]:
    """A paragraph that stands at the offset `start`. `references` are markdown-it's links.

    A link's words are said between `LINK_START` and `LINK_END`, until `without_citations`.
    """
    if not _MARKUP.search(text):
        return [Piece(Span(start, start + len(text)), text, text)]
    parser = _parser()
    tokens = parser.inline.parse(text, parser, {"references": references}, [])
    return [
        piece._replace(span=Span(start + piece.span.start, start + piece.span.end))
        for piece in _Reader(text).read(tokens)
    ]


def without_citations(
    pieces: list[Piece], notes: Collection[str] = (), *, named: bool = True
) -> tuple[list[Piece], list[tuple[Span, Citation]]]:
    """The pieces with their citation marks silenced, and the marks and links with their places."""
    wording = Wording(pieces)
    marks = citation_marks(wording.prose, notes, named=named)
    links = (Span(*link.span()) for link in _LINK.finditer(wording.text))
    cited: list[Span] = []
    for span in sorted([*marks, *links]):
        cited += [span] if not cited or cited[-1].end <= span.start else []
    if not cited:
        return pieces, []
    silent = list(map(wording.place, with_their_spacing(wording.prose, marks)))
    return list(_silenced(pieces, silent)), [(wording.place(s), _cited(wording, s)) for s in cited]


def _silenced(pieces: list[Piece], spans: list[Span]) -> Iterator[Piece]:
    offsets = [offset for span in spans for offset in span]
    for piece in cut(pieces, offsets):
        if bisect_right(offsets, piece.span.start) % 2:
            yield piece._replace(said="", role="citation")
        else:
            yield piece._replace(said="") if piece.said in (LINK_START, LINK_END) else piece


def _cited(wording: Wording, span: Span) -> Citation:
    mark = span.of(wording.text).replace(LINK_START, "").replace(LINK_END, "")
    mark = regex.sub(r"\p{Co}", " ", mark)
    url = next(filter(None, (piece.url for piece in wording.within(span))), None)
    return Citation(mark=" ".join(mark.split()), url=url)


class _Reader:
    """Follows markdown-it's tokens through the text, as they do not say where they stand."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._looks: tuple[str, ...] = ()
        self._url: str | None = None
        self._last_said = ""

    def read(self, tokens: Sequence[Token]) -> Iterator[Piece]:
        paired = _paired_tags(tokens)
        for number, token in enumerate(tokens):
            end = token.meta.get("end") or self._at + len(token.content or token.markup or "[")
            if token.type == "text":
                yield from [self._words(end)] if token.content else []
            elif token.type == "code_inline":
                yield self._markup(self._at + len(token.markup), 1, "code")
                yield self._words(end - len(token.markup))
                yield self._markup(end, -1, "code")
            elif token.type == "html_inline":
                yield self._html(token.content, end, is_paired=number in paired)
            elif token.tag == "a":
                yield self._link(token, end)
            elif token.nesting:
                yield self._markup(end, token.nesting, _LOOKS.get(token.tag, token.tag))
            elif token.type == "image":
                yield self._aside(end, f"[image: {token.content}]" if token.content else "[image]")
            else:  # An escape, an entity, or a backslash that ends a line.
                yield self._words(end, token.content or "\n")

    def _words(self, end: int, shown: str | None = None) -> Piece:
        said = shown = shown or self._text[self._at : end]
        if not _UNSAID.isdisjoint(self._looks):
            return self._piece(end, shown, "")._replace(role="aside")
        if "sup" in self._looks:
            said = raised(self._last_said, shown) if self._last_said[-1:] != "[" else shown
        self._last_said = lowered(said) if "sub" in self._looks else said
        return self._piece(end, shown, self._last_said)

    def _markup(self, end: int, nesting: int, look: str | None) -> Piece:
        is_unsaid = not _UNSAID.isdisjoint({look, *self._looks})
        others = tuple(each for each in self._looks if each != look)
        self._looks = (*others, look) if look and nesting > 0 else others
        piece = self._piece(end, "", "")
        return piece._replace(role="aside" if is_unsaid else "opener" if nesting > 0 else "closer")

    def _link(self, token: Token, end: int) -> Piece:
        is_open = token.nesting > 0
        self._url = str(token.attrs["href"]) if is_open else None
        piece = self._markup(self._at + 1 if is_open else end, token.nesting, None)
        said = LINK_START if is_open else LINK_END
        return piece if piece.role == "aside" else piece._replace(said=said)

    def _html(self, tag: str, end: int, *, is_paired: bool) -> Piece:
        """A tag that nothing closes is a word, as in "The <b> tag is old"."""
        if not (parts := _TAG.match(tag)):
            return self._aside(end, "" if tag.startswith("<!--") else tag)
        nesting, name = -1 if parts[1] else 1, parts[2].lower()
        before, after = self._text[self._at - 1 : self._at], self._text[end : end + 1]
        is_amid_words = before == " " == after and "=" not in tag
        if name == "br":
            return self._words(end, "\n")
        if _PARTING_TAGS.fullmatch(name) and not is_amid_words:
            return self._aside(end, tag)._replace(said=" " if name in ("td", "th") else "\n")
        if not is_paired:
            return self._aside(end, tag) if "=" in tag else self._words(end)
        piece = self._markup(end, nesting, look := _LOOKS.get(name))
        return piece._replace(shown=tag, looks=("samp",)) if look in (None, "samp") else piece

    def _aside(self, end: int, shown: str) -> Piece:
        return self._piece(end, shown, "")._replace(role="aside", looks=("samp",))

    def _piece(self, end: int, shown: str, said: str) -> Piece:
        span, self._at = Span(self._at, end), end
        return Piece(span, shown, said, "text", self._looks, self._url)


def _paired_tags(tokens: Sequence[Token]) -> set[int]:
    opened: dict[str, list[int]] = {}
    paired: set[int] = set()
    for number, token in enumerate(tokens):
        if token.type == "html_inline" and (tag := _TAG.match(token.content)):
            alike = opened.setdefault(tag[2].lower(), [])
            if not tag[1]:
                alike.append(number)
            elif alike:
                paired |= {alike.pop(), number}
    return paired


@cache
def _parser() -> MarkdownIt:
    """Line breaks stay in the text. A link may have any target, as none is followed."""
    parser = MarkdownIt().enable("strikethrough").disable("newline")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLinkText = lambda link: link  # type: ignore[method-assign]
    rules = parser.inline.ruler
    rules.at("emphasis", _emphasis)
    rules.at("link", _noting_the_end(_link))
    rules.at("backticks", _noting_the_end(rules_inline.backtick))
    for name in ("escape", "image", "autolink", "entity"):
        rules.at(name, _noting_the_end(getattr(rules_inline, name)))
    return parser


def _noting_the_end(rule: _Rule) -> _Rule:
    def noted(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        has_matched = rule(state, silent)
        if has_matched and len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return has_matched

    return noted


def _link(state: StateInline, silent: bool) -> bool:
    """`[1]` stays a mark where a line gives its address."""
    mark = _NOTE_MARK.match(state.src, state.pos)
    is_a_mark = mark and (mark[1].startswith("^") or mark[1] in state.env["references"])
    return not is_a_mark and rules_inline.link(state, silent)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Unlike in CommonMark, `2*3*4` is not 234, and `**Length:**82` is bold."""
    start = state.pos
    if product := _PRODUCT.match(state.src, start):
        state.pending += "" if silent else product[0]
        state.pos = product.end()
        return True
    if not rules_inline.emphasis.tokenize(state, silent):
        return False
    if state.src[start : state.pos] == "**" and state.src[start - 1 : start].strip():
        state.delimiters[-1].close = state.delimiters[-2].close = True
    return True
