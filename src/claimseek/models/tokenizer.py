"""A model's tokenizer as transformers builds it, with its chat template and its decoder."""

from collections.abc import Sequence
from typing import Any

from claimseek.models.hub import Checkpoint


class Tokenizer:
    """Treats all text as text: a special token that a page spells out is not one."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        from transformers import AutoTokenizer

        with checkpoint.loading("a tokenizer"):
            self.backend: Any = AutoTokenizer.from_pretrained(
                checkpoint.folder, trust_remote_code=False
            )

    def __call__(self, *texts: str | list[str], **options: Any) -> Any:
        """Call the transformers tokenizer."""
        return self.backend(*texts, split_special_tokens=True, verbose=False, **options)

    @property
    def padding(self) -> int:
        """A token to pad with. It is masked, so a model that names none can take any."""
        return int(self.backend.pad_token_id or 0)

    def window(self, config: Any) -> int:
        """The most tokens that a model with this configuration reads."""
        limit = self.backend.model_max_length
        return int(min(limit, getattr(config, "max_position_embeddings", limit)))

    def ids(self, text: str) -> list[int]:
        """The tokens of a text, without the special ones that a model adds around it."""
        return list(self(text, add_special_tokens=False)["input_ids"])

    def count(self, text: str) -> int:
        """How many tokens the model sees, special ones included."""
        return len(self(text)["input_ids"])

    def counts(self, texts: Sequence[str]) -> list[int]:
        """`count` for many texts."""
        return [len(ids) for ids in self(list(texts))["input_ids"]] if texts else []
