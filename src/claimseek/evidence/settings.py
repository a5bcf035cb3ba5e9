"""The `shortlist`, `seek`, `retrieve`, `guard` and `select` parameters."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from claimseek.config.settings import ModelName, Settings

Chunker = Literal["seek", "semantic", "packing"]
"""The modules of `claimseek.evidence.chunkers`."""

_COVER_WORDS = 200


class ShortlistSettings(Settings):
    """How many times the evidence's words a command embeds for a claim, or None for all text."""

    section = "shortlist"

    factor: Annotated[float, Field(ge=1)] | None = 3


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


class RetrieveSettings(Settings):
    """Which chunks are candidates for a claim."""

    section = "retrieve"

    scope: Literal["own_pages", "pool"] = "own_pages"
    candidates: PositiveInt = 20
    reranker: ModelName | None = None


class GuardSettings(Settings):
    """Which pages are kept from a claim, lest they give its verdict away."""

    section = "guard"

    fact_checks: bool = False
    more_sites: list[str] = []
    later_pages: bool = False


class SelectSettings(Settings):
    """Which parts of the candidates become evidence."""

    section = "select"

    method: Literal["top_k", "cover"] = "top_k"
    top_k: PositiveInt = 5
    words: PositiveInt | None = None

    @property
    def word_budget(self) -> int | None:
        """The most words of evidence. `top_k` needs no limit, and `cover` does."""
        return self.words or (_COVER_WORDS if self.method == "cover" else None)
