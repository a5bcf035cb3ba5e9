"""How each claim fared, as CSV for plots and paired tests. No row holds a dataset's text."""

import csv
import io
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from claimseek.records import Claim, Record
from claimseek.storage.atomic import write_text


class Outcome(Record):
    """Says which claim a row is about."""

    id: str
    split: str
    language: str
    claim_hash: str


class LabelOutcome(Outcome):
    """A classifier's answer beside the right one."""

    gold: str | None
    predicted: str | None
    confidence: float | None
    failure: str | None


class EvidenceOutcome(Outcome):
    """A claim's evidence against its best gold set, if it has one."""

    gold_spans: int | None
    found_spans: int | None
    words: int
    evidence_hash: str


def short_hash(text: str) -> str:
    """Enough to tell whether two runs saw the same text."""
    return sha256(text.encode()).hexdigest()[:12]


def claim_hash(claim: Claim) -> str:
    """Tells claims apart that have the same id in different datasets."""
    return short_hash(claim.text)


def write_outcomes(path: Path, kind: type[Outcome], outcomes: Iterable[Outcome]) -> None:
    """Write a header even if there are no rows."""
    text = io.StringIO()
    writer = csv.DictWriter(text, kind.model_fields, lineterminator="\n")
    writer.writeheader()
    writer.writerows(outcome.model_dump() for outcome in outcomes)
    write_text(path, text.getvalue())
