"""What the reader of any format finds: texts and tables, in reading order."""

import datetime
from collections.abc import Sequence
from typing import Literal, NamedTuple

from claimseek.records import Span


class Text(NamedTuple):
    """A heading, a paragraph, an item of a list, or a footnote."""

    kind: Literal["heading", "paragraph", "item", "note", "quoted"]
    text: str
    level: int = 1
    """How deep a heading or an item lies."""
    page: int | None = None
    """The 1-based page or slide on which it starts."""
    page_breaks: tuple[int, ...] = ()
    """The offsets in `text` at which each further page begins."""
    location: str | None = None
    """Where people find it, if its heading does not say so."""
    end: str | None = None
    """The white space after it, in a format whose spacing is kept."""
    written: Span | None = None
    """Where it stands in a plain text."""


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
    locations: Sequence[str] = ()
    """Where people find each row, if the heading does not say so."""
    written: Sequence[Span] = ()
    """Where each row stands in a plain text."""
    label_columns: int | None = None
    """How many columns at the left say what a row is about, if the format says so."""


class Document(NamedTuple):
    """A document's parts, what it says about itself, and what of it could not be read."""

    parts: Sequence[Text | Table]
    title: str | None = None
    date: datetime.date | None = None
    unread: Sequence[str] = ()
    """Such as "page 2 is a picture, which only extract.ocr reads"."""
    typed: str | None = None
    """A draft's plain text or Markdown, as it was written."""
