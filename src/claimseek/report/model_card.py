"""A trained classifier's model card, in Markdown."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimseek.classifiers.card import Card
from claimseek.classifiers.settings import ClassifierSettings
from claimseek.datasets.settings import DatasetSettings
from claimseek.records import Claim
from claimseek.report.templating import render


class Origin(NamedTuple):
    """The commit that was checked out in training, and the hash by which the lock knows a model."""

    commit: str
    md5: str


def model_card(
    folder: Path,
    origin: Origin,
    data: DatasetSettings,
    claims: Sequence[Claim],
    settings: ClassifierSettings,
    scores: str,
) -> str:
    """Its data, settings, scores and commit, and how to load it. `scores` is a table."""
    return render(
        "model_card.md",
        role=settings.section,
        card=Card.read(folder),
        origin=origin,
        data=data.model_dump_json(indent=2, exclude_none=True),
        splits=Counter(claim.split for claim in claims),
        languages=sorted({str(claim.language) for claim in claims}),
        settings=settings.model_dump_json(indent=2, exclude_none=True),
        scores=scores.strip(),
    )
