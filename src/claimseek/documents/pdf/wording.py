"""What the words of a line say about where it belongs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from claimseek.documents.pdf.annotations import TICKED, UNTICKED
from claimseek.documents.pdf.phrases import BULLETS
from claimseek.documents.pdf.shapes import Line, Phrase

ENUMERATOR = regex.compile(
    r"\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\)|(?:\d{1,3}|[a-zA-Z]|[ivxIVX]{2,4})\.|\[\d{1,3}\]"
)
BULLET = regex.compile(rf"[{BULLETS}{TICKED}{UNTICKED}] ?")

_ENDED = regex.compile(
    r"(?r)[\p{Sentence_Terminal}:][\p{Pe}\p{Pf}\"']{0,2}(?: ?\[[^\]]{1,12}\]|[*†‡]+)?$"
)
_GOES_ON = regex.compile(r"[(\u201c\u2018\"]?\p{Ll}(?![.)] )")
_CASELESS = regex.compile(r"\p{Lo}")
_LONG_LINE_EMS = 8


def is_ended(text: str) -> bool:
    """Whether it ends as a sentence does, or with a colon."""
    return not text[-1:].isalnum() and bool(_ENDED.match(text))


def goes_on(text: str) -> bool:
    """Whether it starts in the middle of a sentence."""
    return (text[:2].isalpha() and text[0].islower()) or bool(_GOES_ON.match(text))


def is_long(line: Phrase | Line) -> bool:
    """Whether it could be a full line of prose."""
    return line.right - line.left > _LONG_LINE_EMS * line.size and (
        line.text.count(" ") > 1 or (not line.text.isascii() and bool(_CASELESS.search(line.text)))
    )


def has_gap(line: Line, ems: float) -> bool:
    """Whether two of its phrases stand further apart than that."""
    return len(line.phrases) > 1 and any(
        b.left - a.right > ems * line.size for a, b in pairwise(line.phrases)
    )


def run_ons(lines: Sequence[Line]) -> Iterator[bool]:
    """For each line, whether it is prose that runs on into the next."""
    return (
        is_long(line)
        and not has_gap(line, 2)
        and not is_ended(line.text)
        and (goes_on(following.text) or bool(_CASELESS.match(following.text)))
        and not has_gap(following, 2)
        and following.baseline - line.baseline < 2.5 * line.size
        for line, following in pairwise(lines)
    )
