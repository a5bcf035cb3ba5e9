"""Units and currencies: their names, and conversion."""

from functools import cache
from typing import Any

import regex
from babel.units import format_unit

from claimseek.text.quantities.numerals import WORD_END, locale_of

PERCENT, POINTS, CENTS = "%", "points", "cents"
# pint's name, then CLDR's, which gives the words in each language, and other spellings.
_MEASURES = {
    "millimeter": "length-millimeter|mm|millimetres",
    "centimeter": "length-centimeter|cm|centimetres",
    "meter": "length-meter|m|м|metre|metres|metern",
    "kilometer": "length-kilometer|km|км|公里|kilometre|kilometres|kilometern",
    "inch": "length-inch",
    "foot": "length-foot|ft",
    "yard": "length-yard|yd",
    "mile": "length-mile|mi",
    "nautical_mile": "length-nautical-mile",
    "meter**2": "area-square-meter|m²|m2|sq m|square metres",
    "kilometer**2": "area-square-kilometer|km²|km2|sq km|square kilometres",
    "foot**2": "area-square-foot|sq ft|square-foot",
    "mile**2": "area-square-mile|sq mi",
    "hectare": "area-hectare|ha",
    "acre": "area-acre",
    "milliliter": "volume-milliliter|ml|millilitres",
    "liter": "volume-liter|l|litre|litres",
    "gallon": "volume-gallon",
    "microgram": "mass-microgram|µg|mcg",
    "milligram": "mass-milligram|mg",
    "gram": "mass-gram|g",
    "kilogram": "mass-kilogram|kg|кг|kilo|kilos",
    "metric_ton": "mass-tonne|ton|tons|tonne|tonnes|tonnen",
    "ounce": "mass-ounce|oz",
    "pound": "mass-pound|lb|lbs",
    "millisecond": "duration-millisecond|ms",
    "second": "duration-second|sec",
    "minute": "duration-minute|min|mins",
    "hour": "duration-hour|h|hr|hrs",
    "day": "duration-day|tagen",
    "week": "duration-week",
    "month": "duration-month|monaten",
    "year": "duration-year|jahren",
    "decade": "duration-decade",
    "century": "duration-century",
    "kph": "speed-kilometer-per-hour|km/h|kph|kilometres per hour",
    "mph": "speed-mile-per-hour|mph|miles an hour",
    "degC": "temperature-celsius|°c|° c|ºc|℃|degrees c",
    "degF": "temperature-fahrenheit|°f|° f|ºf|℉|degrees f",
    "kilowatt": "power-kilowatt|kw",
    "megawatt": "power-megawatt|mw",
    "gigawatt": "power-gigawatt|gw",
    "megabyte": "digital-megabyte|mb",
    "gigabyte": "digital-gigabyte|gb",
    "terabyte": "digital-terabyte|tb",
    PERCENT: "concentr-percent|%|％|٪|per cent|pct|pour cent|per cento|procent",
}
_UNCONVERTED = {
    POINTS: "percentage point|percentage points|percentage-point|pp|prozentpunkte|prozentpunkten|"
    "puntos porcentuales|points de pourcentage|punti percentuali|pontos percentuais|procentpunt",
    CENTS: "cent|cents|pence|¢|centavos|céntimos|centimes",
    "$": "$|usd|dollar|dollars|us dollars|us-dollar|dólares|dollari|долларов|美元",
    "€": "€|eur|euro|euros|евро|欧元",
    "£": "£|gbp|pounds sterling",
    "¥": "¥|jpy|cny|yen|yuan|円|元",
    "₹": "₹|inr|rs|rs.|rupees|रुपये",
    "₽": "₽|rub|rubles|roubles|рублей|руб",
    "CHF": "chf|franken|francs",
    "PLN": "pln|zł|złotych",
}
CURRENCIES = frozenset(_UNCONVERTED) - {POINTS, CENTS}
_BEFORE = regex.compile(r"(?r)(?:(?:\b[A-Z]{1,2} ?)?(\p{Sc})|\b([A-Z]{3}|Rs\.?)) ?")


def unit_after(text: str, at: int, language: str) -> tuple[str, int]:
    """The unit that follows a number, if any, and where it ends."""
    names, pattern = _names(language)
    match = pattern.match(text, at)
    return (names.get(match[1].lower(), ""), match.end()) if match else ("", at)


def currency_before(text: str, at: int) -> tuple[str, int]:
    """The currency before a number, if any, and where it starts."""
    match = _BEFORE.match(text, 0, at) or regex.match(r"[-−–](\p{Sc})()", text, pos=at)
    unit = _names("en")[0].get((match[1] or match[2]).lower(), match[1]) if match else None
    return (unit, match.start()) if match and unit else ("", at)


@cache
def conversion(source: str, target: str) -> tuple[float, float] | None:
    """The factor and the offset from one unit to another, if they measure the same."""
    if {source, target} - CURRENCIES == {CENTS}:
        return (0.01 if source == CENTS else 100), 0
    if not {source, target} <= _MEASURES.keys() - {PERCENT}:
        return None
    # CLDR's names begin with what is measured, which mostly spares loading pint.
    if _MEASURES[source].partition("-")[0] != _MEASURES[target].partition("-")[0]:
        return None
    # To pint a decade is a factor of ten.
    source, target = (unit.replace("decade", "decayear") for unit in (source, target))
    zero, one = (_registry().Quantity(value, source) for value in (0.0, 1.0))
    if not one.is_compatible_with(target):
        return None
    return one.m_as(target) - zero.m_as(target), zero.m_as(target)


@cache
def _registry() -> Any:
    import pint  # It takes long to load, and most claims need no conversion.

    return pint.UnitRegistry()


@cache
def _names(language: str) -> tuple[dict[str, str], regex.Pattern[str]]:
    names = {name: unit for unit, spelt in _UNCONVERTED.items() for name in spelt.split("|")}
    for unit, spelt in _MEASURES.items():
        cldr, *others = spelt.split("|")
        locales = locale_of("en"), locale_of(language)
        long = (format_unit(n, cldr, "long", locale=each) for n in (1, 3, 25) for each in locales)
        words = (regex.sub(r"\d", "", name).strip().lower() for name in long)
        names |= dict.fromkeys(filter(None, [*others, *words]), unit)
    after = rf"(?i)(?:[\s-]|\s(?:de|di) |\sd['’])?(\L<names>)(?:(?<!\w)|{WORD_END})"
    return names, regex.compile(after, names=names)
