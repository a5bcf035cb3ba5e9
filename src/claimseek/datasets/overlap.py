"""Claims that a classifier is both trained and scored on."""

from collections import Counter
from collections.abc import Sequence

from claimseek.records import TRAIN, Claim


def count_seen_in_training(claims: Sequence[Claim]) -> Counter[str]:
    """For each other split, how many of its claims have a training claim's wording."""
    seen = {_wording(claim) for claim in claims if claim.split == TRAIN}
    return Counter(str(c.split) for c in claims if c.split != TRAIN and _wording(c) in seen)


def _wording(claim: Claim) -> str:
    """The same for texts that differ only in case and spacing."""
    return " ".join(claim.text.casefold().split())
