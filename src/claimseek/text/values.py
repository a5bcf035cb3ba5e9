"""The numbers, dates and names in a text: what a false claim most often gets wrong."""

import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

import regex
from babel import Locale, UnknownLocaleError

from claimseek.records import Span
from claimseek.text.lexical import terms

Kind = Literal["number", "year", "month", "weekday", "name"]

_SCALES = {
    word: power
    for power, words in {
        3: "thousand mil mille tausend тысяч тыс हजार हज़ार ألف آلاف",
        4: "万",
        5: "lakh लाख",
        6: "million millions millionen millones milhões milioni miljoen mio mln млн مليون",
        7: "crore करोड़",
        8: "亿 億",
        9: "billion bn milliard milliards milliarden miliardi miljard mrd mld млрд مليار",
        12: "trillion",
    }.items()
    for word in words.split()
}
_NUMBER = regex.compile(
    r"(?<![\d\p{Latin}])"
    r"(?:(?!0)\d{1,3}(?P<mark>[., \u00a0\u202f])\d{3}(?:(?P=mark)\d{3})*(?!\d)|\d+)"
    r"(?P<fraction>[.,]\d+)?(?P<scale>\s?(?i:\L<scales>)(?![\p{Latin}\p{Cyrillic}]))?",
    scales=_SCALES,
)
_YEARS = range(1000, 2100)
_MONTH_SIGNS = ("月", "월")
# From two upwards: "one" is mostly an article or a pronoun.
_NUMBER_WORDS = {
    "de": "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "en": "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty",
    "es": "dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze",
    "it": "due tre quattro cinque sei sette otto nove dieci undici dodici",
    "nl": "twee drie vier vijf zes zeven acht negen tien elf twaalf",
    "pt": "dois três quatro cinco seis sete oito nove dez onze doze",
    "ru": "два три четыре пять шесть семь восемь девять десять",
}
_ENGLISH_TENS = "thirty forty fifty sixty seventy eighty ninety"
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:(?<=ty)-\p{L}+)?")  # "twenty-five" is not 20 and 5.
_CAPITALISED = regex.compile(r"(?<![\w-])\p{Lu}[\w-]*")
_BEFORE_A_GERMAN_NOUN = regex.compile(
    r"(?i)\w+e[mnrs]?|das|ein|[aiu]m|vom|zu[mr]?|beim|pro|[\d.,]+|und|mit|für"
)
_SHORTEST_OPENING_NAME = 4
_OPENING_WORDS = (
    "about according after although among around before both despite during each every following "
    "from however many more most only over several since some that their there these they this "
    "those today under until when while with"
)


class Value(NamedTuple):
    """Two values with one `key` are the same, however they are spelt."""

    kind: Kind
    span: Span
    key: str


def find_values(sentence: str, language: str) -> list[Value]:
    """The values in order. Names are found by their capitals, so only in scripts with those."""
    known = _known_words(language)
    spelt_out = [
        Value(found[0], Span(*word.span()), found[1])
        for word in _WORD.finditer(sentence)
        if (found := known.get(word[0]))
    ]
    taken = {value.span.start for value in spelt_out}
    values = [*_numbers(sentence), *spelt_out, *_names(sentence, language, taken)]
    return sorted(values, key=lambda value: value.span)


def _numbers(sentence: str) -> Iterator[Value]:
    def digits(text: str) -> str:
        return "".join(str(unicodedata.decimal(each)) for each in text if each.isdecimal())

    for match in _NUMBER.finditer(sentence):
        fraction, scale = match["fraction"] or "", match["scale"] or ""
        whole = digits(match[0].removesuffix(fraction + scale))
        power = _SCALES.get(scale.strip().lower(), 0)
        key = f"{Decimal(f'{whole}.{digits(fraction)}e{power}').normalize():f}"
        is_year = len(match[0]) == len(whole) == 4 and int(whole) in _YEARS
        kind: Kind = "month" if sentence.startswith(_MONTH_SIGNS, match.end()) else "number"
        yield Value("year" if is_year else kind, Span(*match.span()), key)


def _names(sentence: str, language: str, taken: set[int]) -> Iterator[Value]:
    first = _WORD.search(sentence)
    runs: list[Span] = []
    for word in _CAPITALISED.finditer(sentence):
        is_grammar = len(word[0]) < _SHORTEST_OPENING_NAME and not word[0][1:].isupper()
        is_grammar |= word[0].lower() in _OPENING_WORDS.split()
        if word.start() in taken or (first and word.start() == first.start() and is_grammar):
            continue
        if runs and sentence[runs[-1].end : word.start()] == " ":
            runs[-1] = Span(runs[-1].start, word.end())
        else:
            runs.append(Span(*word.span()))
    for run in (run for run in runs if run.end - run.start > 1):
        if language != "de" or not _is_german_noun(sentence, run):
            yield Value("name", run, " ".join(terms(run.of(sentence))))


def _is_german_noun(sentence: str, run: Span) -> bool:
    """All nouns have a capital there, but most names have no article or adjective before them."""
    word = run.of(sentence)
    before = sentence[: run.start].rsplit(maxsplit=1)[-1:]
    return word.istitle() and " " not in word and any(map(_BEFORE_A_GERMAN_NOUN.fullmatch, before))


@cache
def _known_words(language: str) -> dict[str, tuple[Kind, str]]:
    words: dict[str, tuple[Kind, str]] = {
        word: ("number", str(number))
        for number, word in enumerate(_NUMBER_WORDS.get(language, "").split(), 2)
    }
    if language == "en":
        words |= {word: ("number", f"{n}0") for n, word in enumerate(_ENGLISH_TENS.split(), 3)}
    try:
        locale = Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return words
    for form in ("format", "stand-alone"):
        words |= {name: ("month", str(n)) for n, name in locale.months[form]["wide"].items()}
        words |= {name: ("weekday", str(n)) for n, name in locale.days[form]["wide"].items()}
    return words | {word.capitalize(): meaning for word, meaning in words.items()}
