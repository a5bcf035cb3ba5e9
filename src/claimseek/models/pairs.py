"""Models that read a claim together with a text: NLI models and rerankers."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModelForSequenceClassification

from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.tokenizer import Tokenizer

Window = tuple[tuple[int, ...], tuple[int, ...]]
"""Token ids, and token type ids if the model takes them."""

_LEAST_ROOM_FOR_TEXT = 16


class PairModel:
    """A text that does not fit beside the claim is read in overlapping windows."""

    def __init__(self, name: str, runtime: Runtime, max_tokens: int, *, claim_first: bool) -> None:
        checkpoint = locate(name)
        self._runtime = runtime
        self._claim_first = claim_first
        self._tokenizer = Tokenizer(checkpoint)
        self._model = runtime.load(AutoModelForSequenceClassification, checkpoint)
        self.max_tokens = min(max_tokens, self._tokenizer.window(self._model.config))
        names = self._model.config.id2label
        self.outputs: list[str] = [names[number].lower() for number in range(len(names))]

    def fits(self, claim: str) -> bool:
        """Whether the claim leaves room for a text."""
        return self._room(claim) >= _LEAST_ROOM_FOR_TEXT

    def logits(self, pairs: Sequence[tuple[str, str]], title: str) -> list[NDArray[np.float32]]:
        """For each claim that `fits` and its text, a row of logits for each window."""
        windows = [self._windows(claim, text) for claim, text in pairs]
        flat = [window for own in windows for window in own]
        rows = iter(self._runtime.map(self._forward, flat, lambda window: len(window[0]), title))
        return [np.stack([next(rows) for _ in own]) for own in windows]

    def _room(self, claim: str) -> int:
        special: int = self._tokenizer.backend.num_special_tokens_to_add(pair=True)
        return self.max_tokens - special - len(self._tokenizer.ids(claim))

    def _windows(self, claim: str, text: str) -> list[Window]:
        encoded = self._tokenizer(
            *(([claim], [text]) if self._claim_first else ([text], [claim])),
            truncation="only_second" if self._claim_first else "only_first",
            max_length=self.max_tokens,
            stride=self._room(claim) // 4,
            return_overflowing_tokens=True,
        )
        ids = encoded["input_ids"]
        types = encoded.get("token_type_ids", [()] * len(ids))
        return list(zip(map(tuple, ids), map(tuple, types), strict=True))

    def _forward(self, batch: list[Window]) -> NDArray[np.float32]:
        ids, types = zip(*batch, strict=True)
        inputs = self._runtime.padded(ids, self._tokenizer.padding)
        if types[0]:
            inputs["token_type_ids"] = self._runtime.padded(types, 0)["input_ids"]
        logits: torch.Tensor = self._model(**inputs).logits
        return logits.float().cpu().numpy()
