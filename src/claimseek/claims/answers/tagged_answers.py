"""What an answer in tags says, as in `<answer>1987</answer><sources>1, 2</sources>`.

Read as HTML, the texts of such elements would run together.
"""

from collections.abc import Iterator

import regex

from claimseek.claims.answers.fields import Block, Field, as_words, block_of
from claimseek.claims.answers.parts import Part
from claimseek.records import Span

_DEEPEST = 20
_ELEMENT = regex.compile(
    r"(?is)\s*+(?P<element><(?P<name>\w++)(?: [^<>]*+)?>(?P<value>.*?)(?:</(?P=name)>|\Z))"
)
_START = regex.compile(r"(?m)^[ \t]*+(?=<\w)|(?i:<\w*answer>)")
_CITED = regex.compile(
    r"(?i)<(?P<name>source|citation|cite|ref)(?: [^<>]*+)?>"
    r"\[?(?P<ids>[\w.-]++(?:, ?[\w.-]++)*+)\]?</(?P=name)>"
)


def tagged_blocks(part: Part) -> Iterator[Block]:
    """Each run of elements in which one is the answer. Any other is left to be read as HTML."""
    at = 0
    while start := _START.search(part.text, at):
        elements = _elements(part, start.start())
        at = elements[-1].end() if elements else start.end() + 1
        fields = [field for each in elements for field in _fields(part, each, ())]
        if (block := block_of(fields, Span(start.start(), at))).has_an_answer:
            yield block


def with_citations_in_brackets(part: Part) -> Part:
    """`1987<cite>2</cite>` as `1987 [2]`."""
    text, offsets, done = "", list[int](), 0
    for cited in _CITED.finditer(part.text):
        start, end = cited.span("ids")
        text += f"{part.text[done : cited.start()]} [{cited['ids']}]"
        offsets += [*part.offsets[done : cited.start() + 1], *part.offsets[start - 1 : end + 1]]
        done = cited.end()
    return part._replace(text=text + part.text[done:], offsets=[*offsets, *part.offsets[done:]])


def _elements(part: Part, at: int) -> list[regex.Match[str]]:
    found = []
    while element := _ELEMENT.match(part.text, at):
        found.append(element)
        at = element.end()
    return found


def _fields(part: Part, element: regex.Match[str], above: tuple[str, ...]) -> Iterator[Field]:
    keys, value = (*above, as_words(element["name"])), part.cut(*element.span("value"))
    own = Field(keys, (), value, part.place(Span(*element.span("element"))))
    inner = _elements(value, 0) if len(keys) < _DEEPEST and not keys[-1].endswith("answer") else []
    if not inner or inner[-1].end() < len(value.text):
        yield own
        return
    for each in inner:
        yield from _fields(value, each, keys)
