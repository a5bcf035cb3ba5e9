"""A logistic regression from a case's signals to the chance of each verdict."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from scipy.special import softmax

from claimseek.records import Record
from claimseek.results import Verdict
from claimseek.storage.jsonl import read_record

HEAD_FILE = Path(__file__).with_name("head.json")


class Chances(NamedTuple):
    """They add up to 1."""

    supported: float
    refuted: float
    not_enough_evidence: float


class Head(Record):
    """`python -m benchmarks.verdicts.fit` writes the one that ships."""

    nli_model: str
    embedder: str
    least_to_support: float
    least_to_refute: float
    weights: dict[str, Chances]
    """By signal, and one more for `bias`."""

    @classmethod
    def shipped(cls) -> "Head":
        """The one in the package."""
        return read_record(HEAD_FILE, cls)

    def chances(self, signals: Mapping[str, float]) -> Chances:
        """Apply the weights."""
        values = {"bias": 1.0, **signals}
        terms = ([values[name] * weight for weight in row] for name, row in self.weights.items())
        return Chances(*softmax(list(map(sum, zip(*terms, strict=True)))).tolist())

    def verdict(self, signals: Mapping[str, float]) -> tuple[Verdict, float]:
        """With its chance. A claim stays open unless one side is likely enough and unopposed."""
        chances = self.chances(signals)
        if chances.refuted >= self.least_to_refute and signals["grounds_to_refute"]:
            return "refuted", chances.refuted
        is_likely = chances.supported >= max(self.least_to_support, chances.refuted)
        is_opposed = signals["hearsay"] or signals["standing_rival"]
        if is_likely and signals["grounds_to_support"] and not is_opposed:
            return "supported", chances.supported
        return "not_enough_evidence", chances.not_enough_evidence
