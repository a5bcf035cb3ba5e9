"""Dealing rows into folds, each of which is held out in turn."""

from collections.abc import Hashable, Iterable, Sequence

from claimseek.datasets.splitting import deal

Folds = list[list[int]]

_FOLDS = 5


def folds_of(labels: Iterable[Hashable], groups: Sequence[int]) -> Folds:
    """The rows' positions. A group stays together, and the labels are spread evenly."""
    members: dict[int, list[int]] = {}
    for at, group in enumerate(groups):
        members.setdefault(group, []).append(at)
    largest_first = sorted(members.values(), key=len, reverse=True)
    fold_of = deal(largest_first, list(labels), dict.fromkeys(map(str, range(_FOLDS)), 1))
    folds = sorted(set(fold_of.values()))
    return [[at for at in range(len(groups)) if fold_of[at] == fold] for fold in folds]
