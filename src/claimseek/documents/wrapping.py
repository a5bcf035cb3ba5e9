"""Undoing the line breaks that a fixed width put into sentences."""

from itertools import pairwise

import regex

_FULL_LINE_SHARE = 0.7
# Shorter lines are lists or verse, and longer ones paragraphs that nobody wrapped.
_WIDTHS = range(40, 161)
_BLOCK_START = regex.compile(r"\s*(?:$|[#>|]|[-*+•] |\d+[.)] |```)")
_OWN_LINE = regex.compile(r"\s*[#|]|.*[\p{Sentence_Terminal}:]\s*$")


def unwrapped(text: str) -> str:
    """Put spaces for the breaks of lines that near the margin and run on. Offsets stay the same."""
    lines = text.split("\n")
    widths = sorted(map(len, lines))
    width = widths[int(0.95 * len(widths))]  # Passes over the odd long link.
    if width not in _WIDTHS:
        return text
    parts = []
    for line, following in pairwise(lines):
        is_full = len(line) > _FULL_LINE_SHARE * width
        runs_on = is_full and not (_OWN_LINE.match(line) or _BLOCK_START.match(following))
        parts.append(line.replace("\r", " ") + " " if runs_on else line + "\n")
    return "".join(parts) + lines[-1]
