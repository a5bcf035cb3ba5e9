"""The numbers, dates and names in a text: what a false claim most often gets wrong."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

import regex
from babel import Locale, UnknownLocaleError

from claimseek.records import Span
from claimseek.text.lexical import terms
from claimseek.text.quantities.numerals import find_numerals

Kind = Literal["number", "year", "month", "weekday", "name"]

_YEARS = range(1000, 2100)
_MONTH_SIGNS = ("月", "월")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_LATIN = regex.compile(r"(?r)\p{Latin}")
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
    numbers = list(_numbers(sentence, language))
    taken = {at for value in [*numbers, *spelt_out] for at in range(*value.span)}
    values = [*numbers, *spelt_out, *_names(sentence, language, taken)]
    return sorted(values, key=lambda value: value.span)


def _numbers(sentence: str, language: str) -> Iterator[Value]:
    for number in find_numerals(sentence, language):
        span, written = number.span, number.span.of(sentence)
        # "One" is mostly an article or a pronoun.
        is_one = number.form == "words" and number.value < 2
        if is_one or number.form == "label" or _LATIN.match(sentence, 0, span.start):
            continue
        is_year = len(written) == 4 and written.isdecimal() and number.value in _YEARS
        kind: Kind = "month" if sentence.startswith(_MONTH_SIGNS, span.end) else "number"
        yield Value("year" if is_year else kind, span, f"{Decimal(f'{number.value:.15g}'):f}")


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
    words: dict[str, tuple[Kind, str]] = {}
    try:
        locale = Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return words
    for form in ("format", "stand-alone"):
        words |= {name: ("month", str(n)) for n, name in locale.months[form]["wide"].items()}
        words |= {name: ("weekday", str(n)) for n, name in locale.days[form]["wide"].items()}
    return words | {word.capitalize(): meaning for word, meaning in words.items()}
