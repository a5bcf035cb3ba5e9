"""A claim's parts, each of which needs evidence."""

import regex

from claimseek.records import Span
from claimseek.text.words import count_words

_LEAST_WORDS = 4
_JOINT = regex.compile(
    r"(?!(?<=\d), \d{4}\b|(?<=\p{Lu}\w+) and \p{Lu})"  # Neither a date nor a pair of names.
    r"(?:[,;:،]\s+|[，；、]\s*|\s+[\u2013\u2014]\s+|\s+(?=(?:because|after|before|when|weil)\s)"
    r"|\s+(?=(?:and|but|while|und|aber|y|pero|et|mais|e|mas|ma|и|но|oraz|और)\s))"
    r"(?:(?:and|but|while|which|who|und|aber|y|pero|et|mais|e|mas|ma|и|но|oraz|और)\s+)?"
)


def split_clauses(sentence: str) -> list[Span]:
    """Cut at commas and conjunctions, but never into a scrap of a few words."""
    clauses, start = [], 0
    joints = list(_JOINT.finditer(sentence))
    ends = [joint.start() for joint in joints[1:]] + [len(sentence)]
    for joint, end in zip(joints, ends, strict=False):
        before, after = sentence[start : joint.start()], sentence[joint.end() : end]
        if count_words(before) >= _LEAST_WORDS and count_words(after) >= _LEAST_WORDS - 1:
            clauses.append(Span(start, joint.start()))
            start = joint.end()
    return [*clauses, Span(start, len(sentence))]
