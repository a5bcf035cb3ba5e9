"""The `detector`, `tune`, `detect`, `verifier`, `nli` and `judge` parameters."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from claimseek.config.settings import Location, ModelName, Seed, Settings, Share
from claimseek.models.settings import DEFAULT_EMBEDDER, SMALL_NLI
from claimseek.records import LabelSet

Kind = Literal[
    "causal",
    "causal_lora",
    "chat",
    "claim_only",
    "cross_attention",
    "encoder_lora",
    "nli",
    "nli_joined",
    "nli_lora",
    "probe",
    "wording",
]
"""The modules of `claimseek.classifiers.kinds`."""

ENCODER_KINDS: tuple[Kind, ...] = ("claim_only", "cross_attention", "encoder_lora", "nli_lora")
PROMPTED_KINDS: tuple[Kind, ...] = ("causal", "causal_lora", "chat")
_KINDS_BY_OPTION: dict[str, tuple[Kind, ...]] = {
    "when_in_doubt": PROMPTED_KINDS,
    "shots": ("causal", "chat"),
    "optimizer": ("causal_lora",),
    "base_dropout": ENCODER_KINDS,
    "balance_classes": (*ENCODER_KINDS, "probe", "wording"),
    "wording_share": ENCODER_KINDS,
    "quantize": ("causal", "causal_lora"),
}

MaxTokens = Annotated[int, Field(ge=32)]
Fraction = Annotated[float, Field(ge=0, lt=1)]

COMPLETENESS = LabelSet(
    definitions={
        "complete": "it is enough to settle the claim, either way",
        "partial": "it bears on the claim, but leaves a part of it open",
        "irrelevant": "it is about something else, or is no content at all",
    }
)

PROMPTS = Path(__file__).parent / "prompts"
_BOUNDS = Field(min_length=2, max_length=2)


class LoraSettings(Settings):
    """The adapter. Without `modules`, every linear layer gets one."""

    rank: PositiveInt = 8
    alpha: PositiveInt = 16
    modules: list[str] | None = None
    train_head: bool = True


class ClassifierSettings(Settings):
    """A classifier and its training."""

    kind: Kind
    model: ModelName
    prompt: Location
    when_in_doubt: str | None = None
    shots: dict[str, PositiveInt] | None = None
    max_tokens: MaxTokens
    epochs: PositiveInt = 3
    patience: PositiveInt = 2
    batch_size: PositiveInt = 8
    accumulation: PositiveInt = 1
    learning_rate: PositiveFloat
    optimizer: Literal["adamw", "paged_adamw_8bit"] = "adamw"
    schedule: Literal["linear", "cosine_with_restarts"] = "linear"
    warmup: Fraction = 0.1
    weight_decay: NonNegativeFloat = 0.01
    dropout: Fraction = 0.1
    base_dropout: Fraction | None = None
    balance_classes: bool = False
    wording_share: Fraction = 0
    seed: Seed = 42
    quantize: bool = False
    lora: LoraSettings = LoraSettings()

    @model_validator(mode="after")
    def _options_apply(self) -> Self:
        for option, kinds in _KINDS_BY_OPTION.items():
            is_set = getattr(self, option) not in (None, type(self).model_fields[option].default)
            if is_set and self.kind not in kinds:
                raise ValueError(f"{option} is for the kinds {', '.join(kinds)}")
        return self

    def is_out_of_patience(self, dev_f1s: Sequence[float]) -> bool:
        """Whether the last `patience` epochs have brought no better score."""
        earlier = dev_f1s[: -self.patience]
        return bool(earlier) and max(earlier) == max(dev_f1s)


class DetectorSettings(ClassifierSettings):
    """Decides whether a sentence can be checked."""

    section = "detector"

    kind: Kind = "cross_attention"
    model: ModelName = DEFAULT_EMBEDDER
    prompt: Location = PROMPTS / "checkability.txt"
    max_tokens: MaxTokens = 128
    learning_rate: PositiveFloat = 5e-5


class TuneSettings(Settings):
    """The search for the detector's settings, each between two bounds. Without trials it is off."""

    section = "tune"

    trials: NonNegativeInt = 0
    seed: Seed = 42
    learning_rate: Annotated[list[PositiveFloat], _BOUNDS] | None = [5e-6, 5e-5]
    batch_size: Annotated[list[PositiveInt], _BOUNDS] | None = [8, 32]
    epochs: Annotated[list[PositiveInt], _BOUNDS] | None = [3, 12]
    dropout: Annotated[list[Fraction], _BOUNDS] | None = [0.1, 0.3]
    warmup: Annotated[list[Fraction], _BOUNDS] | None = [0.05, 0.2]


class DetectSettings(Settings):
    """Which claims get a prediction, and how it is decided."""

    section = "detect"

    splits: list[str] | None = None
    threshold: Share | Literal["dev"] | None = None


class VerifierSettings(ClassifierSettings):
    """Gives a verdict from evidence."""

    section = "verifier"

    kind: Kind = "nli_lora"
    model: ModelName = SMALL_NLI
    prompt: Location = PROMPTS / "verdict.txt"
    max_tokens: MaxTokens = 96
    fit_evidence: bool = True
    trains_on: Literal["pages", "selected"] = "pages"
    top_layers: PositiveInt | None = 4
    epochs: PositiveInt = 1
    dropout: Fraction = 0.0
    base_dropout: Fraction | None = 0
    learning_rate: PositiveFloat = 1e-3


class NliSettings(Settings):
    """The untrained verifier that is scored beside the other. Without a model it is off."""

    section = "nli"

    method: Literal["joined", "plain", "check"] = "joined"
    model: ModelName | None = SMALL_NLI
    size: Literal["large", "small"] = "large"
    """With the default `model`, whether `check` hands text in the Latin script to a larger one."""
    max_tokens: MaxTokens = 512


class JudgeSettings(Settings):
    """The model that rates evidence as complete or not. Without a model it is off."""

    section = "judge"

    kind: Literal["causal", "chat", "nli"] = "chat"
    model: ModelName | None = None
    prompt: Location = PROMPTS / "completeness.txt"
    max_tokens: MaxTokens = 3500
