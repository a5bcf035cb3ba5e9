"""What a claim needs evidence for: its numbers, names and words, and the meaning of its parts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import regex

from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Span
from claimseek.storage.vectors import Vectors
from claimseek.text.numerals import THOUSANDS_MARK, terms_with_plain_numbers
from claimseek.text.words import word_spans

TermKind = Literal["number", "name", "word", "filler"]

# Cutting words short stands in for a stemmer in every language.
_STEM_CHARACTERS = 5
_LONGEST_FILLER = 3
_PART_WORDS, _PART_STEP = 6, 3
_CONTEXT_CHARACTERS = 300
_WORD = regex.compile(r"\w+")
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_FIELD_NAME = regex.compile(r"\b(?=\w*\p{Ll}\p{Lu})\w+(?=: | ›| \||$)")
_AFTERNOON = regex.compile(r"(?<![\d:])(1[3-9]|2[0-3]):[0-5]\d?(?![\d:])")
_CASED_LETTER = regex.compile(r"\p{Cased}")


class Needs(NamedTuple):
    """A claim's stems, and vectors of the claim, its context and its overlapping parts."""

    text: str
    stems: dict[str, TermKind]
    whole: Vectors
    context: Vectors
    parts: Vectors


def near_context(claim: Claim) -> str:
    """As much of the text before a claim as is read."""
    return claim.context[-_CONTEXT_CHARACTERS:]


def claim_needs(claims: Sequence[Claim], encoder: Encoder) -> list[Needs]:
    """Embed all claims' texts together. A claim without context stands in for its own."""
    texts = [[c.text, near_context(c) or c.text, *_parts(c.text)] for c in claims]
    vectors = encoder.queries([text for own in texts for text in own])
    needs, row = [], 0
    for claim, own in zip(claims, texts, strict=True):
        whole, context, parts = vectors[row], vectors[row + 1], vectors[row + 2 : row + len(own)]
        needs.append(Needs(claim.text, stem_kinds(claim.text), whole, context, parts))
        row += len(own)
    return needs


def wording_needs(claim: Claim) -> Needs:
    """The needs that are known without a model. Its vectors are zeros, of one dimension."""
    nothing = np.zeros(1, np.float32)
    return Needs(claim.text, stem_kinds(claim.text), nothing, nothing, nothing[None])


@lru_cache(maxsize=2**14)
def stem_set(sentence: str) -> frozenset[str]:
    """A sentence's stems, which claim after claim is held against."""
    return frozenset(stems(" ".join([sentence, *_other_spellings(sentence)])))


def stems(text: str) -> list[str]:
    """Terms without their endings, and numbers in one set of digits for all scripts."""
    found = terms_with_plain_numbers(text)
    return [term if term.isdecimal() else term[:_STEM_CHARACTERS] for term in found]


def stem_kinds(text: str) -> dict[str, TermKind]:
    """A text's stems in order, each with its kind."""
    kinds: dict[str, TermKind] = {}
    for word in _WORD.finditer(THOUSANDS_MARK.sub("", text)):
        for stem in stems(word[0]):
            # Short words of alphabets are mostly grammar. A pair of Chinese characters is not.
            is_short = len(stem) <= _LONGEST_FILLER and bool(_CASED_LETTER.match(stem))
            if any(map(str.isdigit, stem)):
                kinds.setdefault(stem, "number")
            elif word[0][0].isupper() and not (is_short and word.start() == 0):
                kinds.setdefault(stem, "name")
            else:
                kinds.setdefault(stem, "filler" if is_short else "word")
    return kinds


def _other_spellings(sentence: str) -> Iterator[str]:
    """How a claim would write a field's name such as `TakeOut`, or a time such as 17:00."""
    for name in _FIELD_NAME.findall(sentence):
        words = _HUMP.split(name)
        yield from (*words, *map("".join, pairwise(words)))
    for hour in _AFTERNOON.findall(sentence):
        yield f"{int(hour) - 12} pm"


def _parts(text: str) -> list[str]:
    words = word_spans(text)
    last = len(words) - _PART_WORDS
    if last <= 0:
        return [text]
    starts = [*range(0, last, _PART_STEP), last]
    return [Span(words[at].start, words[at + _PART_WORDS - 1].end).of(text) for at in starts]
