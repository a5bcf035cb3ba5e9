"""The `entities`, `lookup` and `summary` parameters."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator

from claimseek.config.settings import Location, ModelName, Settings, Share
from claimseek.models.settings import DEFAULT_EMBEDDER


class EntitySettings(Settings):
    """The NER model, if any, and the lexicon of further terms by their type."""

    section = "entities"

    model: ModelName | None = "dslim/bert-base-NER"
    lexicon: dict[str, list[Annotated[str, Field(pattern=r"\w")]]] | None = None


class LookupSettings(Settings):
    """How an entity finds its article."""

    section = "lookup"

    source: Literal["leads", "wikipedia"] = "leads"
    leads: Location = Path("data/sample/leads.jsonl")
    embedder: ModelName = DEFAULT_EMBEDDER
    ranking: Literal["fit", "paper"] = "fit"
    candidates: Annotated[int, Field(ge=1, le=20)] = 5
    """Wikipedia gives at most 20 extracts a request."""
    sentences: PositiveInt = 3
    claim_weight: NonNegativeFloat = 0.8
    title_weight: NonNegativeFloat = 0.2
    threshold: Annotated[float, Field(ge=-1, le=1)] = 0.5
    max_failure_share: Share = 0.05


class SummarySettings(Settings):
    """How the context is made that a detector reads beside the claim."""

    section = "summary"

    method: Literal["none", "raw", "extractive", "causal", "chat", "neighbours"] = "extractive"
    words: PositiveInt = 70
    model: ModelName | None = None
    prompt: Location = Path(__file__).parent / "prompts" / "summary.txt"
    max_failure_share: Share = 0.05

    @property
    def is_generated(self) -> bool:
        """Whether a language model writes the context."""
        return self.method in ("causal", "chat")

    @model_validator(mode="after")
    def _has_a_writer(self) -> Self:
        if self.is_generated and self.model is None:
            raise ValueError(f"the method {self.method} needs a model")
        return self
