"""How far the judge of completeness agrees with the gold spans."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import mannwhitneyu

from claimseek.classifiers.settings import COMPLETENESS
from claimseek.evaluation.gold import Coverage
from claimseek.evaluation.significance import Rows, Statistic, bootstrap_interval, share_statistic
from claimseek.records import Prediction

_FAILED = "failed"


def judges_agreement(pairs: Sequence[tuple[Coverage, Prediction]]) -> dict[str, Any]:
    """The judge's labels against those that the gold spans imply. A failure disagrees."""
    gold = [_rating(coverage) for coverage, _ in pairs]
    judged = [made.label or _FAILED for _, made in pairs]
    counts = Counter(zip(gold, judged, strict=True))
    same = share_statistic([right == said for right, said in zip(gold, judged, strict=True)])
    return {
        "n": len(pairs),
        "same": _with_interval(same, len(pairs)),
        "majority": round(max(Counter(gold).values()) / len(pairs), 4),
        "kappa": _with_interval(_kappa(gold, judged, same), len(pairs)),
        "auc": _auc(gold, [made.probabilities.get("complete", 0) for _, made in pairs]),
        "by_gold": {
            right: {said: counts[right, said] for said in (*COMPLETENESS.names, _FAILED)}
            for right in COMPLETENESS.names
        },
    }


def _rating(coverage: Coverage) -> str:
    if coverage.found == coverage.size:
        return "complete"
    return "partial" if coverage.found else "irrelevant"


def _kappa(gold: Sequence[str], judged: Sequence[str], same: Statistic) -> Statistic:
    """Cohen's κ, in a form that is quick enough to resample."""
    of_gold, of_judge = (np.equal.outer(each, COMPLETENESS.names) for each in (gold, judged))

    def kappa(rows: Rows) -> float:
        chance = float(of_gold[rows].mean(axis=0) @ of_judge[rows].mean(axis=0))
        return (same(rows) - chance) / (1 - chance) if chance < 1 else 0.0

    return kappa


def _auc(gold: Sequence[str], chances: Sequence[float]) -> float | None:
    """A judge that always gives one label may still rank complete evidence higher."""
    is_complete, scores = np.equal(gold, "complete"), np.array(chances)
    complete, other = scores[is_complete], scores[~is_complete]
    if not (complete.size and other.size):
        return None
    return round(float(mannwhitneyu(complete, other).statistic) / (complete.size * other.size), 4)


def _with_interval(statistic: Statistic, size: int) -> dict[str, float]:
    low, high = bootstrap_interval(statistic, size)
    figures = {"value": statistic(np.arange(size)), "low": low, "high": high}
    return {name: round(figure, 4) for name, figure in figures.items()}
