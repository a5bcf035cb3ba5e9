"""A run's errors by their kind, and what a second run fixed and broke."""

from collections.abc import Sequence

from claimseek.evaluation.comparison import paired
from claimseek.evaluation.outcomes import LabelOutcome, Outcome

Groups = dict[str, list[Outcome]]

_OF_A_DETECTOR = ("false positives", "false negatives", "failures")


def errors(run: Sequence[Outcome], positive: str | None) -> Groups:
    """The wrong answers by their kind. `positive` is a detector's class."""
    groups: Groups = {kind: [] for kind in _OF_A_DETECTOR if positive}
    for row in run:
        if row.is_right is False:
            groups.setdefault(_kind(row, positive), []).append(row)
    return groups


def transitions(a: Sequence[Outcome], b: Sequence[Outcome], positive: str | None) -> Groups:
    """The errors of `a` that `b` fixed, and the new ones that `b` made."""
    pairs = list(zip(a, paired(a, b), strict=True))
    fixed = errors([old for old, new in pairs if new.is_right], positive)
    broken = errors([new for old, new in pairs if old.is_right], positive)
    return {f"fixed {kind}": rows for kind, rows in fixed.items()} | {
        f"new {kind}": rows for kind, rows in broken.items()
    }


def _kind(row: Outcome, positive: str | None) -> str:
    if not isinstance(row, LabelOutcome):
        return "misses"
    if row.predicted is None:
        return "failures"
    if not positive:
        return f"{row.gold} taken for {row.predicted}"
    return "false positives" if row.predicted == positive else "false negatives"
