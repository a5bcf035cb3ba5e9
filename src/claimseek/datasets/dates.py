"""Dates as people write them."""

import datetime
import re

from dateutil import parser

from claimseek.errors import ClaimseekError

_YEAR_FIRST = re.compile(r"\d{4}")
# Parsing with two unlike defaults shows whether the text leaves a part of the date open.
_DEFAULTS = (datetime.datetime(2001, 1, 1), datetime.datetime(2002, 3, 3))


def parse_date(text: str) -> datetime.date:
    """The one day that `text` can mean."""
    day_first_choices = (False,) if _YEAR_FIRST.match(text) else (False, True)
    try:
        readings = {
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in _DEFAULTS
            for day_first in day_first_choices
        }
    except (ValueError, OverflowError):
        raise ClaimseekError(f"{text!r} is not a date; write it as YYYY-MM-DD") from None
    if len(readings) > 1:
        raise ClaimseekError(f"the date {text!r} could mean several days; write it as YYYY-MM-DD")
    return readings.pop()


def leading_date(text: str | None) -> datetime.date | None:
    """The date at the start of a public dataset's field, which holds other text when unknown."""
    try:
        return datetime.date.fromisoformat((text or "")[:10])
    except ValueError:
        return None
