"""A stretch of an answer that is read on its own, and where it stands in the answer as given."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from claimseek.records import Span
from claimseek.text.spans import stripped

Kind = Literal["text", "fields", "more fields", "talk", "reasoning", "about"]
"""`fields` of a record are the answer, and `more fields` stand beside it.

The last three are not checked. `about` is what JSON says of its answer, such as its sources.
"""


class Part(NamedTuple):
    """What a reader would see, which is not what is written where JSON has escaped it."""

    text: str
    offsets: Sequence[int]
    """Where each character starts, and the last one ends. For fields, only where all do."""
    kind: Kind = "text"

    @property
    def is_checked(self) -> bool:
        """Whether it may hold claims."""
        return self.kind in ("text", "fields", "more fields")

    @property
    def whole(self) -> Span:
        """Its place in the answer."""
        return Span(self.offsets[0], self.offsets[-1])

    def place(self, span: Span) -> Span:
        """That of a stretch of its text."""
        return Span(self.offsets[span.start], self.offsets[span.end])

    def cut(self, start: int, end: int, kind: Kind = "text") -> Self:
        """A stretch of it, without white space at its ends."""
        start, end = stripped(self.text, Span(start, end))
        return type(self)(self.text[start:end], self.offsets[start : end + 1], kind)
