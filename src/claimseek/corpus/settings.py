"""The `index` parameters."""

from typing import Literal

from claimseek.config.settings import Settings


class IndexSettings(Settings):
    """How a chunk gets its vector, and how the pipeline searches a pool."""

    section = "index"

    vectors: Literal["whole", "pooled"] = "whole"
    pool: Literal["exact", "hybrid"] = "exact"
