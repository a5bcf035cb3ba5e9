"""Seeded splits and subsets that keep the proportions of the labels."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from scipy.cluster.hierarchy import DisjointSet

from claimseek.documents.junk import junk_kind
from claimseek.errors import ClaimseekError
from claimseek.records import Claim


def assign_splits(claims: Sequence[Claim], shares: Mapping[str, float], seed: int) -> list[Claim]:
    """Split by `shares`, keeping together the claims that share a page or their text."""
    groups = _groups(claims)
    random.Random(seed).shuffle(groups)
    groups.sort(key=len, reverse=True)  # Small groups come last, to even out the large ones.
    filled: dict[str, Counter[object]] = {s: Counter() for s in shares if shares[s] > 0}
    split_of: dict[int, str] = {}
    for group in groups:
        strata: Counter[object] = Counter((claims[at].label, claims[at].language) for at in group)
        fullness = {
            split: sum((have[stratum] + n / 2) * n for stratum, n in strata.items()) / shares[split]
            for split, have in filled.items()
        }
        emptiest = min(fullness, key=fullness.__getitem__)
        filled[emptiest] += strata
        split_of |= dict.fromkeys(group, emptiest)
    return [claim.model_copy(update={"split": split_of[at]}) for at, claim in enumerate(claims)]


def in_splits(claims: list[Claim], splits: Sequence[str] | None, parameter: str) -> list[Claim]:
    """The claims of the splits that a parameter names, or all if it names none."""
    present = {str(claim.split) for claim in claims}
    if missing := set(splits or ()) - present:
        raise ClaimseekError(
            f"{parameter} names {min(missing)!r}, but the dataset has {', '.join(sorted(present))}"
        )
    return [claim for claim in claims if not splits or claim.split in splits]


def limit_splits(claims: Sequence[Claim], limit: int, seed: int) -> list[Claim]:
    """At most `limit` claims of each split, in order. A larger limit only adds claims."""
    strata: dict[tuple[str | None, str | None], list[int]] = defaultdict(list)
    for position, claim in enumerate(claims):
        strata[claim.split, claim.label].append(position)
    # Each label's claims are spread evenly over 0..1, so any start of the order is stratified.
    queues: dict[str | None, list[tuple[float, int]]] = defaultdict(list)
    for (split, label), positions in strata.items():
        random.Random(f"{seed} {split} {label}").shuffle(positions)
        queues[split] += [((rank + 0.5) / len(positions), at) for rank, at in enumerate(positions)]
    kept = {position for queue in queues.values() for _, position in sorted(queue)[:limit]}
    return [claim for position, claim in enumerate(claims) if position in kept]


def _groups(claims: Sequence[Claim]) -> list[list[int]]:
    linked = DisjointSet(range(len(claims)))
    first_user: dict[str, int] = {}
    for position, claim in enumerate(claims):
        # The same "not found" notice would tie together claims that have nothing in common.
        passages = (text for text in claim.passages if text.strip() and not junk_kind(text))
        for shared in (claim.text, *claim.sources, *passages):
            linked.merge(position, first_user.setdefault(shared, position))
    return sorted(sorted(group) for group in linked.subsets())
