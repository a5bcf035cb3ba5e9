"""The quantities in a sentence, with the words that qualify them."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, zip_longest

import regex

from claimseek.records import Span
from claimseek.text.quantities.moments import find_moments
from claimseek.text.quantities.numerals import find_numerals, times
from claimseek.text.quantities.quantity import Form, Hedge, Quantity, Reading
from claimseek.text.quantities.units import PERCENT, currency_before, unit_after

_MORE = "more than|greater than|higher than|mehr als|más de|plus de|più di|mais de|meer dan"
_LESS = "less than|fewer than|lower than|weniger als|menos de|moins de|meno di|minder dan"
_NO = ("no", "not", "nicht", "não", "pas", "non", "niet")
_HEDGE_WORDS: dict[Hedge, str] = {
    "about": "about|around|approximately|approx.|roughly|some|an estimated|circa|ca.|close to|~|≈|"
    "etwa|rund|ungefähr|unos|unas|cerca de|alrededor de|aproximadamente|environ|près de|ongeveer|"
    "około|около|примерно|约|約|大约|लगभग|करीब|حوالي|نحو",
    "nearly": "nearly|almost|just under|fast|knapp|beinahe|casi|presque|quasi|quase|bijna|prawie|"
    "почти|近",
    "at least": f"{_MORE}|over|just over|above|at least|upwards of|in excess of|exceeding|exceeds|"
    "exceeded|a minimum of|>|≥|über|mindestens|al menos|por lo menos|au moins|almeno|oltre|"
    "pelo menos|minstens|ruim|ponad|co najmniej|более|больше|свыше|не менее|超过|至少|أكثر من|"
    + "|".join(f"{no} {less}" for no in _NO for less in _LESS.split("|")),
    "at most": f"{_LESS}|under|below|at most|<|≤|unter|höchstens|como máximo|au plus|"
    "hoogstens|mniej niż|менее|меньше|не более|不到|أقل من|"
    + "|".join(f"{no} {more}" for no in _NO for more in _MORE.split("|")),
    "up to": "up to|a maximum of|bis zu|hasta|jusqu'à|jusqu’à|fino a|até|最多",
}
_HEDGES = {word: hedge for hedge, words in _HEDGE_WORDS.items() for word in words.split("|")}
_HEDGE = regex.compile(r"(?ir)(?<![\p{Latin}\p{Cyrillic}])(\L<words>) ?", words=_HEDGES)
_TRAILING_BOUND = regex.compile(
    r"(?i)\+(?!\d)| (?:or|and|oder|o|ou) (?:more|over|older|above|mehr|más|plus|mais"
    r"|(?P<less>less|fewer|under|younger|below|weniger|menos|moins))\b(?! than)|以上|(?P<less>以下)"
)
_PARTS = {
    word: parts
    for parts, words in {
        2: "half hälfte mitad moitié metà metade helft połowa половина половины",
        3: "third thirds drittel tercio tercios tiers terzo terzi terço terços derde треть трети",
        4: "quarter quarters fourth fourths viertel cuarto cuartos quart quarts quarti kwart",
        5: "fifth fifths fünftel quinto quintos cinquième cinquièmes",
        10: "tenth tenths zehntel dixième",
    }.items()
    for word in words.split()
}
_COUNTS = {
    word: count
    for count, words in {
        1: "a one ein eine einem die la un um een de",
        2: "two zwei dos deux due dois twee две",
        3: "three drei tres trois tre três drie",
        4: "four vier cuatro quatre",
    }.items()
    for word in words.split()
}
_FRACTION = regex.compile(
    r"(?i)\b(?:(\L<counts>)[ -])?(\L<parts>)\b|(?<!\d ?)[½¼¾⅓⅔]", counts=_COUNTS, parts=_PARTS
)
_OUT_OF = regex.compile(
    r"(?i) ?/ ?| (?:\w+ )?(?:out of|of|in|von|de|sur|su|op|из)(?: the| every| cada)? "
)
_TO = regex.compile(r"(?i) ?[-–—] ?| (?:to|bis|a|à|tot|до|and|und|y|et|e|en|и|or) ")
_BETWEEN = regex.compile(r"(?ir)\b(?:between|zwischen|entre|tra|fra|tussen|между) ")
_IN_A_NAME = regex.compile(r"(?r)[\p{Latin}\p{Cyrillic}][-‑_]?|[#§]|\d\.")
_GLUED = regex.compile(r"[\p{Latin}\p{Cyrillic}º°]|['’]s|\.\d")
_LESSER_UNITS = {
    "foot": ("inch", 12),
    "pound": ("ounce", 16),
    "year": ("month", 12),
    "hour": ("minute", 60),
    "minute": ("second", 60),
}
_AND_A_HALF = " and a half"
_YEARS = range(1000, 2100)


@lru_cache(maxsize=4096)
def find_quantities(text: str, language: str, is_sure: bool = True) -> tuple[Quantity, ...]:
    """In order. A ratio such as 13/20 is given beside its two numbers."""
    moments = list(find_moments(text, language))
    numbers = [
        _with_unit(number, text, language)
        for number in find_numerals(text, language, is_sure)
        if not any(number.span.overlaps(moment.span) for moment in moments)
    ]
    numbers = list(_compounds(numbers, text))
    ratios = list(_ratios(numbers, text))
    for at in range(len(numbers) - 1):
        numbers[at : at + 2] = _as_range(numbers[at], numbers[at + 1], text)
    fractions = [
        fraction
        for fraction in _fractions(text)
        if not any(
            n.span.overlaps(fraction.span) and n.span.end >= fraction.span.end for n in numbers
        )
    ]
    numbers = [n for n in numbers if not any(n.span.overlaps(each.span) for each in fractions)]
    hedged = (_with_hedge(each, text) for each in [*numbers, *ratios, *fractions])
    return tuple(sorted([*moments, *hedged], key=lambda each: each.span))


def _with_unit(number: Quantity, text: str, language: str) -> Quantity:
    currency, start = currency_before(text, number.span.start)
    unit, end = (
        (currency, number.span.end) if currency else unit_after(text, number.span.end, language)
    )
    is_label = _IN_A_NAME.match(text, 0, start) or (not unit and _GLUED.match(text, end))
    written = number.figure.of(text)
    is_year = len(written) == 4 and written.isdecimal() and number.value in _YEARS
    # Many languages write "the year" after one.
    if is_year and not is_label and (not unit or (unit == "year" and not text[end - 1].isascii())):
        return number._replace(kind="year")
    form: Form = "label" if is_label and not currency else number.form
    return number._replace(span=Span(start, end), unit=unit, form=form)


def _compounds(numbers: list[Quantity], text: str) -> Iterator[Quantity]:
    """Six feet two inches is one length, and an hour and a half one time."""
    end = 0
    for number, after in zip_longest(numbers, numbers[1:]):
        if number.span.start < end:
            continue
        lesser, parts = _LESSER_UNITS.get(number.unit, ("", 0))
        is_lesser = after and (after.unit or "inch") == lesser and after.value < parts
        if is_lesser and text[number.span.end : after.span.start] in (" ", ", ", " and ", " und "):
            end, total = after.span.end, Reading(number.value + after.value / parts, 1 / parts)
        elif parts and text.startswith(_AND_A_HALF, number.span.end):
            end, total = number.span.end + len(_AND_A_HALF), Reading(number.value + 0.5, 0.1)
        else:
            yield number
            continue
        span = Span(number.span.start, end)
        yield number._replace(figure=span, span=span, readings=(total,))


def _with_hedge(number: Quantity, text: str) -> Quantity:
    start, end = number.span
    hedge: Hedge = ""
    if number.kind == "year":
        return number
    while word := _HEDGE.match(text, 0, start):  # The outermost decides: "more than about".
        start, hedge = word.start(), _HEDGES.get(word[1].lower(), "")
    if bound := _TRAILING_BOUND.match(text, end):
        end, hedge = bound.end(), "at most" if bound["less"] else "at least"
    return number._replace(span=Span(start, end), hedge=hedge)


def _as_range(low: Quantity, high: Quantity, text: str) -> tuple[Quantity, Quantity]:
    """In "3 to 5 million euros" the first number has the scale and the unit of the second."""
    gap = text[low.span.end : high.span.start]
    if low.kind == "year" and gap in ("-", "–", "/") and len(high.span.of(text)) == 2:
        year = Reading(low.value + (high.value - low.value) % 100)
        return low, high._replace(kind="year", readings=(year,))
    if not _TO.fullmatch(gap) or "year" in (low.kind, high.kind):
        return low, high
    if low.scale == 1 and low.value * high.scale < high.value:
        low = times(low, high.scale)
    low, high = low._replace(unit=low.unit or high.unit), high._replace(unit=high.unit or low.unit)
    is_range = gap.strip() in ("-", "–", "to", "bis") or _BETWEEN.match(text, 0, low.span.start)
    if is_range and low.value < high.value and low.unit == high.unit:
        ends = low.value, high.value
        return low._replace(within=ends), high._replace(within=ends)
    return low, high


def _share(span: Span, part: float, form: Form) -> Quantity:
    return Quantity("number", span, span, (Reading(100 * part, 0),), form, PERCENT)


def _ratios(numbers: list[Quantity], text: str) -> Iterator[Quantity]:
    for part, whole in pairwise(numbers):
        is_ratio = _OUT_OF.fullmatch(text, part.span.end, whole.span.start)
        if is_ratio and whole.kind == "number" and 0 < part.value <= whole.value:
            yield _share(Span(part.span.start, whole.span.end), part.value / whole.value, "ratio")


def _fractions(text: str) -> Iterator[Quantity]:
    for match in _FRACTION.finditer(text):
        if not match[2]:
            yield _share(Span(*match.span()), unicodedata.numeric(match[0]), "fraction")
            continue
        count, parts = _COUNTS.get((match[1] or "").lower(), 1), _PARTS.get(match[2].lower(), 0)
        if count < parts and (match[1] or parts == 2):
            yield _share(Span(*match.span()), count / parts, "fraction")
