"""A figure as a sentence gives it."""

from typing import Literal, NamedTuple

from claimseek.records import Span

Kind = Literal["number", "year", "day", "time"]
Hedge = Literal["", "about", "nearly", "at least", "at most", "up to"]
Form = Literal["digits", "words", "fraction", "ratio", "label"]


class Reading(NamedTuple):
    """A value, and what its last written digit is worth."""

    value: float
    step: float = 1


class Quantity(NamedTuple):
    """A day's value is 100 times the month plus the day, and a time's is minutes since midnight."""

    kind: Kind
    figure: Span
    """The number with its sign and scale."""
    span: Span
    """The same with its hedge and unit."""
    readings: tuple[Reading, ...]
    """The likeliest comes first."""
    form: Form = "digits"
    unit: str = ""
    hedge: Hedge = ""
    scale: float = 1
    within: tuple[float, float] | None = None
    """The range of which it is one end."""

    @property
    def value(self) -> float:
        """That of the likeliest reading."""
        return self.readings[0].value

    @property
    def is_bound(self) -> bool:
        """Whether it only says on which side the true value lies."""
        return self.hedge in ("at least", "at most", "up to")
