"""A table as it was found on one page."""

from collections.abc import Sequence
from dataclasses import dataclass

from claimseek.documents.pdf.shapes import Box, Line


@dataclass(eq=False)
class Grid:
    """The lines of a cell are parted by line breaks."""

    header: list[list[str]]
    """Empty if nothing shows that its first rows are headers."""
    body: list[list[str]]
    plain: list[str]
    """Without a header, each row as one text."""
    columns: Sequence[Box]
    lines: Sequence[Line]
    is_header_assumed: bool = False
    """Whether its header looks like any other row."""

    def __post_init__(self) -> None:
        self.left, self.top, self.right, self.bottom = Box.around(self.lines)
        self.size = self.lines[-1].size
