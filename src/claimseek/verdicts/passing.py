"""From the verdicts on an answer's claims to one decision."""

from collections.abc import Sequence
from functools import cache
from math import exp
from typing import NamedTuple

from claimseek.config.settings import WEIGHTS
from claimseek.records import Record
from claimseek.results import Result
from claimseek.storage.jsonl import read_record

PASSING_FILE = WEIGHTS / "passing.json"
# A claim at even odds then counts a sixteenth, and one at 5% four fifths.
_STEEPNESS = 4


class Judged(NamedTuple):
    """A result, and how far the model leaned to `supported`, from 0 to 1."""

    result: Result
    leaning: float


class Passing(Record):
    """An answer passes while its doubt is under `limit`. `slope` makes a chance of the distance."""

    slope: float
    limit: float

    def risk(self, doubt: float) -> float:
        """The chance that something in the answer is unsupported."""
        return 1 / (1 + exp(self.slope * (self.limit - doubt)))


@cache
def shipped_passing() -> Passing:
    """The one in the package."""
    return read_record(PASSING_FILE, Passing)


def doubt_of(sentences: Sequence[Judged]) -> float:
    """How many claims are plainly unsupported, plus twice the share that are not supported.

    By the share, a close call fails an answer of one or two claims, and hardly counts among ten.
    """
    claims = [each for each in sentences if each.result.verdict]
    faults = [
        1 if result.verdict == "refuted" else (1 - leaning) ** _STEEPNESS
        for result, leaning in claims
        if result.verdict != "supported"
    ]
    return sum(faults) + 2 * len(faults) / len(claims) if claims else 0
