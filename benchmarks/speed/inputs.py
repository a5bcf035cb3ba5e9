"""What the benchmarks work on: seeded draws from WiCE."""

import random
from functools import cache
from pathlib import Path

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.records import Claim


@cache
def wice_claims(count: int) -> list[Claim]:
    """Dev claims that have gold evidence, each with its page. A larger count only adds claims."""
    claims = load_dataset(VerificationData(reader="wice", path=Path("data/wice"))).claims
    with_gold = [claim for claim in claims if claim.gold]
    random.Random(42).shuffle(with_gold)
    return with_gold[:count]


def gold_text(claim: Claim) -> str:
    """The first set of a claim's gold evidence."""
    return " ".join(claim.passages[0][span.start : span.end] for span in claim.gold[0])
