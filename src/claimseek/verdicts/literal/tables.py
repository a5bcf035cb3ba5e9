"""A claim about every row of a table, held to the cells that say yes or no.

A model mostly overlooks the one row that differs.
"""

from collections.abc import Sequence

import regex

from claimseek.evidence.cover.needs import stems
from claimseek.records import Claim, Span
from claimseek.text.rows import Row, is_row, parse_row
from claimseek.text.rumours import negates
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.objection import Objection

_EVERY = regex.compile(
    r"(?i)\b(?:every|each|all|both|alle|jede[rs]?|tod[oa]s|cada|tou(?:s|tes)|chaque|tutt[ei]|ogni"
    r"|elke?)(?P<things>(?: [\w'’-]+){1,3})"
)
_EXCEPT = regex.compile(
    r"(?i)\b(?:except|but|other than|apart from|besides|excluding|außer|bis auf|excepto|salvo"
    r"|menos|exceto|sauf|tranne|behalve)\b"
)
_LACKS = regex.compile(r"(?i)\b(?:lacks?|without|excludes?|ohne|sin|sans|senza|sem|zonder)\b")
_NO = regex.compile(
    r"(?i)no|none|false|n/a|not \w+|unavailable|nein|non|não|nee|[✗✘✕✖×❌☐—–-]\N{VS16}?"
)
_YES = regex.compile(r"(?i)yes|true|included|available|ja|s[íì]|sim|oui|[✓✔✅☑]\N{VS16}?")


def table_objections(claim: Claim, lines: Sequence[Line]) -> list[Objection]:
    """A row that lacks what all are said to have, or that has it and is said to be an exception."""
    every, words = _EVERY.search(claim.text), _words(claim.text)
    if not every or negates(claim.text) or _LACKS.search(claim.text):
        return []
    exception = _EXCEPT.search(claim.text)
    excepted = _words(claim.text[exception.end() :]) if exception else frozenset()
    rows = _rows_of(_words(every["things"]), lines)
    if any(_is_among(row.label, words - excepted) for row in rows.values()):
        return []  # It is about that row, as in "Pro has all plan features".
    return [
        Objection(Span(*every.span()), f"The source has “{cell}” for “{row.label}”.", at)
        for at, row in rows.items()
        for cell in row.cells
        for header, _, value in [cell.rpartition(": ")]
        if _is_among(header, words)
        and (_YES if _is_among(row.label, excepted) else _NO).fullmatch(value)
    ][:1]


def _rows_of(things: frozenset[str], lines: Sequence[Line]) -> dict[int, Row]:
    """The rows that are such things, with all their cells."""
    texts = (line.span.of(line.piece.translation or line.piece.quote) for line in lines)
    rows = {at: parse_row(text) for at, text in enumerate(texts) if is_row(text)}
    return {at: row for at, row in rows.items() if things & _words(" ".join(row.subject))}


def _words(text: str) -> frozenset[str]:
    """A column is headed "Plan", and the claim speaks of all plans."""
    return frozenset(stem.removesuffix("s") for stem in stems(text))


def _is_among(name: str, words: frozenset[str]) -> bool:
    return bool(own := _words(name)) and own <= words
