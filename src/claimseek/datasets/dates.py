"""Dates as people write them."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

from dateutil import parser

from claimseek.errors import ClaimseekError

Order = Literal["day", "month", "year"]
"""What comes first in a date such as 03/04/05."""

_YEAR_FIRST = re.compile(r"\d{4}")
_DOTTED = re.compile(r"\d\d?\. ?\d\d?\.")
_IN_DIGITS = re.compile(r"\d+[./-] ?\d+[./-] ?\d+")
_SHORT_WITH_DASHES = re.compile(r"\d\d-\d\d-\d\d(?!\d)")
_SPREADSHEET_SERIAL = re.compile(r"([1-7]\d{4})(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
# Parsing with two unlike defaults shows whether the text leaves a part of the date open.
_DEFAULTS = (datetime.datetime(2001, 1, 1), datetime.datetime(2002, 3, 3))


def column_order(texts: Iterable[str]) -> Order | None:
    """The order that some of a column's dates prove, as 25/03/2021 does, and none contradicts."""
    parts = (re.match(r"(\d\d?)[./-] ?(\d\d?)[./-]", text) for text in texts)
    proofs: set[Order] = {
        "day" if int(found[1]) > 12 else "month"
        for found in parts
        if found and max(map(int, found.groups())) > 12
        if not _SHORT_WITH_DASHES.match(found.string)
    }
    return proofs.pop() if len(proofs) == 1 else None


@lru_cache(maxsize=4096)
def parse_date(text: str, order: Order | None = None) -> datetime.date:
    """The one day that `text` can mean, in a column of this `order`."""
    if serial := _SPREADSHEET_SERIAL.fullmatch(text):
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(serial[1]))
    try:
        readings = {
            parser.parse(
                text, default=default, dayfirst=o == "day", yearfirst=o == "year", ignoretz=True
            ).date()
            for default in _DEFAULTS
            for o in _possible_orders(text, order)
        }
    except (ValueError, OverflowError):
        digits = _IN_DIGITS.search(text)
        return parse_date(digits[0], order) if digits and digits[0] != text else _in_words(text)
    if len(readings) > 1:
        raise ClaimseekError(f"the date {text!r} could mean several days; write it as YYYY-MM-DD")
    date = readings.pop()
    # dateutil takes 75 for the nearest such year, which may be still to come.
    is_future = date.year > datetime.date.today().year + 1 and str(date.year) not in text
    return date.replace(year=date.year - 100) if is_future else date


def _possible_orders(text: str, known: Order | None) -> list[Order]:
    if _YEAR_FIRST.match(text):
        return ["year"]
    if _SHORT_WITH_DASHES.match(text):
        return ["day", "month", "year"]
    if known:
        return [known]
    return ["day"] if _DOTTED.match(text) else ["day", "month"]


def _in_words(text: str) -> datetime.date:
    import dateparser

    whole_days_only: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    has_words = any(map(str.isalpha, text))
    if found := has_words and dateparser.parse(text, settings=whole_days_only):
        return datetime.date(found.year, found.month, found.day)
    raise ClaimseekError(f"{text!r} is not a date; write it as YYYY-MM-DD")


def leading_date(text: str | None) -> datetime.date | None:
    """The date at the start of a public dataset's field, which holds other text when unknown."""
    try:
        return datetime.date.fromisoformat((text or "")[:10])
    except ValueError:
        return None
