"""Two settings' outcomes, claim by claim."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.evaluation.outcomes import DetectionOutcome, LabelOutcome, Outcome, Row
from claimseek.evaluation.significance import (
    McNemar,
    Statistic,
    bootstrap_interval,
    f1_statistic,
    mcnemar,
    share_statistic,
)

Runs = Sequence[Sequence[Outcome]]
"""A setting's outcomes, once for each seed."""


class Difference(NamedTuple):
    """One measure on one split. McNemar's test fits only those that count claims."""

    split: str
    n: int
    measure: str
    a: float
    b: float
    interval: tuple[float, float]
    tests: list[McNemar]
    """One for each seed."""


def compare(a: Runs, b: Runs, positive: str | None) -> list[Difference]:
    """The differences of the means over seeds. `positive` is the class whose F1 counts, if any."""
    of_a, of_b = scorable(a, a[0]), scorable(b, a[0])
    return [
        each
        for split in of_a
        for part in _parts(split, of_a[split], of_b[split])
        for each in _on_split(*part, positive)
    ]


def as_the_majority(run: Sequence[Outcome]) -> list[Outcome]:
    """A classifier's outcomes if it always gave each split's commonest class."""
    rows = [row for row in run if isinstance(row, LabelOutcome) and row.gold]
    sizes = Counter((row.split, row.gold) for row in rows)
    commonest = dict(sorted(sizes, key=sizes.__getitem__))
    return [
        row.model_copy(update={"predicted": commonest.get(row.split)})
        for row in run
        if isinstance(row, LabelOutcome)
    ]


def mean_interval(runs: Runs, split: str, *, of_f1: bool) -> tuple[float, float] | None:
    """That of the mean over seeds of macro-F1, or of the share that is right.

    There is none if the seeds chose other claims.
    """
    if len({frozenset(row.identity for row in run) for run in runs}) > 1:
        return None
    if not (own := scorable(runs, runs[0]).get(split)):
        return None
    each_seed = [_f1(run, None) if of_f1 else _share(run) for run in own]
    return bootstrap_interval(_mean(each_seed), len(own[0]))


def scorable(runs: Runs, order: Sequence[Outcome]) -> dict[str, Runs]:
    """By split, the runs' rows that have a right answer, paired with those of `order`."""
    aligned = [paired(order, run) for run in runs]
    places = defaultdict(list)
    for at, row in enumerate(order):
        if row.is_right is not None:
            places[row.split].append(at)
    return {split: [[run[at] for at in own] for run in aligned] for split, own in places.items()}


def main_statistic(runs: Runs, positive: str | None) -> Statistic:
    """The mean over seeds of F1 or, for evidence, of the share that is complete."""
    if isinstance(runs[0][0], LabelOutcome):
        return _mean([_f1(run, positive) for run in runs])
    return _mean([_share(run) for run in runs])


def paired(a: Sequence[Outcome], b: Sequence[Row]) -> list[Row]:
    """The rows of `b` in the order of `a`."""
    in_b = {row.identity: row for row in b}
    if unpaired := {row.identity for row in a} ^ set(in_b):
        raise ClaimseekError(
            f"the runs are not on the same claims with the same answers ({len(a)} and {len(b)} "
            f"claims; they differ in {min(identity[0] for identity in unpaired)!r})"
        )
    return [in_b[row.identity] for row in a]


def _parts(split: str, a: Runs, b: Runs) -> Iterator[tuple[str, Runs, Runs]]:
    """The split, and then its sentences that got an article in either setting."""
    yield split, a, b
    linked = [
        at
        for at, rows in enumerate(zip(*a, *b, strict=True))
        if any(isinstance(row, DetectionOutcome) and row.has_article for row in rows)
    ]
    if linked:
        of_a, of_b = ([[run[at] for at in linked] for run in side] for side in (a, b))
        yield f"{split}, with an article", of_a, of_b


def _on_split(split: str, a: Runs, b: Runs, positive: str | None) -> Iterator[Difference]:
    size = len(a[0])

    def difference(measure: str, sides: list[list[Statistic]], tests: list[McNemar]) -> Difference:
        of_a, of_b = map(_mean, sides)
        interval = bootstrap_interval(lambda rows: of_b(rows) - of_a(rows), size)
        everything = np.arange(size)
        return Difference(split, size, measure, of_a(everything), of_b(everything), interval, tests)

    right = [[[bool(row.is_right) for row in run] for run in side] for side in (a, b)]
    shares = [list(map(share_statistic, side)) for side in right]
    yield difference(a[0][0].measure, shares, list(map(mcnemar, *right)))
    if isinstance(a[0][0], LabelOutcome):
        f1s = [[_f1(run, positive) for run in side] for side in (a, b)]
        yield difference("F1" if positive else "macro-F1", f1s, [])


def _share(run: Sequence[Outcome]) -> Statistic:
    return share_statistic([bool(row.is_right) for row in run])


def _f1(run: Sequence[Outcome], positive: str | None) -> Statistic:
    rows = [row for row in run if isinstance(row, LabelOutcome)]
    return f1_statistic([str(row.gold) for row in rows], [row.predicted for row in rows], positive)


def _mean(statistics: list[Statistic]) -> Statistic:
    return lambda rows: fmean(statistic(rows) for statistic in statistics)
