"""The `runtime`, `embedder`, `chat` and `translate` parameters."""

from typing import Literal

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from claimseek.config.settings import ModelName, Settings, Share, Snapshot

# The shipped weights were fitted on these very revisions.
DEFAULT_EMBEDDER = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
SMALL_NLI = (
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    "@b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
)
LARGE_NLI = (
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    "@b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
)

Precision = Literal["fp32", "bf16"]
Pooling = Literal["cls", "mean"]


class RuntimeSettings(Settings):
    """Where and how models run."""

    section = "runtime"

    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    precision: Literal["auto", Precision] = "auto"
    batch_tokens: PositiveInt | None = None
    threads: PositiveInt | None = None
    engine: Literal["plain", "ray"] = "plain"
    workers: PositiveInt | None = None


class EmbedderSettings(Settings):
    """A sentence encoder. Prefixes that are not given are those that the model's name implies."""

    section = "embedder"

    model: ModelName = DEFAULT_EMBEDDER
    query_model: ModelName | None = None
    pooling: Pooling | None = None
    query_prefix: str | None = None
    document_prefix: str | None = None


class ChatSettings(Settings):
    """An OpenAI-compatible endpoint. Its key comes from the environment, never from here."""

    section = "chat"

    base_url: str | None = None
    key_variable: str | None = None
    snapshot: Snapshot = "first"
    temperature: NonNegativeFloat | None = 0
    logprobs: bool = True
    limit_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    reasoning_tokens: NonNegativeInt = 0
    token_cap: PositiveInt | None = 2_000_000
    concurrency: PositiveInt = 4
    timeout_seconds: PositiveFloat = 120
    retries: NonNegativeInt = 3


class TranslateSettings(Settings):
    """Translation of claims and pages into English. Without a model it is off."""

    section = "translate"

    method: Literal["seq2seq", "chat"] = "seq2seq"
    model: ModelName | None = None
    prefix: str | None = None
    max_failure_share: Share = 0.05
