"""The `runtime` and `embedder` parameters."""

from typing import Literal

from pydantic import PositiveInt

from claimseek.settings import ModelName, Settings

DEFAULT_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Precision = Literal["fp32", "bf16"]


class RuntimeSettings(Settings):
    """Where and how models run."""

    section = "runtime"

    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    precision: Literal["auto", Precision] = "auto"
    batch_tokens: PositiveInt | None = None
    threads: PositiveInt | None = None


class EmbedderSettings(Settings):
    """A sentence encoder. Prefixes that are not given are those that the model's name implies."""

    section = "embedder"

    model: ModelName = DEFAULT_EMBEDDER
    query_prefix: str | None = None
    document_prefix: str | None = None
