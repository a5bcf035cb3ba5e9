"""Models that read a claim together with a text: NLI models and rerankers."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, get_args

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoConfig, AutoModelForSequenceClassification

from claimseek.errors import ClaimseekError
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Relation
from claimseek.storage.cache import Cache

Window = tuple[tuple[int, ...], tuple[int, ...]]
"""Token ids, and token type ids if the model takes them."""

_LEAST_ROOM_FOR_TEXT = 16


class PairModel:
    """A text that does not fit beside the claim is read in overlapping windows.

    The model is loaded only when the cache lacks an answer.
    """

    def __init__(self, name: str, runtime: Runtime, max_tokens: int, *, claim_first: bool) -> None:
        self._checkpoint = checkpoint = locate(name)
        self.name = checkpoint.name
        self._runtime = runtime
        self._claim_first = claim_first
        self._tokenizer = Tokenizer(checkpoint)
        with checkpoint.loading("a classifier"):
            config = AutoConfig.from_pretrained(checkpoint.folder)
        self.max_tokens = min(max_tokens, self._tokenizer.window(config))
        names = config.id2label
        self.outputs: list[str] = [names[number].lower() for number in range(len(names))]

    def fits(self, claim: str) -> bool:
        """Whether the claim leaves room for a text."""
        return self._room(claim) >= _LEAST_ROOM_FOR_TEXT

    def logits(self, pairs: Sequence[tuple[str, str]], title: str) -> list[NDArray[np.float32]]:
        """For each claim that `fits` and its text, a row of logits for each window."""
        windows = [self._windows(claim, text) for claim, text in pairs]
        cache = Cache("logits", model=self._checkpoint.revision, precision=self._runtime.precision)
        stored = {window: cache.get(repr(window)) for own in windows for window in own}
        rows = {window: np.frombuffer(row, "<f4") for window, row in stored.items() if row}
        if missing := [window for window in stored if window not in rows]:
            forward = partial(self._forward, self._model)
            computed = self._runtime.map(forward, missing, lambda window: len(window[0]), title)
            rows |= zip(missing, computed, strict=True)
            cache.put({repr(window): rows[window].astype("<f4").tobytes() for window in missing})
        return [np.stack([rows[window] for window in own]) for own in windows]

    @cached_property
    def _model(self) -> Any:
        return self._runtime.load(AutoModelForSequenceClassification, self._checkpoint)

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

    def _forward(self, model: Any, batch: list[Window]) -> NDArray[np.float32]:
        ids, types = zip(*batch, strict=True)
        inputs = self._runtime.padded(ids, self._tokenizer.padding)
        if types[0]:
            inputs["token_type_ids"] = self._runtime.padded(types, 0)["input_ids"]
        logits: torch.Tensor = model(**inputs).logits
        return logits.float().cpu().numpy()


def nli_model(name: str, runtime: Runtime, max_tokens: int) -> PairModel:
    """A model that tells whether a text entails a claim, contradicts it, or does neither."""
    model = PairModel(name, runtime, max_tokens, claim_first=False)
    if sorted(model.outputs) != sorted(get_args(Relation)):
        raise ClaimseekError(f"{name} is no NLI model: its labels are {', '.join(model.outputs)}")
    return model
