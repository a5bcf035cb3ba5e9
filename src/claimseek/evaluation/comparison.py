"""Two runs' outcomes, claim by claim."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.evaluation.outcomes import LabelOutcome, Outcome
from claimseek.evaluation.significance import (
    McNemar,
    Statistic,
    bootstrap_interval,
    f1_statistic,
    mcnemar,
    share_statistic,
)


class Difference(NamedTuple):
    """One measure on one split. McNemar's test fits only those that count claims."""

    split: str
    n: int
    measure: str
    a: float
    b: float
    interval: tuple[float, float]
    test: McNemar | None


def compare(a: Sequence[Outcome], b: Sequence[Outcome], positive: str | None) -> list[Difference]:
    """The differences on each split. `positive` is the class whose F1 counts, if any."""
    in_b = {row.identity: row for row in b}
    if unpaired := {row.identity for row in a} ^ set(in_b):
        raise ClaimseekError(
            f"the runs are not on the same claims with the same answers ({len(a)} and {len(b)} "
            f"claims; they differ in {min(identity[0] for identity in unpaired)!r})"
        )
    differences: list[Difference] = []
    for split in dict.fromkeys(row.split for row in a):
        if own := [row for row in a if row.split == split and row.is_right is not None]:
            differences += _on_split(split, own, [in_b[row.identity] for row in own], positive)
    return differences


def _on_split(
    split: str, a: Sequence[Outcome], b: Sequence[Outcome], positive: str | None
) -> Iterator[Difference]:
    def difference(measure: str, scores: list[Statistic], test: McNemar | None) -> Difference:
        of_a, of_b = scores
        everything, interval = np.arange(len(a)), bootstrap_interval(of_a, of_b, len(a))
        return Difference(
            split, len(a), measure, of_a(everything), of_b(everything), interval, test
        )

    right = [[bool(row.is_right) for row in run] for run in (a, b)]
    yield difference(a[0].measure, [share_statistic(run) for run in right], mcnemar(*right))
    labelled = [[row for row in run if isinstance(row, LabelOutcome)] for run in (a, b)]
    if all(labelled):
        gold = [str(row.gold) for row in labelled[0]]
        f1s = [f1_statistic(gold, [row.predicted for row in run], positive) for run in labelled]
        yield difference("F1" if positive else "macro-F1", f1s, None)
