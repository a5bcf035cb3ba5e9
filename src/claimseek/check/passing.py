"""From the verdicts on an answer's claims to one decision."""

import math
from collections.abc import Sequence
from functools import cache

from scipy.special import expit

from claimseek.config.settings import WEIGHTS
from claimseek.records import Record
from claimseek.results import Verdict
from claimseek.storage.jsonl import read_record

PASSING_FILE = WEIGHTS / "passing.json"


class Passing(Record):
    def risk(self, claims) -> float:
        return float(any(v != "supported" for v, _ in claims))


@cache
def shipped_passing() -> Passing:
    return Passing()
