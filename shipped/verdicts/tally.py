"""Which verdicts the claims of each set and label were given."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tabulate import tabulate

from claimseek.records import Claim

_VERDICTS = ("supported", "refuted", "conflicting", "not_enough_evidence", "failed")


def tally_table(sets: Mapping[str, Sequence[Claim]], verdicts: Mapping[str, str]) -> str:
    """In Markdown. A claim without a verdict has failed."""
    rows = []
    for name, claims in sets.items():
        for label in _VERDICTS:
            given = Counter(verdicts.get(c.id, "failed") for c in claims if c.label == label)
            if given:
                rows.append([name, label, given.total(), *(given[each] for each in _VERDICTS)])
    return tabulate(rows, ["set", "should be", "claims", *_VERDICTS], tablefmt="github")
