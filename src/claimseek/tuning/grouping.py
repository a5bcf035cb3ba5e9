"""Which rows are too alike to stand on both sides of a split."""

import logging
from collections.abc import Callable, Sequence

from claimseek.datasets.overlap import wording
from claimseek.datasets.splitting import linked_groups
from claimseek.evaluation.scorecard import GroupedBy, Groups
from claimseek.records import Claim
from claimseek.storage.cache import digest
from claimseek.tuning.grading import Outcome

_FEWEST_GROUPS = 5
# A shorter quote may be a greeting or a heading that many texts have.
_SHORTEST_TELLING_QUOTE = 40
# The strictest first: by what rows are linked, and whether the file's own groups count too.
_WAYS: tuple[tuple[GroupedBy, bool], ...] = (
    ("source", True),
    ("best source", True),
    ("source", False),
    ("best source", False),
    ("wording", True),
    ("wording", False),
)

log = logging.getLogger(__name__)


def groups_of(outcomes: Sequence[Outcome]) -> Groups:
    """The strictest way that gives a few groups, of which none has more than half the rows."""
    for name, keeps_own in _WAYS:
        claims = [_LINKS[name](each) for each in outcomes]
        groups = linked_groups(list(map(_with_group, claims, outcomes)) if keeps_own else claims)
        if len(groups) >= _FEWEST_GROUPS and 2 * max(map(len, groups)) <= len(outcomes):
            break
    if not keeps_own and any(each.row.group for each in outcomes):
        log.warning(
            "The file's own groups (`group` or `review`) are too few or too large to keep whole, "
            "so the figures say little about new ones."
        )
    return Groups(name, groups)


def _with_group(claim: Claim, outcome: Outcome) -> Claim:
    group = outcome.row.group
    return _linked_by(claim, " ".join(group.casefold().split())) if group else claim


def _by_all_sources(outcome: Outcome) -> Claim:
    """Those that all claims share link only the claims for which they are the best."""
    own, best = outcome.row.as_claim, _by_best_source(outcome)
    sources = (*own.sources, *best.sources)
    return best.model_copy(update={"sources": sources, "passages": own.passages})


def _by_best_source(outcome: Outcome) -> Claim:
    """Two excerpts of one text have different hashes, but may be quoted alike."""
    claim = _by_wording(outcome)
    best = next((quote for each in outcome.claims for quote in each.evidence), None)
    if best and len(quoted := wording(best.quote)) >= _SHORTEST_TELLING_QUOTE:
        claim = _linked_by(claim, quoted)
    return _linked_by(claim, best.text_sha256) if best else claim


def _by_wording(outcome: Outcome) -> Claim:
    """A "Yes." is another statement after each question."""
    question = outcome.row.subject.question or ""
    return Claim(id=outcome.given.id, text=f"{question} {outcome.row.as_claim.text}")


def _linked_by(claim: Claim, *names: str) -> Claim:
    """They are hashed, as a source is read as an address, which ends at a `#`."""
    return claim.model_copy(update={"sources": (*claim.sources, *map(digest, names))})


_LINKS: dict[GroupedBy, Callable[[Outcome], Claim]] = {
    "source": _by_all_sources,
    "best source": _by_best_source,
    "wording": _by_wording,
}
