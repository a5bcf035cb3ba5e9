"""A model's tokenizer as transformers builds it, with its chat template and its decoder."""

import json
import warnings
from collections.abc import Sequence
from typing import Any

from tokenizers.models import Unigram

from claimseek.errors import ClaimseekError
from claimseek.models.hub import Checkpoint

_NEVER = -10_000.0


def disarm_special_tokens(backend: Any) -> None:
    """Stop a Unigram model from finding special tokens, its likeliest pieces, in plain text."""
    core = getattr(backend, "backend_tokenizer", None)
    if core is None or not isinstance(core.model, Unigram):
        return
    special = {token.content for token in core.get_added_tokens_decoder().values() if token.special}
    model = json.loads(core.to_str())["model"]
    pieces = [(piece, _NEVER if piece in special else score) for piece, score in model["vocab"]]
    core.model = Unigram(pieces, model["unk_id"], model["byte_fallback"])


class Tokenizer:
    """Wraps transformers' tokenizer. A special token that a page spells out stays plain text."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        from transformers import AutoTokenizer

        with checkpoint.loading("a tokenizer"), warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*sacremoses")  # Marian's asks, but never uses it.
            self.backend: Any = AutoTokenizer.from_pretrained(
                checkpoint.folder, trust_remote_code=False
            )
        # Without its files, transformers builds one to which every word is unknown.
        if self.backend.vocab_size <= len(self.backend.all_special_tokens) + 2:
            raise ClaimseekError(f"{checkpoint.name} is incomplete: it has no tokenizer's files")
        disarm_special_tokens(self.backend)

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

    def counts(self, texts: Sequence[str]) -> list[int]:
        """How many tokens the model sees of each text, special ones included."""
        return [len(ids) for ids in self(list(texts))["input_ids"]] if texts else []
