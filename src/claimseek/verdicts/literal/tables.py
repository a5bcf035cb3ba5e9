"""A claim that every row of a table has something, held to the cells that say yes or no.

A model mostly overlooks the one row that differs. Only the plainest English is compared, as
"all paid plans" and "almost all plans" allow such a row.
"""

from collections.abc import Sequence

import regex

from claimseek.records import Claim, Span
from claimseek.text.rows import Row
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.objection import Objection
from claimseek.verdicts.wording import rows_among

_EXCEPT = r",? (?:except(?: for)?|but|other than|apart from) (?P<excepted>.{1,80}?)"
_ALL_HAVE = regex.compile(
    r"(?i)(?P<all>(?:every|each|all)(?: of)?(?: the| our)? (?P<noun>\w+?)s?)"
    rf"(?:{_EXCEPT},?)? (?:has|have|(?:include|offer|support|get)s?|comes? with) (?:an? )?"
    rf"(?P<thing>.{{1,80}}?)(?: at no extra cost)?(?:{_EXCEPT})?\.?"
)
_NO = regex.compile(r"(?i)no|none|false|n/a|not (?:included|available)|[✗✘✕✖×❌☐—–-]\N{VS16}?")
_YES = regex.compile(r"(?i)yes|true|included|available|[✓✔✅☑]\N{VS16}?")


def table_objections(claim: Claim, lines: Sequence[Line]) -> list[Objection]:
    """A row that lacks what all are said to have, or that has it and is said to be an exception."""
    said = _ALL_HAVE.fullmatch(claim.text)
    if not said:
        return []
    rows = _rows_named(said["noun"], lines)
    names = regex.split(r",? and |, ", said["excepted"].lower()) if said["excepted"] else []
    excepted = {regex.sub(rf"(?i)^the | {said['noun']}s?$", "", name) for name in names}
    is_one_table = len({tuple(row.subject[:-1]) for row in rows.values()}) == 1
    if not (is_one_table and excepted <= {row.label.lower() for row in rows.values()}):
        return []
    return [
        Objection(Span(*said.span("all")), f"The source has “{cell}” for “{row.label}”.", at)
        for at, row in rows.items()
        for cell in row.cells
        for header, _, value in [cell.rpartition(": ")]
        if header.lower() == said["thing"].lower()
        and (_YES if row.label.lower() in excepted else _NO).fullmatch(value)
    ][:1]


def _rows_named(noun: str, lines: Sequence[Line]) -> dict[int, Row]:
    """Those whose labels stand under this header, with all their cells."""
    rows = rows_among(line.span.of(line.piece.translation or line.piece.quote) for line in lines)
    return {at: row for at, row in rows.items() if regex.match(rf"(?i){noun}s?: ", row.subject[-1])}
