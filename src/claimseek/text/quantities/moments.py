"""Days of the year and times of day. A date's year is a quantity of its own."""

from collections.abc import Iterator
from functools import cache

import regex

from claimseek.records import Span
from claimseek.text.quantities.numerals import locale_of
from claimseek.text.quantities.quantity import Kind, Quantity, Reading

_HALF_DAY = r"(?: ?(?P<half>[ap])(?:\. ?m\.?|m\b))"
_CLOCK = regex.compile(
    r"(?i)(?<![\d.,]|\d:)(?P<hour>[01]?\d|2[0-4])(?:"
    rf"(?:[:.](?P<minute>[0-5]\d))?(?:{_HALF_DAY}| (?:uhr|uur|o['’]clock)\b)"
    rf"|[:h](?P<minute>[0-5]\d|0)(?::\d\d)?(?!\d){_HALF_DAY}?"
    r"|(?=(?: ?[-–] ?| to | and )\d\d?(?::\d\d)? ?[ap]\.?m\b))"
    r"|\b(?:(?P<noon>noon|midday)|midnight)\b"
)
_AFTERNOON = regex.compile(r"\b(?:1[3-9]|2[0-3]):\d")
_NUMERIC_DATE = regex.compile(
    r"(?<![\d.])(?:(?P<year>[12]\d{3})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
    r"|(?P<day>\d\d?)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<year>[12]\d{3}|(?<=/)\d\d)"
    r"|(?P<month>\d\d?)[月월] ?(?:(?P<day>\d\d?)[日号일])?)(?!\d)"
)
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th|er|º)?"
_VERBS = "may", "march"
_GOES_ON_AS_A_VERB = regex.compile(r"(?<=\p{L}) (?!(?:at|and|or|to|until|in|on|the|this)\b)\p{L}")
_UNTIL = r"\.?(?: ?[-–] ?| (?:and|to|und|bis|y|al|et|au) )"


def find_moments(text: str, language: str) -> Iterator[Quantity]:
    """Those that overlap are parts of one date."""
    yield from _numeric_dates(text)
    months, pattern = _month_names(language)
    for match in pattern.finditer(text):
        month, days = months.get(match["month"].lower(), 0), match.captures("day") or ["0"]
        if language != "en" or _is_an_english_month(match):
            yield _moment("day", match.span(), *(100 * month + int(day) for day in days))
    has_halves = not _AFTERNOON.search(text)
    for match in _CLOCK.finditer(text):
        hour = int(match["hour"] or (12 if match["noon"] else 0))
        if match["half"]:
            hours = [hour % 12 + 12 * (match["half"].lower() == "p")]
        else:
            is_open = has_halves and 0 < hour <= 12 and match["hour"] and match["hour"][0] != "0"
            hours = [hour, hour + 12] if is_open else [hour]
        yield _moment(
            "time", match.span(), *(h % 24 * 60 + int(match["minute"] or 0) for h in hours)
        )


def _is_an_english_month(match: regex.Match[str]) -> bool:
    """In lower case it needs a day, and "those under 12 may attend" has none."""
    if match["month"][0].isupper():
        return True
    is_a_verb = match["month"] in _VERBS and _GOES_ON_AS_A_VERB.match(match.string, match.end())
    return bool(match["day"]) and not is_a_verb


def _numeric_dates(text: str) -> Iterator[Quantity]:
    for match in _NUMERIC_DATE.finditer(text):
        month, day = int(match["month"]), int(match["day"] or 0)
        is_either_way = match.start("day") == match.start()
        orders = [(month, day), (day, month)][: 1 + is_either_way]
        if days := [100 * month + day for month, day in orders if 0 < month <= 12 and day <= 31]:
            yield _moment("day", match.span(), *days)
            if year := match["year"]:
                years = [int(year)] if len(year) > 2 else [2000 + int(year), 1900 + int(year)]
                yield _moment("year", match.span("year"), *years)


def _moment(kind: Kind, span: tuple[int, int], *values: int) -> Quantity:
    return Quantity(kind, Span(*span), Span(*span), tuple(map(Reading, values)))


@cache
def _month_names(language: str) -> tuple[dict[str, int], regex.Pattern[str]]:
    def names(width: str) -> dict[str, int]:
        return {
            name.lower().rstrip("."): number
            for locale in (locale_of("en"), locale_of(language))
            for form in ("format", "stand-alone")
            for number, name in locale.months[form][width].items()
            if not name[0].isdigit()
        }

    wide = names("wide")
    months = names("abbreviated") | {"sept": 9} | wide
    month = r"(?P<month>\L<months>)\b"
    end_of_a_code = r"(?-i:\p{Lu}{2})(?<!\b\L<months>)-"  # As in COVID-19.
    pattern = (
        rf"(?i)\b(?:(?<!\d[.,:]|{end_of_a_code})(?:{_DAY}{_UNTIL})?{_DAY}"
        rf"(?:\.? ?| of | de |-){month}"
        rf"|{month}\.? (?:the )?{_DAY}(?:{_UNTIL}{_DAY})*\b(?![.,:]\d\d?\d?\b)"
        rf"|(?P<month>\L<wide>)\b|{month}(?=\.? \d{{4}}))"
    )
    return months, regex.compile(pattern, months=months, wide=wide)
