"""The `detector`, `verifier`, `nli` and `judge` parameters."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from claimseek.models.settings import DEFAULT_EMBEDDER
from claimseek.records import LabelSet
from claimseek.settings import Location, ModelName, Seed, Settings

Kind = Literal["causal", "causal_lora", "chat", "cross_attention", "encoder_lora", "nli"]
"""The modules of `claimseek.classifiers.kinds`."""

MaxTokens = Annotated[int, Field(ge=32)]
Fraction = Annotated[float, Field(ge=0, lt=1)]

COMPLETENESS = LabelSet(
    definitions={
        "complete": "it is enough to settle the claim, either way",
        "partial": "it bears on the claim, but leaves a part of it open",
        "irrelevant": "it is about something else, or is no content at all",
    }
)

_PROMPTS = Path(__file__).parent / "prompts"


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
    max_tokens: MaxTokens
    epochs: PositiveInt = 3
    patience: PositiveInt = 2
    batch_size: PositiveInt = 8
    accumulation: PositiveInt = 1
    learning_rate: PositiveFloat
    word_learning_rate: PositiveFloat | None = None
    warmup: Fraction = 0.1
    weight_decay: NonNegativeFloat = 0.01
    dropout: Fraction = 0.1
    balance_classes: bool = False
    seed: Seed = 42
    quantize: bool = False
    lora: LoraSettings = LoraSettings()

    @model_validator(mode="after")
    def _options_apply(self) -> Self:
        is_causal = self.kind.startswith("causal")
        if self.quantize and not is_causal:
            raise ValueError("quantize is for the kinds causal and causal_lora")
        if self.balance_classes and is_causal:
            raise ValueError("balance_classes is for the kinds that train an encoder")
        if self.word_learning_rate and self.kind != "encoder_lora":
            raise ValueError("word_learning_rate is for the kind encoder_lora")
        return self


class DetectorSettings(ClassifierSettings):
    """Decides whether a sentence can be checked."""

    section = "detector"

    kind: Kind = "cross_attention"
    model: ModelName = DEFAULT_EMBEDDER
    prompt: Location = _PROMPTS / "checkability.txt"
    max_tokens: MaxTokens = 128
    learning_rate: PositiveFloat = 5e-5


class VerifierSettings(ClassifierSettings):
    """Gives a verdict from evidence."""

    section = "verifier"

    kind: Kind = "causal_lora"
    model: ModelName = "HuggingFaceTB/SmolLM2-135M-Instruct"
    prompt: Location = _PROMPTS / "verdict.txt"
    max_tokens: MaxTokens = 288
    batch_size: PositiveInt = 2
    dropout: Fraction = 0.0
    learning_rate: PositiveFloat = 2e-4


class NliSettings(Settings):
    """The untrained verifier that is scored beside the other. Without a model it is off."""

    section = "nli"

    model: ModelName | None = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    max_tokens: MaxTokens = 512


class JudgeSettings(Settings):
    """The prompted model that rates evidence as complete or not. Without a model it is off."""

    section = "judge"

    kind: Literal["causal", "chat"] = "chat"
    model: ModelName | None = None
    prompt: Location = _PROMPTS / "completeness.txt"
    max_tokens: MaxTokens = 3500
