"""An answer in named fields, of which some answer, some say more, and some only list sources."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from claimseek.claims.answers.parts import Kind, Part
from claimseek.claims.answers.phrases import capitalised
from claimseek.claims.answers.refusals import beside_a_refusal
from claimseek.claims.lead_ins import is_sentence
from claimseek.records import Span

DEEPEST = 20
"""How far fields may be nested."""

_FENCE_END = regex.compile(r"\s*```")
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
    """A JSON value with its fence, if it has one, or a run of tagged elements."""

    span: Span
    parts: list[Part]
    has_an_answer: bool
    """Whether a key says so, and leaves no doubt that it is no example of code."""


class Field(NamedTuple):
    """A value, under the keys that lead to it."""

    keys: tuple[str, ...]
    record: tuple[int, ...]
    """Where each object starts that is around it, and is an item of a list."""
    value: Part
    written: Span

    @property
    def is_the_answer(self) -> bool:
        """Whether its keys say so."""
        return not self.record and all(map(_ANSWER.fullmatch, self.keys))

    @property
    def is_prose(self) -> bool:
        """Whether it can be read without its keys."""
        text = capitalised(self.value.text)
        declines = " " in text and beside_a_refusal(text, "en") == ""
        return declines or (is_sentence(text) and not text.endswith("?"))


def block_of(fields: Sequence[Field], span: Span) -> Block:
    """What the fields within the span say."""
    keys = (key for each in fields if each.is_the_answer for key in each.keys)
    parts = sorted(_parts(fields), key=lambda each: each.whole)
    return Block(span, parts, any(map(_SURELY_THE_ANSWER.fullmatch, keys)))


def past_the_fence(start: regex.Match[str], end: int) -> int:
    """Where a block ends whose fields end there, if its start had a `fence`."""
    fence = _FENCE_END.match(start.string, end) if start["fence"] else None
    return fence.end() if fence else end


def as_words(key: str) -> str:
    """A key such as `finalAnswer`, in lower case and with spaces."""
    return regex.sub(r"[_-]|(?<=\p{Ll})(?=\p{Lu})", " ", key).strip().lower()


def _parts(fields: Sequence[Field]) -> Iterator[Part]:
    """A sentence is checked under whatever key. A record is one claim, which binds its fields."""
    is_answered = any(each.is_the_answer for each in fields)
    fields = [each for each in fields if each.value.text.strip()]
    is_all_prose = all(each.is_prose for each in fields)
    about: list[Field] = []
    records: dict[tuple[int, ...], list[Field]] = {}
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


def _together(above: list[Field], own: list[Field], kind: Kind) -> Part:
    said = (
        f"{' '.join(keys)}: " * bool(keys) + ", ".join(each.value.text for each in same)
        for keys, same in groupby([*above, *own], lambda each: each.keys)
    )
    return Part(", ".join(said), (own[0].written.start, own[-1].written.end), kind)
