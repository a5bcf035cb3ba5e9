"""What a literal check finds."""

from typing import NamedTuple

from claimseek.records import Span


class Objection(NamedTuple):
    """A part of a claim that the evidence does not have, so the claim is not supported."""

    part: Span
    reason: str
    """For a claim that stays open."""
    row: int | None = None
    """The line that has something else in its place."""
    found: str | None = None
    """That something. If the claim holds with it in place of `part`, the claim is refuted."""
    may_pick_out: bool = False
    """Whether `part` may say which thing is meant, as a year or a code does. Then it is not."""
