"""Claims that a classifier is both trained and scored on."""

from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

import regex

from claimseek.records import TRAIN, Claim

_MINUS = regex.compile("[\u2212\u2013]")
_THOUSANDS = regex.compile(r"(?<=\d),(?=\d{3}(?!\d))")
# The minus of "-3" and the point of ".5" count, but not the hyphen of "covid-19" or "2019-2020".
_NUMBER = r"(?:(?<![\p{Ll}\d.-])(?:-\p{Sc}?)?\.?)?\d+(?:[.,:/]\d+)*"
_MEANINGFUL = regex.compile(rf"([\p{{L}}\p{{M}}]+)|({_NUMBER}|[\p{{No}}\p{{Sc}}\p{{Sm}}%‰])")


def count_seen_in_training(claims: Sequence[Claim]) -> Counter[str]:
    """For each other split, how many of its claims have a training claim's wording."""
    seen = {wording(claim.text) for claim in claims if claim.split == TRAIN}
    return Counter(str(c.split) for c in claims if c.split != TRAIN and wording(c.text) in seen)


def wording(text: str) -> str:
    """The same for texts that differ only in case, spacing or punctuation outside their numbers."""
    # The dots of Turkish i's come and go with the case.
    plain = normalize("NFC", text).casefold().replace("i\u0307", "i").replace("\u0131", "i")
    plain = _THOUSANDS.sub("", _MINUS.sub("-", plain))
    parts = _MEANINGFUL.findall(plain)
    return "".join(letters or f" {other} " for letters, other in parts) or text
