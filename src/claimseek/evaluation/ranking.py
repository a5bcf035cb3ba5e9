"""Several settings' outcomes: each one's score, which is best, and whether it really is."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from statsmodels.stats.multitest import multipletests

from claimseek.evaluation.comparison import Runs, main_statistic, scorable
from claimseek.evaluation.headline import reported
from claimseek.evaluation.significance import bootstrap_interval, permutation_p
from claimseek.records import DEV, TEST

LEVEL = 0.05


class Standing(NamedTuple):
    """A setting's score on a split, as the mean over its seeds."""

    setting: str
    split: str
    n: int
    score: float
    interval: tuple[float, float]


class Contest(NamedTuple):
    """By how much a setting leads the best, and how likely so wide a gap is by chance."""

    difference: float
    interval: tuple[float, float]
    p: float
    """After Holm's correction."""


class Ranking(NamedTuple):
    """The setting that is best on one split, held against each other one on a split."""

    best: str
    chosen_on: str
    tested_on: str
    contests: dict[str, Contest]


def standings(settings: Mapping[str, Runs], positive: str | None) -> list[Standing]:
    """The score of each setting on each split that can be scored."""
    found = []
    for setting, runs in settings.items():
        by_split = scorable(runs, runs[0])
        for split in reported(by_split):
            statistic, size = main_statistic(by_split[split], positive), len(by_split[split][0])
            score, interval = statistic(np.arange(size)), bootstrap_interval(statistic, size)
            found.append(Standing(setting, split, size, score, interval))
    return found


def rank(settings: Mapping[str, Runs], positive: str | None) -> Ranking:
    """Choose on `dev` and test on `test`, as far as there are such splits. A tie goes to the first.

    The runs must be on the same claims, of which some can be scored.
    """
    first = next(iter(settings.values()))[0]
    of = {setting: scorable(runs, first) for setting, runs in settings.items()}
    splits = reported(next(iter(of.values())))
    chosen_on = DEV if DEV in splits else min(splits, key=lambda split: split == TEST)
    tested_on = TEST if TEST in splits else max(splits, key=lambda split: split != chosen_on)

    def choosing_score(setting: str) -> float:
        runs = of[setting][chosen_on]
        return main_statistic(runs, positive)(np.arange(len(runs[0])))

    best = max(settings, key=choosing_score)
    contests = {
        other: _contest(of[best][tested_on], of[other][tested_on], positive)
        for other in settings
        if other != best
    }
    # A winner that is tested where it was chosen could have come from any pair of settings.
    pairs = len(settings) * len(contests) // 2 if chosen_on == tested_on else len(contests)
    raw = [contest.p for contest in contests.values()] + [1.0] * (pairs - len(contests))
    corrected = zip(contests.items(), multipletests(raw, method="holm")[1], strict=False)
    contests = {other: contest._replace(p=float(p)) for (other, contest), p in corrected}
    return Ranking(best, chosen_on, tested_on, contests)


def _contest(best: Runs, other: Runs, positive: str | None) -> Contest:
    size = len(best[0])
    both = main_statistic([[*a, *b] for a, b in zip(best, other, strict=True)], positive)
    interval = bootstrap_interval(lambda rows: both(rows + size) - both(rows), size)
    everything = np.arange(size)
    return Contest(both(everything + size) - both(everything), interval, permutation_p(both, size))
