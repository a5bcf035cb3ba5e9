"""Other values that the evidence has, where a claim's own may be wrong."""

from typing import NamedTuple

from claimseek.text.values import Value
from claimseek.verdicts.comparison import Comparison, is_same
from claimseek.verdicts.features import Pair
from claimseek.verdicts.surroundings import share_in_common, stems_around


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
    mine = stems_around(comparison.claim.text, value.span)
    theirs = stems_around(comparison.lines[row].text, other.span)
    # A first word has its capital whether or not it is a name.
    doubt = 0.3 * (other.kind == "name" and other.span.start == 0 and " " not in other.key)
    return share_in_common(mine, theirs) - doubt
