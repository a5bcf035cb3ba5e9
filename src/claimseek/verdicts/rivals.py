"""Other values that the evidence has, where a claim's own may be wrong."""

from typing import NamedTuple

from claimseek.evidence.cover.needs import stems
from claimseek.records import Span
from claimseek.text.values import Value
from claimseek.verdicts.comparison import Comparison, is_same
from claimseek.verdicts.features import Pair

_NEIGHBOURING_STEMS = 4


class Rival(NamedTuple):
    """A clause with one of its values replaced by another from the line `row`."""

    pair: Pair
    claimed: str
    found: str
    row: int
    fit: float
    """How much better than the claim's own value it fits the words around that."""


def best_rival(comparison: Comparison, value: Value) -> Rival | None:
    """Of the values that the claim does not have, the one that stands most nearly in its place."""
    text, everywhere = comparison.claim.text, range(len(comparison.lines))
    clause = max(
        n for n, span in enumerate(comparison.clause_spans) if span.start <= value.span.start
    )
    near = comparison.clause_rows[clause]
    fits = [
        (
            _fit(comparison, value, row, other) + float(comparison.relevance[1 + clause, row]) / 2,
            row,
            other,
        )
        for row in (near if comparison.has(value, everywhere) else everywhere)
        for other in comparison.line_values[row]
        if other.kind == value.kind and (value.kind != "name" or comparison.spells_names_alike)
    ]
    unclaimed = [
        each for each in fits if not any(is_same(own, each[2]) for own in comparison.values)
    ]
    if not unclaimed:
        return None
    fit, row, other = max(unclaimed, key=lambda each: each[0])
    own_fit = max((fit for fit, _, other in fits if is_same(value, other)), default=0.0)
    found, (start, end) = other.span.of(comparison.lines[row].text), comparison.clause_spans[clause]
    statement = text[start : value.span.start] + found + text[value.span.end : end]
    return Rival(
        comparison.pair(statement, [*near, row]), value.span.of(text), found, row, fit - own_fit
    )


def _fit(comparison: Comparison, value: Value, row: int, other: Value) -> float:
    mine, theirs = (
        _around(comparison.claim.text, value.span),
        _around(comparison.lines[row].text, other.span),
    )
    shared = sum(min(weight, theirs.get(stem, 0)) for stem, weight in mine.items())
    # A first word has its capital whether or not it is a name.
    doubt = 0.3 * (other.kind == "name" and other.span.start == 0 and " " not in other.key)
    return shared / max(sum(mine.values()), 1) - doubt


def _around(text: str, span: Span) -> dict[str, float]:
    """The stems beside a value. The nearer, the more they weigh."""
    sides = stems(text[: span.start])[::-1], stems(text[span.end :])
    return {
        stem: 1 / (1 + distance) ** 0.5
        for side in sides
        for distance, stem in enumerate(side[:_NEIGHBOURING_STEMS])
    }
