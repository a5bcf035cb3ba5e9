"""Whether a sentence speaks of what a claim speaks of, in its words or in its meaning."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

import numpy as np

from claimseek.evidence.cover.needs import stem_kinds, stem_set
from claimseek.storage.vectors import Vectors

_FEWEST_STEMS, _MOST_STEMS = 2, 5
_NEARBY, _IN_OTHER_WORDS, _SAME_MATTER = 0.3, 0.5, 0.6
_GRAMMAR = stem_set(
    "about after also been before from have into more only over some than that their there they "
    "this were when which will with would"
)


@lru_cache(maxsize=256)
def content_stems(claim: str) -> tuple[str, ...]:
    """The stems of a claim's numbers, names and other content words, in order."""
    kinds = stem_kinds(claim)
    return tuple(stem for stem in kinds if kinds[stem] != "filler" and stem not in _GRAMMAR)


def shared_stems(claim: str, sentence: str) -> int:
    """How many of the claim's content words the sentence has."""
    return len(stem_set(sentence).intersection(content_stems(claim)))


def stems_needed(claim: str) -> int:
    """Half of a claim's content words, or a clause's worth of a long one's."""
    return min(max(ceil(len(content_stems(claim)) / 2), _FEWEST_STEMS), _MOST_STEMS)


def closest_sentence(claim: str, sentences: Sequence[str], cosines: Vectors) -> tuple[int, float]:
    """Which is closest in words and meaning together, and its cosine."""
    shared = np.array([shared_stems(claim, sentence) for sentence in sentences])
    best = int((cosines + shared / max(1, len(content_stems(claim)))).argmax())
    return best, round(float(cosines[best]), 6)


def speaks_of(claim: str, sentence: str, cosine: float) -> bool:
    """Whether the sentence could settle the claim, either way."""
    shared = shared_stems(claim, sentence)
    has_half = cosine >= _NEARBY and 2 * shared >= len(content_stems(claim))
    return cosine >= _SAME_MATTER or shared >= stems_needed(claim) or has_half


def may_paraphrase(claim: str, sentence: str, cosine: float) -> bool:
    """Shared names raise a cosine, so a sentence without them is near at a lower one."""
    return cosine >= _IN_OTHER_WORDS and shared_stems(claim, sentence) < _FEWEST_STEMS
