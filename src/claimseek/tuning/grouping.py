"""Which rows are too alike to stand on both sides of a split."""

from collections.abc import Callable, Sequence

from claimseek.datasets.splitting import linked_groups
from claimseek.evaluation.scorecard import GroupedBy, Groups
from claimseek.records import Claim
from claimseek.tuning.grading import Outcome

_FEWEST_GROUPS = 5


def groups_of(outcomes: Sequence[Outcome]) -> Groups:
    """The strictest way that gives a few groups, of which none has more than half the rows."""
    for name, linked in _LINKS.items():
        groups = linked_groups(list(map(linked, outcomes)))
        if len(groups) >= _FEWEST_GROUPS and 2 * max(map(len, groups)) <= len(outcomes):
            return Groups(name, groups)
    return Groups("wording", groups)


def _by_all_sources(outcome: Outcome) -> Claim:
    """Those that all claims share link only the claims for which they are the best."""
    claim, group = outcome.row.as_claim, outcome.row.group
    sources = (*claim.sources, *_by_best_source(outcome).sources, *filter(None, [group]))
    return claim.model_copy(update={"sources": sources})


def _by_best_source(outcome: Outcome) -> Claim:
    best = [quote.text_sha256 for each in outcome.claims for quote in each.evidence]
    return _by_wording(outcome).model_copy(update={"sources": tuple(best[:1])})


def _by_wording(outcome: Outcome) -> Claim:
    return Claim(id=outcome.given.id, text=outcome.row.as_claim.text)


_LINKS: dict[GroupedBy, Callable[[Outcome], Claim]] = {
    "source": _by_all_sources,
    "best source": _by_best_source,
    "wording": _by_wording,
}
