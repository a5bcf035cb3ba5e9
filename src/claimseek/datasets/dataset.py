"""What a dataset's reader gives, and what all readers share."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from claimseek.datasets.settings import DatasetSettings
from claimseek.errors import ClaimseekError
from claimseek.records import Claim, LabelSet
from claimseek.storage.tables import Row

T = TypeVar("T")

BINARY_SPELLINGS = {"0": "not_checkable", "1": "checkable"}


class Dataset(NamedTuple):
    """Claims, and the classes that their labels come from."""

    claims: list[Claim]
    labels: LabelSet


def public_file(settings: DatasetSettings, name: str) -> Path:
    """A file of a public dataset, which has to be downloaded first."""
    path = settings.path / name
    if not path.is_file():
        raise ClaimseekError(f"{path} is missing: run `make data`, or mend {settings.section}.path")
    return path


def choose_variant(settings: DatasetSettings, variants: Mapping[str, T]) -> T:
    """The variant that the settings name, or the first."""
    name = settings.variant or next(iter(variants))
    if name not in variants:
        raise ClaimseekError(
            f"{settings.section}.variant = {name!r}: {settings.reader} has {', '.join(variants)}"
        )
    return variants[name]


def read_label(
    row: Row, column: str, labels: LabelSet, spellings: Mapping[str, str], remedy: str = ""
) -> str:
    """A row's class. Case, spaces and hyphens do not matter, and an unknown label is an error."""
    known = {name: name for name in labels.names} | dict(spellings)
    spelt = row.text(column) or ""
    for spelling, name in known.items():
        if _plain(spelling) == _plain(spelt):
            return name
    raise row.error(f"the label {spelt!r} is none of {', '.join(known)}{remedy}")


def _plain(label: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+", "_", label.strip().casefold())
