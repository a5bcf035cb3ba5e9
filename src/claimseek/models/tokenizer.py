"""A model's tokenizer, for counting and cutting text without loading the model."""

from collections.abc import Sequence
from typing import Any

from transformers import AutoTokenizer

from claimseek.models.hub import Checkpoint
from claimseek.records import Span
from claimseek.text.sentences import cut_before
from claimseek.text.spans import stripped

_CHARACTERS_PER_TOKEN_AT_MOST = 32


class Tokenizer:
    """Treats all text as text: a special token that a page spells out is not one."""

    def __init__(self, checkpoint: Checkpoint) -> None:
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

    def pieces(self, text: str, span: Span, max_tokens: int) -> list[Span]:
        """Cut a span into the fewest pieces of at most `max_tokens`, at spaces where it can."""
        pieces = []
        rest = stripped(text, span)
        while rest.start < rest.end:
            reach = min(rest.end, rest.start + max_tokens * _CHARACTERS_PER_TOKEN_AT_MOST)
            piece = Span(rest.start, reach)
            if reach < rest.end:
                piece = stripped(text, Span(rest.start, cut_before(text, *piece)))
            # A cut can change how the text before it is tokenised, so each is counted again.
            while (excess := self.count(piece.of(text)) - max_tokens) > 0:
                if piece.end - piece.start == 1:
                    break
                piece = self._shortened(text, piece, excess)
            pieces.append(piece)
            rest = stripped(text, Span(piece.end, rest.end))
        return pieces

    def _shortened(self, text: str, piece: Span, tokens: int) -> Span:
        encoded = self(piece.of(text), add_special_tokens=False, return_offsets_mapping=True)
        offsets = encoded["offset_mapping"]
        length = offsets[-tokens][0] if tokens < len(offsets) else 1
        limit = min(piece.start + max(length, 1), piece.end - 1)
        return stripped(text, Span(piece.start, cut_before(text, piece.start, limit)))
