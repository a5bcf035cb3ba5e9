"""Seeded splits and subsets that keep the proportions of the labels."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from posixpath import normpath

from scipy.cluster.hierarchy import DisjointSet

from claimseek.datasets.overlap import wording
from claimseek.documents.junk import junk_kind
from claimseek.errors import ClaimseekError
from claimseek.records import Claim


def assign_splits(claims: Sequence[Claim], shares: Mapping[str, float], seed: int) -> list[Claim]:
    """Split by `shares`, keeping together the claims that share a page or their wording.

    The splits are stratified by label and language, as far as their sizes allow.
    """
    groups = linked_groups(claims)
    random.Random(seed).shuffle(groups)
    groups.sort(key=len, reverse=True)  # Small groups come last, to even out the large ones.
    shares = {split: share for split, share in shares.items() if share > 0}
    for traits in (2, 1, 0):
        split_of = deal(groups, [(c.label, c.language)[:traits] for c in claims], shares)
        sizes = Counter(split_of.values())
        # Half its share is the least that a split may get.
        if not (short := [s for s in shares if 2 * sizes[s] < shares[s] * len(claims)]):
            return [c.model_copy(update={"split": split_of[at]}) for at, c in enumerate(claims)]
    largest = [claims[at] for at in groups[0]]
    cause = (
        f"{len(largest)} claims, such as {largest[0].id!r} and {largest[1].id!r}, have to stay "
        "together, as they are linked by their pages or their wording"
        if len(largest) > 1
        else "there are too few"
    )
    raise ClaimseekError(
        f"the split {short[0]} would get {sizes[short[0]]} of the {len(claims)} claims, for a "
        f"share of {shares[short[0]]:g}: {cause}. Add claims on other pages, give each claim a "
        "`split`, or change dev_share and test_share, where 0 leaves a split out"
    )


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


def deal(
    groups: Sequence[list[int]], strata: Sequence[Hashable], shares: Mapping[str, float]
) -> dict[int, str]:
    """Each claim's split. A group goes where its strata are scarcest."""
    filled: dict[str, Counter[Hashable]] = {split: Counter() for split in shares}
    split_of: dict[int, str] = {}
    for group in groups:
        own = Counter(strata[at] for at in group)
        fullness = {
            split: sum((have[stratum] + n / 2) * n for stratum, n in own.items()) / shares[split]
            for split, have in filled.items()
        }
        emptiest = min(fullness, key=fullness.__getitem__)
        filled[emptiest] += own
        split_of |= dict.fromkeys(group, emptiest)
    return split_of


def linked_groups(claims: Sequence[Claim]) -> list[list[int]]:
    """The positions of the claims that are linked by a page, a passage or their wording."""
    linked = DisjointSet(range(len(claims)))
    first_user: dict[str, int] = {}
    for position, claim in enumerate(claims):
        # The same "not found" notice would tie together claims that have nothing in common.
        passages = (text for text in claim.passages if text.strip() and not junk_kind(text))
        pages = (normpath(source.partition("#")[0]) for source in claim.sources)
        for shared in (wording(claim.text), *pages, *passages):
            linked.merge(position, first_user.setdefault(shared, position))
    return sorted(sorted(group) for group in linked.subsets())
