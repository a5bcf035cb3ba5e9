"""Joining lines, and telling a hyphen that splits a word from one that belongs to it."""

import gzip
import json
import re
from collections.abc import Container
from functools import cache
from importlib.resources import files
from itertools import pairwise

import regex

_HEAD = regex.compile(r"(?r)([\p{L}\p{M}]+)[-\u2010\xad]$")
_TAIL = regex.compile(r"[\p{L}\p{M}]+")
_SPLIT_WORD = re.compile(r"[-\u2010\xad]\n\w+")
_PUNCTUATION = ".,;:!?()[]\"'\u2018\u2019\u201c\u201d"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\u30fc\uff00-\uffef]"
_NEEDS_NO_SPACE = regex.compile(rf"(?r)(?:\S[-\u2010\u2013\u2014/@]\n.|{_UNSPACED}\n{_UNSPACED})$")
# As in "short- and long-term".
_SUSPENDING = frozenset(
    ["and", "or", "to", "und", "oder", "bis", "sowie", "en", "of", "och", "eller", "og"]
)
# A hyphen changes the meaning of these: "re-sign", "resign".
_TWO_WORDS = regex.compile(r"re-(?:sign(?:s|ed|ing)?|creat(?:e|es|ed|ing)|sent|form(?:ed)?)")


class Joiner:
    """Goes by how the document spells a word elsewhere, and then by an English word list."""

    def __init__(self, text: str) -> None:
        words = set(_SPLIT_WORD.sub("- ", text).lower().split())
        self._words = {word.strip(_PUNCTUATION) for word in words}
        self._compounds = {
            f"{one}-{other}"
            for word in self._words
            if "-" in word
            for one, other in pairwise(word.split("-"))
        }

    def lines(self, lines: list[str]) -> list[str]:
        """The lines, each with what joins it to the next."""
        ends = [self._ending(*pair) for pair in pairwise(lines)]
        return [*ends, lines[-1].replace("\xad", "-")]

    def text(self, text: str) -> str:
        """Without its line breaks."""
        return "".join(self.lines(text.split("\n"))) if "\n" in text else text

    def _ending(self, line: str, following: str) -> str:
        if line[-1:].isalnum() and line[-1].isascii():
            return line + " "
        head, tail = _HEAD.match(line), _TAIL.match(following)
        line = line.replace("\xad", "-")
        if head and tail:
            joined = (head[1] + tail[0]).lower()
            if tail[0] in _SUSPENDING and joined not in self._words and joined not in _english():
                return line + " "
            return line[:-1] if self._is_split(head[1], tail[0]) else line
        return line if _NEEDS_NO_SPACE.match(f"{line[-2:]}\n{following[:1]}") else line + " "

    def _is_split(self, head: str, tail: str) -> bool:
        if tail[0].isupper() != (head[-1].isupper() and len(head) > 1) or len(head) == 1:
            return (head + tail).lower() in self._words
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._compounds:
            return False
        if head + tail in self._words:
            return True
        if _TWO_WORDS.fullmatch(f"{head}-{tail}"):
            return False
        english = _english()
        are_words = all(part in english and len(part) > 1 for part in (head, tail))
        return head + tail in english or not are_words


@cache
def _english() -> Container[str]:
    """The words of pyspellchecker, which itself takes far longer to load them."""
    packed = files("spellchecker").joinpath("resources/en.json.gz").read_bytes()
    return frozenset(json.loads(gzip.decompress(packed)))
