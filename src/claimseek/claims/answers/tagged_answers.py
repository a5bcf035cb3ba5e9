"""What an answer in tags says, as in `<answer>1987</answer><sources>1, 2</sources>`.

Read as HTML, the texts of such elements would run together.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from claimseek.claims.answers.fields import (
    DEEPEST,
    Block,
    Field,
    as_words,
    block_of,
    past_the_fence,
)
from claimseek.claims.answers.parts import Part
from claimseek.records import Span

_HTML = r"(?:[abipu]|br|hr|em|strong|span|div|[uo]l|li|h\d|table|code|pre|su[bp])(?![\w-])"
_OPENS = regex.compile(rf"(?i)\s*+(?P<tag><(?!{_HTML})(?P<name>\w[\w-]*+)(?:[ /][^<>]*+)?>)")
_CLOSES = regex.compile(r"</([\w-]+)>")
_CDATA = regex.compile(r"(?s)<!\[CDATA\[((?:(?!\]\]>).)*+)\]\]>")
_REST_OF_THE_LINE = regex.compile(r"[^\n<]*+")
# Within a sentence, a tag only marks some of its words.
_START = regex.compile(
    r"(?m)(?:^[ \t]*+(?P<fence>```(?:xml)?\s*+)?(?:<\?xml[^<>]*+>\s*+)?|(?<=[.!:] ))(?=<\w)"
)
_END = regex.compile(r"(?m)(?=[ \t]*+(?:$|\p{Lu}|<))")
_CITED = regex.compile(
    r"(?i)(?<=\w|[.!?] ?)<(?P<name>source|citation|cite|ref)>"
    r"\[?(?P<ids>\d\d?(?:, ?\d\d?)*+)\]?</(?P=name)>"
)


class _Element(NamedTuple):
    name: str
    value: Span
    whole: Span


class _Tagged:
    """A text, read as runs of elements."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._last_closed = {tag[1].lower(): tag.start() for tag in _CLOSES.finditer(part.text)}

    def elements(self, at: int) -> list[_Element]:
        """Those that follow each other from there on."""
        found = []
        while tag := _OPENS.match(self._part.text, at):
            value_end, at = self._ends(tag)
            whole = Span(tag.start("tag"), at)
            found.append(_Element(as_words(tag["name"]), Span(tag.end(), value_end), whole))
        return found

    def fields(self, elements: list[_Element], above: tuple[str, ...] = ()) -> Iterator[Field]:
        """The innermost values."""
        for name, value, whole in elements:
            keys, own = (*above, name), self._part.cut(*value)
            within = _Tagged(own)
            inner = within.elements(0) if len(keys) < DEEPEST else []
            if inner and inner[-1].whole.end == len(own.text):
                yield from within.fields(inner, keys)
            else:
                wrapped = _CDATA.fullmatch(own.text)
                said = own.cut(*wrapped.span(1)) if wrapped else own
                yield Field(keys, (), said, self._part.place(whole))

    def _ends(self, tag: regex.Match[str]) -> tuple[int, int]:
        """Those of its value and of all of it. One that is never closed ends with its line."""
        text, start = self._part.text, tag.end()
        if tag[0].endswith("/>"):
            return start, start
        name = tag["name"].lower()
        if self._last_closed.get(name, -1) >= start:
            return next(c for c in _CLOSES.finditer(text, start) if c[1].lower() == name).span()
        end = next(_REST_OF_THE_LINE.finditer(text, start)).end()
        return end, end


def tagged_blocks(part: Part) -> Iterator[Block]:
    """Each run of elements in which one is the answer. Any other is left to be read as HTML."""
    tagged, at = _Tagged(part), 0
    while start := _START.search(part.text, at):
        elements = tagged.elements(start.end())
        end = elements[-1].whole.end if elements else start.end() + 1
        at = past_the_fence(start, end)
        fields = list(tagged.fields(elements))
        is_an_answer = any(each.is_the_answer or each.keys[0] == "answer" for each in fields)
        if is_an_answer and _END.match(part.text, at):
            yield block_of(fields, Span(start.start(), at))


def with_citations_in_brackets(part: Part) -> Part:
    """`1987<cite>2</cite>` as `1987 [2]`."""
    text, offsets, done = "", list[int](), 0
    for cited in _CITED.finditer(part.text):
        start, end = cited.span("ids")
        text += f"{part.text[done : cited.start()]} [{cited['ids']}]"
        offsets += [*part.offsets[done : cited.start() + 1], *part.offsets[start - 1 : end + 1]]
        done = cited.end()
    return part._replace(text=text + part.text[done:], offsets=[*offsets, *part.offsets[done:]])
