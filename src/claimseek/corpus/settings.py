"""The `index` parameters."""

from typing import Literal

from claimseek.config.settings import Settings


class IndexSettings(Settings):
    """How a chunk gets its vector."""

    section = "index"

    vectors: Literal["whole", "pooled"] = "whole"
