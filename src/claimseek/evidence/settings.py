"""The `seek`, `index`, `retrieve` and `select` parameters."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from claimseek.settings import Settings

Chunker = Literal["seek", "semantic", "packing"]
"""The modules of `claimseek.evidence.chunkers`."""


class SeekSettings(Settings):
    """Where pages are cut into chunks."""

    section = "seek"

    chunker: Chunker = "seek"
    window: PositiveInt = 3
    smoothing: PositiveInt = 3
    percentile: Annotated[float, Field(ge=0, le=100)] = 95
    max_tokens: Annotated[int, Field(ge=16)] = 160
    overlap: NonNegativeInt = 1

    @field_validator("smoothing")
    @classmethod
    def _is_centred(cls, width: int) -> int:
        if width % 2 == 0:
            raise ValueError("should be odd, to be centred on a boundary")
        return width


class IndexSettings(Settings):
    """How a chunk gets its vector."""

    section = "index"

    vectors: Literal["whole", "pooled"] = "whole"


class RetrieveSettings(Settings):
    """Which chunks are candidates for a claim."""

    section = "retrieve"

    scope: Literal["own_pages", "pool"] = "own_pages"
    candidates: PositiveInt = 20


class SelectSettings(Settings):
    """Which parts of the candidates become evidence."""

    section = "select"

    top_k: PositiveInt = 5
    words: PositiveInt | None = None
