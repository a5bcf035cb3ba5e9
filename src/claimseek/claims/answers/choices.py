"""The options that a question lists."""

from itertools import pairwise
from typing import NamedTuple

import regex

from claimseek.records import Span

BLANK = regex.compile(r"_{2,}")
"""A pattern for the gap in a stem that an option fills."""

_MOST_OPTIONS = 26
_FIRST = regex.compile(
    r"(?<![^\s？：])(?P<left>(?:\*\*)?(?i:option )?[(\[（]?)(?P<label>[Aa1])"
    r"(?P<right>[)\]）、．](?:\*\*)?|(?P<needs_a_space>[.:]| [–-])(?:\*\*)?(?=\s))"
)
_AFTER_A_SENTENCE = regex.compile(r"(?r)(?:\A|[\n?？؟:：.。_])[\s*•-]*")
_OPTION = regex.compile(
    r"\s*+(?P<text>[^\n]*?[^\s,;?])[ \t,;?]*+(?P<joint>\bor|\band)?[ \t\r]*+(?:\n|\Z)"
)
_NO_OPTIONS = regex.compile(
    r"(?ir)\b(?:rules|instructions|guidelines|requirements|steps|notes|context|passages):[\s*]*"
)
_SENTENCE_END = regex.compile(r"(?<=\w{3}[.?]) \p{Lu}")


class Choices(NamedTuple):
    """The options by their labels in lower case, and the question without them."""

    options: dict[str, str]
    stem: str
    start: int
    """Where they stood."""

    def are_named_in(self, sentence: str) -> bool:
        """Whether a label is among its words. English has the word "a"."""
        words = regex.findall(r"\w+", sentence)
        return any(word.lower() in self.options for word in words if word != "a")


def choices_in(question: str) -> Choices | None:
    """Options are labelled alike and in order: A) B), (a) (b), A. B., 1. 2. and so on.

    Where a prompt has examples before its question, the last list counts.
    """
    firsts = list(_FIRST.finditer(question))[-_MOST_OPTIONS:]
    listed = (_choices(question, _marks(first)) for first in reversed(firsts))
    return next(filter(None, listed), None)


def _marks(first: regex.Match[str]) -> dict[str, Span]:
    left, right = regex.escape(first["left"]), regex.escape(first["right"])
    marks: dict[str, Span] = {}
    label, found = first["label"], [first]
    while found and len(marks) < _MOST_OPTIONS:
        marks[label.lower()] = place = Span(*found[0].span())
        label = str(int(label) + 1) if label.isdecimal() else chr(ord(label) + 1)
        mark = left + regex.escape(label) + right + r"(?=\s)" * bool(first["needs_a_space"])
        # Where options have their own lines, one may hold an initial or a figure like a label.
        starts = r"(?<=\n[ \t*•-]*)", r"(?<=[\s,;])"
        searched = (regex.search(each + mark, first.string, pos=place.end) for each in starts)
        found = list(filter(None, searched))
    return marks


def _choices(question: str, marks: dict[str, Span]) -> Choices | None:
    first, last = min(marks.values()), max(marks.values())
    is_in_a_line = "\n" not in question[first.start : last.start]
    stop = _SENTENCE_END.search(question, last.end) if is_in_a_line else None
    ends = [*(after.start for _, after in pairwise(marks.values())), stop.start() if stop else None]
    starts = (mark.end for mark in marks.values())
    found = list(filter(None, map(_OPTION.match, [question] * len(marks), starts, ends)))
    if len(found) < max(len(marks), 2):
        return None
    before, after = question[: first.start], question[found[-1].end("text") :]
    is_apart = _AFTER_A_SENTENCE.match(before)
    offers_no_choice = "?" in found[0][0] or found[-2]["joint"] == "and"
    are_steps = "1" in marks and "?" in after.lstrip("?") and "?" not in before
    are_steps = are_steps or bool(_NO_OPTIONS.match(before))
    if offers_no_choice or are_steps or not (is_apart or found[-2]["joint"]):
        return None
    options = {label: each["text"] for label, each in zip(marks, found, strict=True)}
    if not is_apart:
        return Choices(options, f"{before}___{after}", first.start)
    before = before.rstrip(" *•-")
    return Choices(options, f"{before}\n\n{after.lstrip('?')}", len(before))
