"""The `detection` and `verification` parameters: which claims each track works on."""

from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import PositiveInt, model_validator

from claimseek.config.settings import Location, Seed, Settings, Share
from claimseek.records import TRAIN, LabelSet, Relation

Reader = Literal[
    "claims_file", "ct22", "foolmetwice", "policlaim", "ru22fact", "wice", "xfact", "xfact_passages"
]
"""The modules of `claimseek.datasets.readers`."""

_WITHOUT_VARIANTS: tuple[Reader, ...] = (
    "claims_file", "foolmetwice", "policlaim", "xfact_passages",
)  # fmt: skip
_MORE_TRAINING: dict[str, tuple[Reader, str | None]] = {
    "ct22_english": ("ct22", "english"),
    "ct22_dutch": ("ct22", "dutch"),
    "policlaim": ("policlaim", None),
}

Field = Literal[
    "id", "claim", "language", "date", "context", "question", "sources", "passages", "label",
    "split", "gold",
]  # fmt: skip

CHECKABILITY = LabelSet(
    definitions={
        "not_checkable": "it offers only opinion, intent or rhetoric",
        "checkable": "it states a fact that evidence could confirm or refute",
    },
    positive="checkable",
)
VERDICTS = LabelSet(
    definitions={
        "supported": "the evidence confirms it",
        "refuted": "the evidence contradicts it",
        "not_enough_evidence": "the evidence leaves it open",
    },
    relations={
        "entailment": "supported",
        "neutral": "not_enough_evidence",
        "contradiction": "refuted",
    },
)


class DatasetSettings(Settings):
    """A dataset, and the part of it to use."""

    default_labels: ClassVar[LabelSet]

    reader: Reader = "claims_file"
    path: Location
    variant: str | None = None
    splits: list[str] | None = None
    limit: PositiveInt | None = None
    seed: Seed = 42
    dev_share: Share = 0.1
    test_share: Share = 0.2
    columns: dict[Field, str] | None = None
    label_spellings: dict[str | int, str] | None = None

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if self.dev_share + self.test_share > 1:
            raise ValueError("dev_share and test_share add up to more than 1")
        for key in ("columns", "label_spellings", "classes"):
            if self.reader != "claims_file" and getattr(self, key, None):
                raise ValueError(f"{key} is for the reader claims_file")
        if self.reader in _WITHOUT_VARIANTS and self.variant:
            raise ValueError(f"the reader {self.reader} has no variant")
        return self

    @property
    def folder(self) -> Path:
        """The folder to which the claims' local sources are relative."""
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def labels(self) -> LabelSet:
        """The classes of a dataset that brings none of its own."""
        return self.default_labels


class DetectionData(DatasetSettings):
    """Sentences that can or cannot be checked."""

    section = "detection"
    default_labels = CHECKABILITY

    more_training: list[Literal["ct22_english", "ct22_dutch", "policlaim"]] | None = None

    @property
    def training_sets(self) -> dict[str, "DetectionData"]:
        """The public datasets of `more_training`, by name, where `make data` puts them."""
        return {
            name: DetectionData(
                reader=reader,
                path=Path("data", reader),
                variant=variant,
                splits=[TRAIN],
                limit=self.limit,
                seed=self.seed,
            )
            for name, (reader, variant) in _MORE_TRAINING.items()
            if name in (self.more_training or ())
        }


class VerificationData(DatasetSettings):
    """Claims with sources and verdicts."""

    section = "verification"
    default_labels = VERDICTS

    evidence: Literal["own", "whole", "none", "corpus"] = "own"
    corpus: str = "corpus.jsonl"
    classes: dict[str, str] | None = None
    nli_classes: dict[Relation, str] | None = None

    @model_validator(mode="after")
    def _has_enough(self) -> Self:
        if len(self.labels.names) < 2:
            raise ValueError("classes needs at least two entries")
        if self.evidence == "corpus" and self.path.is_file():
            raise ValueError("with a corpus, path must name the folder that holds it")
        return self

    @property
    def labels(self) -> LabelSet:
        """The user's own classes, or else the three verdicts."""
        return VERDICTS if self.classes is None else LabelSet(definitions=self.classes)

    @property
    def corpus_path(self) -> Path:
        """`corpus` is relative to the dataset's folder."""
        return self.folder / self.corpus
