"""A claims file or an answers file, with the right verdict for each row."""

import logging
from pathlib import Path
from typing import NamedTuple

from claimseek.datasets.answers_file import (
    ANSWER_COLUMNS,
    ANSWER_HEADERS,
    Table,
    answer_table,
    answers_in,
    rows_under,
)
from claimseek.datasets.label_spellings import Label, Meanings, may_be_reversed, meanings_of, plain
from claimseek.datasets.readers.claims_file import read_claims
from claimseek.datasets.settings import VerificationData
from claimseek.errors import ClaimseekError
from claimseek.records import AnswerRow, BadRow, Claim
from claimseek.storage.cache import digest
from claimseek.storage.tables import Row

log = logging.getLogger(__name__)


class LabelledRow(NamedTuple):
    """An answer's label says only whether it is supported."""

    subject: Claim | AnswerRow
    label: Label
    group: str | None = None
    """Rows that have the same one are held out together."""

    @property
    def as_claim(self) -> Claim:
        """An answer as a whole, with its passages."""
        if isinstance(own := self.subject, Claim):
            return own
        passages = tuple(each.text for each in own.passages)
        return Claim(id=own.id, text=own.answer.strip(), passages=passages)

    @property
    def fingerprint(self) -> str:
        """By which a tuned verifier knows the row again, without holding its text."""
        claim = self.as_claim
        return digest(claim.text, claim.sources, claim.passages)[:12]


class LabelledFile(NamedTuple):
    """The rows that have a label."""

    path: Path
    rows: list[LabelledRow]
    labelled: int
    """How many there would be, if no row were malformed."""
    may_be_reversed: bool
    """Whether 1, true or yes was taken for supported, without the user's word."""


def read_labelled(path: Path, given: Meanings) -> LabelledFile:
    """`given` has the meanings of further spellings. A file with the column `claim` has claims."""
    has_claims, read = _table(path)
    table = list(map(_or_empty, read))
    spellings = [_spelling(row) for row in table]
    meanings = meanings_of(set(spellings), given)
    _require_known(table, meanings)
    if not any(meanings.values()):
        raise ClaimseekError(f"{path} has no labels: give its rows the column `label`")
    subjects = (
        read_claims(path, VerificationData(path=path), labelled=False)
        if has_claims
        else answers_in(read, path)
    )
    rows, unlabelled = [], 0
    for row, spelling, subject in zip(table, spellings, subjects, strict=True):
        if isinstance(subject, BadRow):
            log.warning("Left out: %s.", subject.reason)
        elif not (label := meanings[spelling]):
            unlabelled += 1
        else:
            label = label if has_claims or label == "supported" else "unsupported"
            rows.append(LabelledRow(subject, label, row.text("group") or row.text("review")))
    if unlabelled:
        log.warning("Left out, as they have no label: %d of %d rows.", unlabelled, len(table))
    if renamed := sorted(f"{s} as {own}" for s, own in meanings.items() if own and s != plain(own)):
        log.info("The labels are read: %s.", ", ".join(renamed))
    is_guessed = any(map(may_be_reversed, meanings.keys() - given.keys()))
    return LabelledFile(path, rows, len(table) - unlabelled, is_guessed)


def _table(path: Path) -> tuple[bool, Table]:
    """Whether the file has claims and not answers, and its rows."""
    rows = rows_under(path, ["claim", *ANSWER_HEADERS, "label"])
    if any("claim" in _or_empty(row).cells for row in rows):
        return True, rows
    rows = answer_table(rows)
    if not any(key in _or_empty(row).cells for row in rows for key in ANSWER_COLUMNS):
        raise ClaimseekError(f"{path} has no row with a `claim` or an `answer`")
    return False, rows


def _or_empty(row: Row | ClaimseekError) -> Row:
    """The reader of claims or of answers will tell what is wrong with it."""
    return row if isinstance(row, Row) else Row("", {})


def _spelling(row: Row) -> str:
    return plain(row.text("label") or "")


def _require_known(table: list[Row], meanings: Meanings) -> None:
    unknown = [row for row in table if _spelling(row) not in meanings]
    if unknown:
        spelt = list(dict.fromkeys(row.text("label") for row in unknown))
        others = f" (nor {', '.join(map(repr, spelt[1:5]))})" if spelt[1:] else ""
        raise unknown[0].error(
            f"it is not clear what the label {spelt[0]!r} means{others}; say so with "
            f"--label '{spelt[0]}=supported', or with refuted, not_enough_evidence, "
            "unsupported, or none to leave such rows out"
        )
