"""Entities by a list of terms, for those that a model trained on old news does not know."""

from collections.abc import Mapping, Sequence

import regex

from claimseek.context.background import Entity
from claimseek.text.words import UNSPACED

_LETTER = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]"
# Hashtags run words together, so a digit or a capital starts a new one: #COVID19, #CovidTest.
_EDGE = rf"(?:(?-i:(?<=\p{{Ll}})(?=\p{{Lu}}))|(?!(?<={_LETTER}){_LETTER}|(?<=\d)\d))"


class Lexicon:
    """Matches whole words in any case, the longest term first."""

    def __init__(self, terms_by_type: Mapping[str, Sequence[str]]) -> None:
        typed = [(term, kind) for kind, terms in terms_by_type.items() for term in terms]
        typed.sort(key=lambda pair: -len(pair[0]))
        self._types = [kind for _, kind in typed]
        choices = "|".join(f"({_pattern(term)})" for term, _ in typed) or "(*FAIL)"
        self._terms = regex.compile(f"(?V1i){choices}")

    def find(self, text: str) -> list[Entity]:
        """The terms in a text, in order."""
        return [
            Entity(
                text=m[0], type=self._types[(m.lastindex or 1) - 1], start=m.start(), end=m.end()
            )
            for m in self._terms.finditer(text)
        ]


def _pattern(term: str) -> str:
    return _EDGE + r"\s+".join(map(regex.escape, term.split())) + _EDGE
