"""Numbers in digits and in words, with their signs and scales."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex
from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from text_to_num import find_numbers

from claimseek.records import Span
from claimseek.text.quantities.quantity import Form, Quantity, Reading

WORD_END = r"(?![\p{Latin}\p{Cyrillic}\p{Devanagari}])"
_POWERS = {
    word: power
    for power, words in {
        2: "hundred 百",
        3: "thousand mil mille mila tausend duizend tys tysięcy tysiące тысяч тысячи тысяча тыс "
        "हजार हज़ार ألف آلاف 千 천",
        4: "万 萬 만",
        5: "lakh lakhs लाख",
        6: "million millions millionen millón millones milhão milhões milione milioni miljoen "
        "milion miliony milionów milyon juta mio mln mn млн миллион миллиона миллионов مليون",
        7: "crore crores करोड़",
        8: "亿 億 억",
        9: "billion billions bn bln milliard milliards milliarde milliarden miliardo miliardi "
        "miljard miliard miliardy miliardów milyar miliar bilhão bilhões mrd mld млрд миллиард "
        "миллиарда миллиардов مليار अरब",
        12: "trillion tn billionen billón billones biljoen bilião biliões trilhão trilhões трлн "
        "триллион триллиона триллионов 兆",
    }.items()
    for word in words.split()
}
_LONG_SCALE = ("da", "de", "fr", "no", "sv")
_LETTER_POWERS = {"k": 3, "m": 6, "b": 9}
_SCALE = regex.compile(rf"(?i)[\s-]?(\L<words>){WORD_END}", words=_POWERS)
_LETTER = regex.compile(r"(?i)[kmb](?!\w)")
_DIGITS = regex.compile(
    r"(?P<sign>(?<![^\s(\[:=~≈])[-−–](?=\p{Sc}?\.?\d)\p{Sc}?|(?<=\p{Sc})[-−]|(?i:\bminus ))?"
    r"(?P<digits>(?!0)\d{1,3}(?:(?:,\d\d)+,\d{3}|(?P<mark>[., '’٬\u00a0\u2009\u202f])\d{3}"
    r"(?:(?P=mark)\d{3})*)(?!\d)(?P<part>[.,٫]\d+)?|\d+(?P<part>[.,٫·]\d+)?|(?<!\S)(?P<part>\.\d+))"
    r"(?: ?[×x] ?10\^?(?P<power>(?<=\^)[-−]?\d\d?|⁻?[⁰¹²³⁴-⁹]{1,2}))?"
)
_FIELDS = regex.compile(r"(?<=\p{Latin}),\d[\d.]*,(?!\d{3}\b)[\d,.]+")  # A line of CSV.
_AMBIGUOUS = regex.compile(r"(?!0)\d{1,3}([.,])\d{3}")
_AND_A_PART = regex.compile(r" ?([½¼¾⅓⅔])|[ -]and[ -]a[ -]half| y medi[oa]| et demie?")
_ARTICLE = regex.compile(
    r"(?i)\b(?:(?P<half>half an?|eine halbe|medio|meio|mezzo|un demi)"
    rf"|(?P<quarter>a quarter of a)|an?|eine[rn]?|un[ae]?|uma?|een)(?=[ -]\L<words>{WORD_END})",
    words=[
        *_POWERS,
        "dozen",
        "dutzend",
        "minute",
        "hour",
        "day",
        "week",
        "month",
        "year",
        "decade",
    ],
)
_DOZEN = regex.compile(r"(?i) (?:dozen|dutzend|docenas?|douzaines?)\b")
_TOKEN = regex.compile(r"\p{L}+(?:-\p{L}+)*|\S")
PARSED_LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt")
_RUSSIAN = "один два три четыре пять шесть семь восемь девять десять"
_LONGEST_NUMBER, _LARGEST_SCALE = 30, 1e15


class _Token(NamedTuple):
    """A word as text2num wants it. It does not know all large scales, so it is given none."""

    word: str

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: object) -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return _POWERS.get(self.word, 0) > 3


@cache
def locale_of(language: str) -> Locale:
    """English stands in for a language that Babel lacks."""
    try:
        return Locale.parse(language if language != "und" else "en")
    except (UnknownLocaleError, ValueError):
        return Locale("en")


def find_numerals(text: str, language: str, is_sure: bool = True) -> list[Quantity]:
    """In order. Unless the language is sure, `3.125` has two readings."""
    found: list[Quantity] = []
    bare = [*_in_digits(text, language, is_sure), *_in_words(text, language)]
    for each in sorted(bare, key=lambda each: each.span.start):
        if found and each.span.start < found[-1].span.end:
            continue
        number = _scaled(each, text, language)
        if found and _continues(found[-1], number, text):
            before = found.pop()
            span = Span(before.span.start, number.span.end)
            total = Reading(before.value + number.value, number.readings[0].step)
            number = number._replace(figure=span, span=span, readings=(total,))
        found.append(number)
    return found


def times(quantity: Quantity, factor: float) -> Quantity:
    """The quantity with a scale."""
    readings = tuple(Reading(value * factor, step * factor) for value, step in quantity.readings)
    return quantity._replace(readings=readings, scale=quantity.scale * factor)


def _continues(before: Quantity, number: Quantity, text: str) -> bool:
    """As in "two million five hundred thousand" and 1億2000万."""
    gap = text[before.span.end : number.span.start]
    is_joined = not gap or (gap == " " and (number.scale > 1 or number.form == "words"))
    return is_joined and 1 < number.value < before.scale


def _number(start: int, end: int, form: Form, *readings: Reading) -> Quantity:
    return Quantity("number", Span(start, end), Span(start, end), readings, form)


def _in_digits(text: str, language: str, is_sure: bool) -> Iterator[Quantity]:
    for match in _DIGITS.finditer(_FIELDS.sub(lambda fields: fields[0].replace(",", ";"), text)):
        if len(match[0]) > _LONGEST_NUMBER:  # An identifier, which no float could hold.
            continue
        digits, places = "".join(filter(str.isdecimal, match["digits"])), [0]
        if match["part"]:
            places = [len(match["part"]) - 1]
        elif mark := _AMBIGUOUS.fullmatch(match["digits"]):
            is_decimal = mark[1] == get_decimal_symbol(locale_of(language))
            places = ([3, 0] if is_decimal else [0, 3])[: 1 if is_sure else 2]
        power = int(unicodedata.normalize("NFKC", match["power"] or "0").replace("−", "-"))
        whole = int(digits) * (-1 if match["sign"] else 1)
        readings = (Reading(float(f"{whole}e{power - n}"), 10.0 ** (power - n)) for n in places)
        yield _number(*match.span(), "digits", *readings)


def _in_words(text: str, language: str) -> Iterator[Quantity]:
    for match in _ARTICLE.finditer(text):
        value = 0.5 if match["half"] else 0.25 if match["quarter"] else 1
        yield _number(*match.span(), "words", Reading(value, 0.1))
    words = list(_TOKEN.finditer(text))
    if language == "ru":
        values = {word: value for value, word in enumerate(_RUSSIAN.split(), 1)}
        known = (word for word in words if word[0].lower() in values)
        yield from (_number(*w.span(), "words", Reading(values[w[0].lower()])) for w in known)
    if language not in PARSED_LANGUAGES:
        return
    # A compound such as "twenty-year-old" is taken apart, where the parser can put it together.
    words = list(regex.finditer(r"\p{L}+|[^\s-]", text))
    for each in find_numbers([_Token(word[0].lower()) for word in words], language, 0):
        start, end = words[each.start].start(), words[each.end - 1].end()
        if each.is_ordinal and each.value > 10:  # The lower ones are fractions and units too.
            yield _number(start, end, "label", Reading(each.value))
        elif not each.is_ordinal:
            step = 10.0 ** -len(regex.sub(r"^\d+[.,]?", "", each.text))
            yield _number(start, end, "words", Reading(each.value, step))


def _scaled(number: Quantity, text: str, language: str) -> Quantity:
    start, end = number.span
    if part := _AND_A_PART.match(text, end):
        value = number.value + unicodedata.numeric(part[1] or "½")
        number, end = number._replace(readings=(Reading(value, 0.1),)), part.end()
    if dozen := _DOZEN.match(text, end):
        number, end = times(number, 12), dozen.end()
    while number.scale < _LARGEST_SCALE and (scale := _SCALE.match(text, end)):
        word = scale[1].casefold()
        is_long = word.startswith("billion") and language in _LONG_SCALE
        number, end = times(number, 10 ** (12 if is_long else _POWERS.get(word, 0))), scale.end()
    if letter := _LETTER.match(text, end):
        scaled = times(number, 10 ** _LETTER_POWERS[letter[0].lower()])
        if regex.search(r"\p{Sc}", text[max(start - 1, 0) : end]):
            number, end = scaled, letter.end()
        else:  # "5m" may be a length, and "4K" a name.
            number, end = number._replace(readings=number.readings + scaled.readings), letter.end()
    return number._replace(figure=Span(start, end), span=Span(start, end))
