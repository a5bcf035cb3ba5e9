"""What the reader of any format finds."""

import datetime
from typing import NamedTuple


class Content(NamedTuple):
    """A document's main text, and what it says about itself."""

    text: str
    title: str | None = None
    date: datetime.date | None = None
