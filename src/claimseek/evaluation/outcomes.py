"""How each claim fared, as CSV for plots and paired tests. No row holds a dataset's text."""

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import ClassVar, TypeVar

from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Record
from claimseek.storage.atomic import write_text
from claimseek.storage.cells import inert, original


class Outcome(Record, ABC):
    """Says which claim a row is about."""

    measure: ClassVar[str]

    id: str
    split: str
    language: str
    claim_hash: str

    @property
    def identity(self) -> tuple[str, str, str]:
        """The key by which the rows of two runs are paired."""
        return self.id, self.split, self.claim_hash

    @property
    @abstractmethod
    def is_right(self) -> bool | None:
        """Whether the claim counts towards `measure`, or None if that cannot be known."""


class LabelOutcome(Outcome):
    """A classifier's answer beside the right one."""

    measure = "accuracy"

    gold: str | None
    predicted: str | None
    confidence: float | None
    failure: str | None

    @property
    def is_right(self) -> bool | None:
        """Whether the prediction is the gold label. A failure counts as wrong."""
        return self.predicted == self.gold if self.gold else None


class DetectionOutcome(LabelOutcome):
    """A detector's answer, and whether the sentence was linked to an encyclopedia article."""

    has_article: bool | None = None


class EvidenceOutcome(Outcome):
    """A claim's evidence against its best gold set, if it has one."""

    measure = "complete"

    gold_spans: int | None
    found_spans: int | None
    words: int
    similarity: float | None
    judged: str | None
    evidence_hash: str

    @property
    def is_right(self) -> bool | None:
        """Whether the evidence is complete."""
        return self.found_spans == self.gold_spans if self.gold_spans else None


Row = TypeVar("Row", bound=Outcome)


def short_hash(text: str) -> str:
    """A hash that is long enough to tell whether two runs saw the same text."""
    return sha256(text.encode()).hexdigest()[:12]


def claim_hash(claim: Claim) -> str:
    """A hash of a claim's text and label."""
    return short_hash(claim.model_dump_json(include={"text", "label"}))


def write_outcomes(path: Path, kind: type[Outcome], outcomes: Iterable[Outcome]) -> None:
    """Write the outcomes as CSV, with a header even if there are none."""
    text = io.StringIO()
    writer = csv.DictWriter(text, kind.model_fields, lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: inert(cell) for name, cell in outcome} for outcome in outcomes)
    write_text(path, text.getvalue())


def parse_outcomes(text: str, kind: type[Row]) -> list[Row]:
    """The rows that `write_outcomes` wrote."""
    rows = csv.DictReader(io.StringIO(text))
    if unknown := set(rows.fieldnames or ()) - set(kind.model_fields):
        raise ClaimseekError(
            f"a later release wrote the column `{min(unknown)}`: upgrade claimseek"
        )
    return [
        kind.model_validate({name: original(cell) or None for name, cell in row.items()})
        for row in rows
    ]
