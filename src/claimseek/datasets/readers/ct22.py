"""CheckThat! 2022, task 1B: tweets that do or do not hold a verifiable claim."""

from collections.abc import Iterator
from html import unescape
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from claimseek.datasets.dataset import (
    BINARY_SPELLINGS,
    Dataset,
    choose_variant,
    public_file,
    read_label,
)
from claimseek.datasets.settings import CHECKABILITY, DatasetSettings
from claimseek.records import Claim
from claimseek.storage.tables import read_unquoted_tsv

_VARIANTS = {
    "english": ("en", ["CT22_english_1B_claim.zip", "CT22_english_1B_claim_test_gold.zip"]),
    "dutch": ("nl", ["CT22_dutch_1B_claim.zip"]),
}


def read(settings: DatasetSettings) -> Dataset:
    """The splits are train, dev, dev_test and, in English, test."""
    language, archives = choose_variant(settings, _VARIANTS)
    claims = [c for name in archives for c in _read_archive(public_file(settings, name), language)]
    return Dataset(claims, CHECKABILITY)


def _read_archive(path: Path, language: str) -> Iterator[Claim]:
    with ZipFile(path) as archive:
        for member in sorted(name for name in archive.namelist() if name.endswith(".tsv")):
            name = PurePosixPath(member).name  # One member's name starts with a slash.
            split = name.partition("_claim_")[2].removesuffix(".tsv").removesuffix("_gold")
            for row in read_unquoted_tsv(archive.read(member), path / name, "tweet_text"):
                yield Claim(
                    id=f"{split}-{row['tweet_id']}",  # Three tweets are in two splits.
                    text=unescape(row["tweet_text"]),
                    language=language,
                    label=read_label(row, "class_label", CHECKABILITY, BINARY_SPELLINGS),
                    split=split,
                )
