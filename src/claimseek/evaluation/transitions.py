"""A detector's errors, and what a second detector fixed and broke."""

from collections.abc import Sequence

from claimseek.evaluation.comparison import paired
from claimseek.evaluation.outcomes import LabelOutcome

Groups = dict[str, list[LabelOutcome]]

_ERRORS = ("false positives", "false negatives", "failures")


def errors(run: Sequence[LabelOutcome], positive: str) -> Groups:
    """The wrong answers by their kind."""
    return {kind: [row for row in run if _error(row, positive) == kind] for kind in _ERRORS}


def transitions(a: Sequence[LabelOutcome], b: Sequence[LabelOutcome], positive: str) -> Groups:
    """The errors of `a` that `b` fixed, and the new ones that `b` made."""
    pairs = list(zip(a, paired(a, b), strict=True))
    fixed = errors([old for old, new in pairs if new.is_right], positive)
    broken = errors([new for old, new in pairs if old.is_right], positive)
    return {f"fixed {kind}": rows for kind, rows in fixed.items()} | {
        f"new {kind}": rows for kind, rows in broken.items()
    }


def _error(row: LabelOutcome, positive: str) -> str | None:
    if row.is_right is not False:
        return None
    if row.predicted is None:
        return "failures"
    return "false positives" if row.predicted == positive else "false negatives"
