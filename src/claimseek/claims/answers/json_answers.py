"""What an answer in JSON says.

`json` gives no places, and refuses what Python has printed or a limit has cut short.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import regex

from claimseek.claims.answers.parts import Kind, Part
from claimseek.claims.answers.phrases import capitalised
from claimseek.claims.answers.refusals import beside_a_refusal
from claimseek.claims.lead_ins import is_sentence
from claimseek.records import Span

_DEEPEST = 20
_START = regex.compile(
    r"""(?mi)(?:^|(?<=:))[ \t]*+(?P<fence>```(?:json)?\s*+)?(?=\{\s*+["'}]|\[\s*+[{"'])"""
)
_FENCE_END = regex.compile(r"\s*```")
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
_ANSWER = regex.compile(
    r"(?:(?:final|short|long) )?(?:answers?|response|reply)(?: text)?"
    r"|output|result|text|content|message|data"
)
_SURELY_THE_ANSWER = regex.compile(r"(?:\w+ )?answer")
_ABOUT_THE_ANSWER = regex.compile(
    r"(?:(?:used|cited) )?(?:sources?|citations?|references?)(?: (?:ids?|used|documents|urls?))?"
    r"|(?:(?:doc|document|chunk|passage) )?ids?|confidence(?: score| level)?|(?:is )?answerable"
    r"|question|query|(?:answer )?found|has answer"
)
# A chat message has these keys, and so may a record of a person or a drug.
_OF_A_MESSAGE = regex.compile(r"role assistant|usage .*tokens.*")


class Block(NamedTuple):
    """A JSON value with its fence, if it has one."""

    span: Span
    parts: list[Part]
    has_an_answer: bool
    """Whether a key says so, and leaves no doubt that it is no example of code."""


class _Field(NamedTuple):
    keys: tuple[str, ...]
    record: tuple[int, ...]
    """Where each object starts that is around it, and is an item of a list."""
    value: Part
    written: Span

    @property
    def is_the_answer(self) -> bool:
        return not self.record and all(map(_ANSWER.fullmatch, self.keys))

    @property
    def is_prose(self) -> bool:
        text = capitalised(self.value.text)
        declines = " " in text and beside_a_refusal(text, "en") == ""
        return declines or (is_sentence(text) and not text.endswith("?"))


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
        fence = _FENCE_END.match(part.text, end) if start["fence"] else None
        at = fence.end() if fence else end
        if is_json:
            keys = (key for each in fields if each.is_the_answer for key in each.keys)
            parts = sorted(_parts(fields), key=lambda each: each.whole)
            yield Block(
                Span(start.start(), at), parts, any(map(_SURELY_THE_ANSWER.fullmatch, keys))
            )


def _fields(part: Part, at: int) -> tuple[list[_Field], int, bool]:
    """Each value, where the reading ended, and whether that was all JSON."""
    fields: list[_Field] = []
    levels: list[_Level] = []
    key_start = None
    while len(levels) <= _DEEPEST and (token := _TOKEN.match(part.text, at)):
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
                levels[-1].key, key_start = _as_words(value.text), start
                continue
            keys = tuple(each.key for each in levels if each.key)
            record = tuple(each.start for each in levels if each.is_an_item)
            written = part.place(Span(key_start or start, at))
            fields.append(_Field(keys, record, value, written))
        key_start = None
    return fields, at, not part.text[at:].strip(", \t\r\n")


def _unescaped(part: Part, span: Span) -> Part:
    found = list(_CHARACTER.finditer(part.text, *span))
    text = "".join(each["plain"] or json.loads(f'"{each["escape"]}"') for each in found)
    return Part(text, [*(part.offsets[each.start()] for each in found), part.offsets[span.end]])


def _as_words(key: str) -> str:
    return regex.sub(r"_|(?<=\p{Ll})(?=\p{Lu})", " ", key).strip().lower()


def _parts(fields: Sequence[_Field]) -> Iterator[Part]:
    """A sentence is checked under whatever key. A record is one claim, which binds its fields."""
    is_answered = any(each.is_the_answer for each in fields)
    fields = [each for each in fields if each.value.text.strip()]
    is_all_prose = all(each.is_prose for each in fields)
    about: list[_Field] = []
    records: dict[tuple[int, ...], list[_Field]] = {}
    for field in fields:
        keys = [key for key in field.keys if not _ANSWER.fullmatch(key)]
        is_about = is_answered and keys and _ABOUT_THE_ANSWER.fullmatch(keys[0])
        is_about = is_about or _OF_A_MESSAGE.fullmatch(" ".join([*keys, field.value.text]))
        stands_alone = is_about or is_all_prose or (is_answered and not field.record)
        if field.is_the_answer or (stands_alone and field.is_prose):
            yield field.value
        else:
            (about if is_about else records.setdefault(field.record, [])).append(field)
    for _, own in groupby(about, lambda each: each.keys[0]):
        yield _together([], list(own), "about")
    for record, members in records.items():
        above = [each for depth in range(len(record)) for each in records.get(record[:depth], ())]
        yield _together(above, members, "more fields" if is_answered else "fields")


def _together(above: list[_Field], own: list[_Field], kind: Kind) -> Part:
    said = (
        f"{' '.join(keys)}: " * bool(keys) + ", ".join(each.value.text for each in same)
        for keys, same in groupby([*above, *own], lambda each: each.keys)
    )
    return Part(", ".join(said), (own[0].written.start, own[-1].written.end), kind)
