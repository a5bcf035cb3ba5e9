"""RU22Fact: claims on the Russia-Ukraine war in four languages, with one source each."""

import logging

from claimseek.datasets.dataset import Dataset, choose_variant, public_file, read_label
from claimseek.datasets.dates import leading_date
from claimseek.datasets.settings import VERDICTS, DatasetSettings
from claimseek.errors import ClaimseekError
from claimseek.records import DEV, TEST, TRAIN, Claim
from claimseek.storage.tables import Row, read_table
from claimseek.text.language import language_code

_FILES = {TRAIN: "ru22fact_train.csv", DEV: "ru22fact_validate.csv", TEST: "ru22fact_test.csv"}

log = logging.getLogger(__name__)


def read(settings: DatasetSettings) -> Dataset:
    """The evidence is the source's `pages`, or the text that an `llm` wrote for the dataset."""
    use_llm_text = choose_variant(settings, {"pages": False, "llm": True})
    claims = [
        _claim(row, f"{split}-{number}", split, use_llm_text=use_llm_text)
        for split, name in _FILES.items()
        for number, row in enumerate(read_table(public_file(settings, name), "claim"), 1)
    ]
    return Dataset(claims, VERDICTS)


def _claim(row: Row, claim_id: str, split: str, *, use_llm_text: bool) -> Claim:
    language, url, written = row.text("language"), row.text("url") or "", row.text("evidence")
    try:
        label = read_label(row, "label", VERDICTS, {"NEI": "not_enough_evidence"})
    except ClaimseekError:
        if language:
            raise
        # Two published rows have shifted columns, and are known by their empty language.
        log.warning("%s has shifted columns: its claim is kept without a label.", row.place)
        return Claim(id=claim_id, text=row["claim"], split=split)
    return Claim(
        id=claim_id,
        text=row["claim"],
        language=language_code(language) if language else None,
        date=leading_date(row.text("date")),
        sources=(url,) if url.startswith("http") and not use_llm_text else (),
        passages=(written,) if written and use_llm_text else (),
        label=label,
        split=split,
    )
