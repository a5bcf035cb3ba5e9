"""The line that a table's row is read as: what it is about, and then its cells between bars."""

from collections.abc import Iterable
from typing import NamedTuple

STEP = " › "
"""Between the parts of what a row is about."""

_BAR = " | "
_LONGEST_ROW = 2000


class Row(NamedTuple):
    """What a row is about, from the caption to its label, and its cells with their headers."""

    subject: list[str]
    cells: list[str]

    @property
    def label(self) -> str:
        """The last step of its subject, without that column's header."""
        return self.subject[-1].rpartition(": ")[2]


def row_line(subject: Iterable[str], cells: Iterable[str]) -> str:
    """The line. A bar in its text becomes a broken bar."""
    fields = (STEP.join(filter(None, subject)), *cells)
    return f"| {_BAR.join(field.replace('|', '¦') for field in fields if field)} |"


def is_row(sentence: str) -> bool:
    """Whether it has the form of a row."""
    is_framed = sentence.startswith("| ") and sentence.endswith(" |")
    return is_framed and len(sentence) <= _LONGEST_ROW and "\n" not in sentence


def parse_row(line: str) -> Row:
    """What `row_line` was given."""
    subject, *cells = line[2:-2].split(_BAR)
    return Row(subject.split(STEP), cells)
