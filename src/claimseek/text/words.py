"""Counting words. In scripts without spaces, two characters count as one."""

from itertools import islice

import regex

from claimseek.records import Span

UNSPACED = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    r"\u3001-\u303f\u30fc\uff01-\uff0f\uff1a-\uff1f"
)
"""The inside of a character class: the scripts without spaces, and their punctuation."""

_WORD = regex.compile(rf"[{UNSPACED}]{{1,2}}|[^\s\x1c-\x1f{UNSPACED}]+")


def word_spans(text: str) -> list[Span]:
    """Where the words of `text` are."""
    return [Span(*word.span()) for word in _WORD.finditer(text)]


def count_words(text: str) -> int:
    """How many words `text` has."""
    return len(_WORD.findall(text))


def first_words(text: str, count: int) -> str:
    """The start of `text`, to the end of word number `count`."""
    return text[: max((word.end() for word in islice(_WORD.finditer(text), count)), default=0)]
