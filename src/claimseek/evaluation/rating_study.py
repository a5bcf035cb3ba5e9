"""ContextClaim's rating study: blinded summaries out, and the raters' scores back in."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import sem, ttest_rel
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from claimseek.errors import ClaimseekError
from claimseek.records import Record

DIMENSIONS = {
    "relevance": "Does the summary keep to the people, places and events that the claim names?",
    "signal_clarity": "Does it show whether they are real and on record, so can be checked?",
    "usefulness": "Having read it, how sure are you whether the claim can be checked?",
}
SCALE = {1: "poor", 2: "acceptable", 3: "good"}

Ratings = Mapping[int, Mapping[str, int]]
"""One rater's scores, by item number and dimension."""


class Item(Record):
    """A summary to be rated. Raters see only `number`, `claim` and `summary`."""

    number: int
    system: str
    claim_id: str
    claim: str
    summary: str


class Study(Record):
    """The key, which the raters do not get."""

    version: int = 1
    items: tuple[Item, ...]


class Rated(NamedTuple):
    """A system on one dimension. Without variation or a second rater, κ is undefined."""

    dimension: str
    system: str
    mean: float
    standard_error: float
    kappa: float | None


class PairedTest(NamedTuple):
    """Two systems on the same claims. If all differences are equal, `t` and `p` are undefined."""

    dimension: str
    a: str
    b: str
    difference: float
    t: float | None
    p: float | None


def draw_study(
    claims: Mapping[str, str], summaries: Mapping[str, Mapping[str, str]], size: int, seed: int
) -> Study:
    """Draw claims that every system has summarised, and shuffle all their summaries together."""
    eligible = [id_ for id_ in claims if all(own.get(id_) for own in summaries.values())]
    if not 2 <= size <= len(eligible):
        raise ClaimseekError(
            f"a study of {size} claims needs at least two, and {len(eligible)} "
            "have a summary in every run"
        )
    shuffler = random.Random(seed)
    pairs = [(system, id_) for id_ in shuffler.sample(eligible, size) for system in summaries]
    shuffler.shuffle(pairs)
    items = (
        Item(
            number=n, system=system, claim_id=id_, claim=claims[id_], summary=summaries[system][id_]
        )
        for n, (system, id_) in enumerate(pairs, 1)
    )
    return Study(items=tuple(items))


def system_scores(study: Study, raters: Sequence[Ratings]) -> Iterator[Rated]:
    """Means, with their standard error over the claims, and Fleiss' κ among the raters."""
    for dimension in DIMENSIONS:
        for system, scores in _by_system(study, raters, dimension).items():
            is_defined = len(raters) > 1 and len(np.unique(scores)) > 1
            kappa = float(fleiss_kappa(aggregate_raters(scores)[0])) if is_defined else None
            yield Rated(dimension, system, scores.mean(), sem(scores.mean(axis=1)), kappa)


def paired_tests(study: Study, raters: Sequence[Ratings]) -> Iterator[PairedTest]:
    """A t-test for each two systems, over each claim's mean rating."""
    for dimension in DIMENSIONS:
        means = {s: own.mean(axis=1) for s, own in _by_system(study, raters, dimension).items()}
        for a, b in combinations(means, 2):
            gaps = means[b] - means[a]
            t, p = (None, None) if np.allclose(gaps, gaps[0]) else ttest_rel(means[b], means[a])
            yield PairedTest(dimension, a, b, gaps.mean(), t, p)


def _by_system(
    study: Study, raters: Sequence[Ratings], dimension: str
) -> dict[str, NDArray[np.int_]]:
    """A row for each claim, in the same order for all systems, and a column for each rater."""
    rows: dict[str, list[list[int]]] = {}
    for item in sorted(study.items, key=lambda item: (item.system, item.claim_id)):
        rows.setdefault(item.system, []).append([own[item.number][dimension] for own in raters])
    return {system: np.array(own) for system, own in rows.items()}
