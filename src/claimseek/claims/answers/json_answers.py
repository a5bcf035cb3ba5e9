"""What an answer in JSON says.

`json` gives no places, and refuses what Python has printed or a limit has cut short.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass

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

_START = regex.compile(
    r"""(?mi)(?:^|(?<=:))[ \t]*+(?P<fence>```(?:json)?\s*+)?(?=\{\s*+["'}]|\[\s*+[{"'])"""
)
_TOKEN = regex.compile(
    r"""(?s)[\s,]*+(?P<token>(?P<opens>[{\[])|(?P<closes>[}\]])|(?P<value>)(?:null|None)"""
    r"""|(?P<value>-?\d[\d.eE+-]*|[Tt]rue|[Ff]alse)"""
    r"""|(?:"(?P<value>(?:[^"\\]|\\.)*+)(?:"|\Z)|'(?P<value>(?:[^'\\]|\\.)*+)(?:'|\Z))"""
    r"""(?P<is_a_key>\s*:)?)"""
)
_CHARACTER = regex.compile(
    r"(?s)(?P<escape>(?i:\\ud[89ab]\p{AHex}{2}\\ud[c-f]\p{AHex}{2})"
    r"""|\\u(?![dD][89a-fA-F])\p{AHex}{4}|\\["\\/bfnrt])|\\(?P<plain>')|(?P<plain>.)"""
)


@dataclass
class _Level:
    start: int
    is_an_item: bool
    is_a_list: bool
    key: str = ""


def json_blocks(part: Part) -> Iterator[Block]:
    """Each object or list that opens a line, or follows a colon."""
    at = 0
    while start := _START.search(part.text, at):
        fields, end, is_json = _fields(part, start.end())
        at = past_the_fence(start, end)
        if is_json:
            yield block_of(fields, Span(start.start(), at))


def _fields(part: Part, at: int) -> tuple[list[Field], int, bool]:
    """Each value, where the reading ended, and whether that was all JSON."""
    fields: list[Field] = []
    levels: list[_Level] = []
    key_start = None
    while len(levels) <= DEEPEST and (token := _TOKEN.match(part.text, at)):
        start, at = token.span("token")
        if token["opens"]:
            is_a_list = token["opens"] == "["
            levels.append(_Level(start, bool(levels) and levels[-1].is_a_list, is_a_list))
        elif token["closes"]:
            levels.pop()
            if not levels:
                return fields, at, True
        elif token["value"] is not None:
            value = _unescaped(part, Span(*token.span("value")))
            if token["is_a_key"]:
                levels[-1].key, key_start = as_words(value.text), start
                continue
            keys = tuple(each.key for each in levels if each.key)
            record = tuple(each.start for each in levels if each.is_an_item)
            written = part.place(Span(key_start or start, at))
            fields.append(Field(keys, record, value, written))
        key_start = None
    return fields, at, not part.text[at:].strip(", \t\r\n")


def _unescaped(part: Part, span: Span) -> Part:
    found = list(_CHARACTER.finditer(part.text, *span))
    text = "".join(each["plain"] or json.loads(f'"{each["escape"]}"') for each in found)
    return Part(text, [*(part.offsets[each.start()] for each in found), part.offsets[span.end]])
