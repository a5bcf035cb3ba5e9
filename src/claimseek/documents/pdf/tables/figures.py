"""The signs by which a table's header differs from its body."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from claimseek.documents.pdf.shapes import Box, Placed, overlap
from claimseek.documents.tables.cells import is_figure

_YEAR = regex.compile(r"(?:FY ?)?(?:19|20)\d\d(?:[-\u2013/]\d{2,4})?(?: ?\[[^\]]+\]|[*\p{L}])?")
_NO_VALUE = regex.compile(r"(?i)[-\u2013\u2014\u2020]|\.\.\.?|\(?(?:n[/.]?a\.?|x)\)?")


@lru_cache(maxsize=4096)
def is_amount(text: str) -> bool:
    """Whether it is a figure, and no year."""
    return is_figure(text) and not is_year(text)


def is_year(text: str) -> bool:
    """Also one that spans two, or has a mark."""
    return bool(_YEAR.fullmatch(text))


def is_missing(text: str) -> bool:
    """Whether it stands in the place of an amount, as a dash or "n/a" does."""
    return bool(_NO_VALUE.fullmatch(text))


def wide_rules(rules: Iterable[Box], table: Placed) -> bool:
    """Whether they reach across nearly all of the table, from its left."""
    covering = [rule for rule in rules if overlap(rule, table) > 0]
    width = table.right - table.left
    return any(rule.left < table.left + 0.05 * width for rule in covering) and (
        sum(overlap(rule, table) for rule in covering) > 0.8 * width
    )
