"""What the reader of any format finds: texts and tables, in reading order."""

import datetime
from collections.abc import Sequence
from typing import Literal, NamedTuple


class Text(NamedTuple):
    """A heading, a paragraph, an item of a list, or a footnote."""

    kind: Literal["heading", "paragraph", "item", "note"]
    text: str
    level: int = 1
    """How deep a heading or an item lies."""
    page: int | None = None
    """The 1-based page or slide on which it starts."""
    page_breaks: tuple[int, ...] = ()
    """The offsets in `text` at which each further page begins."""


class Table(NamedTuple):
    """A grid in which a merged cell's text stands in every place that it covers.

    Spaces before a row's first cell indent it: it then belongs to the row above that has fewer.
    """

    rows: Sequence[Sequence[str]]
    header_rows: int | None = None
    """How many rows at the top are headers, if the format says so."""
    caption: str = ""
    """With any line that gives the units."""
    pages: Sequence[int] = ()
    """The page or slide of each row."""


class Document(NamedTuple):
    """A document's parts, what it says about itself, and what of it could not be read."""

    parts: Sequence[Text | Table]
    title: str | None = None
    date: datetime.date | None = None
    unread: Sequence[str] = ()
    """Such as "page 2 is a picture, which only extract.ocr reads"."""
