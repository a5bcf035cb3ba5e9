"""Whether two values stand in the same place, told by the words around them."""

from claimseek.evidence.cover.needs import stems
from claimseek.records import Span

_NEIGHBOURING_STEMS = 4


def stems_around(text: str, span: Span) -> dict[str, float]:
    """The stems beside a value. The nearer, the more they weigh."""
    sides = stems(text[: span.start])[::-1], stems(text[span.end :])
    return {
        stem: 1 / (1 + distance) ** 0.5
        for side in sides
        for distance, stem in enumerate(side[:_NEIGHBOURING_STEMS])
    }


def share_in_common(mine: dict[str, float], theirs: dict[str, float]) -> float:
    """How much of one value's surroundings the other's have."""
    shared = sum(min(weight, theirs.get(stem, 0)) for stem, weight in mine.items())
    return shared / max(sum(mine.values()), 1)
