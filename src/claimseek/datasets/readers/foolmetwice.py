"""Fool Me Twice: claims that players wrote about Wikipedia pages, to be hard to judge."""

from claimseek.datasets.dataset import Dataset, public_file, read_label
from claimseek.datasets.settings import VERDICTS, DatasetSettings
from claimseek.records import Claim, LabelSet
from claimseek.storage.tables import Row, read_table

_SPELLINGS = {"SUPPORTS": "supported", "REFUTES": "refuted"}
LABELS = LabelSet(definitions={name: VERDICTS.definitions[name] for name in _SPELLINGS.values()})


def read(settings: DatasetSettings) -> Dataset:
    """The authors' dev claims, without splits, each with the sentences that settle it."""
    rows = read_table(public_file(settings, "dev.jsonl"), "text")
    return Dataset([_claim(row) for row in rows], LABELS)


def _claim(row: Row) -> Claim:
    return Claim(
        id=row["id"],
        text=row["text"],
        language="en",
        # The title says who "he" is. As a shared passage, it keeps a page's claims in one split.
        passages=(row["wikipedia_page"], *(each["text"] for each in row["gold_evidence"])),
        label=read_label(row, "label", LABELS, _SPELLINGS),
    )
