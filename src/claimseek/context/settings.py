"""The `entities`, `lookup` and `summary` parameters."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveInt

from claimseek.models.settings import DEFAULT_EMBEDDER
from claimseek.settings import Location, ModelName, Settings


class EntitySettings(Settings):
    """What counts as an entity."""

    section = "entities"

    model: ModelName = "dslim/bert-base-NER"


class LookupSettings(Settings):
    """How an entity finds its article."""

    section = "lookup"

    leads: Location
    embedder: ModelName = DEFAULT_EMBEDDER
    candidates: PositiveInt = 5
    sentences: PositiveInt = 3
    claim_weight: NonNegativeFloat = 0.8
    title_weight: NonNegativeFloat = 0.2
    threshold: Annotated[float, Field(ge=-1, le=1)] = 0.5


class SummarySettings(Settings):
    """How a claim's extracts are condensed."""

    section = "summary"

    words: PositiveInt = 70
