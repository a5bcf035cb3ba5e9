"""A pair with all that is known of its right reading."""

from typing import NamedTuple

from claimseek.records import Span
from claimseek.verdicts.features import Pair

Allowed = tuple[bool, bool, bool]
"""Which of supported, refuted and not enough evidence would be right."""

ALLOWED: dict[str, Allowed] = {
    "supported": (True, False, False),
    "refuted": (False, True, False),
    "not_enough_evidence": (False, False, True),
    "unsupported": (False, True, True),
    "unknown": (True, True, True),
}


class Lesson(NamedTuple):
    """`label` is a key of `ALLOWED`."""

    pair: Pair
    label: str
    flaws: tuple[Span, ...] = ()
    """The words to which an unsupported statement owes its label, if they are known."""
    deciding: tuple[int, ...] = ()
    """The lines that settle it, if they are known."""
