"""PoliClaim: sentences of US political speeches that do or do not hold a verifiable claim."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sklearn.model_selection import train_test_split

from claimseek.datasets.dataset import BINARY_SPELLINGS, Dataset, public_file, read_label
from claimseek.datasets.settings import CHECKABILITY, DatasetSettings
from claimseek.records import DEV, TEST, TRAIN, Claim
from claimseek.storage.tables import Row, read_table

_TRAINING_SPEECHES = [
    "AL2003",
    "CT2014",
    "DE1999",
    "DE2021",
    "IN2001",
    "IN2011",
    "KY2018",
    "US2016",
]
_TEST_FILE = "policlaim_gpt_with_human_eval_merged.xlsx"


def read(settings: DatasetSettings) -> Dataset:
    """There is no official dev split. As in ContextClaim, it is a stratified part of train."""
    claims = [
        claim
        for speech in _TRAINING_SPEECHES
        for claim in _read_sheet(public_file(settings, f"{speech}_G4_1.xlsx"), TRAIN, speech)
    ]
    if settings.dev_share:
        _, dev_positions = train_test_split(
            range(len(claims)),
            test_size=settings.dev_share,
            random_state=settings.seed,
            stratify=[claim.label for claim in claims],
        )
        for position in dev_positions:
            claims[position] = claims[position].model_copy(update={"split": DEV})
    return Dataset([*claims, *_read_sheet(public_file(settings, _TEST_FILE), TEST)], CHECKABILITY)


def _read_sheet(path: Path, split: str, only_speech: str | None = None) -> Iterator[Claim]:
    """A sentence's context is the one before it and the one after it in its speech."""
    speeches: dict[str, list[Row]] = defaultdict(list)
    for row in read_table(path, "sentences"):
        speeches[only_speech or row["speech"]].append(row)
    for speech, rows in speeches.items():
        sentences = ["", *(row["sentences"] for row in rows), ""]
        for number, row in enumerate(rows, 1):
            yield Claim(
                id=f"{speech}-{number}",
                text=sentences[number],
                language="en",
                context=f"{sentences[number - 1]} […] {sentences[number + 1]}".strip(),
                label=read_label(row, "golden", CHECKABILITY, BINARY_SPELLINGS),
                split=split,
            )
