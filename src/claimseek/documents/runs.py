"""A paragraph's text from its runs, as office formats store it."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

import regex

from claimseek.documents.raised import lowered, raised

Look = Literal["plain", "raised", "lowered", "struck"]

_SPACES = regex.compile(r"[^\S\n\u00a0\u202f]{2,}|[\t\r\f\v]")
_AROUND_A_BREAK = regex.compile(r" ?\n[\n ]*")
_FRACTION_BARS = ("/", "\u2044")


class Run(NamedTuple):
    """A stretch of text that looks the same throughout."""

    text: str
    look: Look = "plain"


def joined(runs: Iterable[Run]) -> str:
    """What a person reads."""
    shown = (run for run in runs if run.text and run.look != "struck")
    merged = [
        Run("".join(run.text for run in alike), look)
        for look, alike in groupby(shown, lambda run: run.look)
    ]
    pieces = [""]
    for at, (text, look) in enumerate(merged):
        if _is_numerator(merged, at):
            pieces.append(f" {text}")
        elif look == "raised":
            pieces.append(raised("".join(pieces[-3:]), text))
        else:
            is_index = look == "lowered" and not _is_numerator(merged, at - 2)
            pieces.append(lowered(text) if is_index else text)
    return tidy("".join(pieces))


def tidy(text: str) -> str:
    """With single spaces and line breaks, and no soft hyphens."""
    return _AROUND_A_BREAK.sub("\n", _SPACES.sub(" ", text.replace("\u00ad", ""))).strip()


def _is_numerator(runs: list[Run], at: int) -> bool:
    looks = [run.look for run in runs[at : at + 3]] if at >= 0 else []
    return looks == ["raised", "plain", "lowered"] and runs[at + 1].text in _FRACTION_BARS
