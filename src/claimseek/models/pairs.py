"""Models that read a claim together with a text: NLI models and rerankers."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any, get_args

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.models.fast_tokenizer import FastTokenizer, Window
from claimseek.models.hub import locate
from claimseek.models.remembered import remembered_rows
from claimseek.models.runtime import Runtime
from claimseek.records import Relation
from claimseek.storage.cache import Cache
from claimseek.storage.vectors import Vectors

_LEAST_ROOM_FOR_TEXT = 16
_RERANKER_TOKENS = 512
_UNNAMED_OUTPUTS = {"0": "LABEL_0", "1": "LABEL_1"}


class PairModel:
    """A text that does not fit beside the claim is read in overlapping windows.

    The model is loaded only when the cache lacks an answer.
    """

    def __init__(self, name: str, runtime: Runtime, max_tokens: int, *, claim_first: bool) -> None:
        self._checkpoint = checkpoint = locate(name)
        self.name = checkpoint.name
        self._runtime = runtime
        self._claim_first = claim_first
        self._tokenizer = FastTokenizer(checkpoint)
        self.max_tokens = min(max_tokens, self._tokenizer.window)
        config = json.loads((checkpoint.folder / "config.json").read_bytes())
        names = config.get("id2label", _UNNAMED_OUTPUTS)
        self.outputs: list[str] = [names[str(number)].lower() for number in range(len(names))]

    def fits(self, claim: str) -> bool:
        """Whether the claim leaves room for a text."""
        taken = self._tokenizer.special_tokens(pair=True) + len(self._tokenizer.ids(claim))
        return self.max_tokens - taken >= _LEAST_ROOM_FOR_TEXT

    def logits(self, pairs: Sequence[tuple[str, str]], title: str) -> list[Vectors]:
        """For each claim that `fits` and its text, a row of logits for each window."""
        windows = [
            self._tokenizer.windows(claim, text, self.max_tokens, claim_first=self._claim_first)
            for claim, text in pairs
        ]
        cache = Cache("logits", model=self._checkpoint.revision, precision=self._runtime.precision)
        flat = [window for own in windows for window in own]
        rows = iter(remembered_rows(self._forward, flat, _length, cache, self._runtime, title))
        return [np.stack([next(rows) for _ in own]) for own in windows]

    @cached_property
    def _model(self) -> Any:
        from transformers import AutoModelForSequenceClassification

        return self._runtime.load(AutoModelForSequenceClassification, self._checkpoint)

    def _forward(self, batch: list[Window]) -> Vectors:
        ids, types = zip(*batch, strict=True)
        inputs = self._runtime.padded(ids, self._tokenizer.padding)
        if types[0]:
            inputs["token_type_ids"] = self._runtime.padded(types, 0)["input_ids"]
        logits: Vectors = self._model(**inputs).logits.float().cpu().numpy()
        return logits


def nli_model(name: str, runtime: Runtime, max_tokens: int) -> PairModel:
    """A model that tells whether a text entails a claim, contradicts it, or does neither."""
    model = PairModel(name, runtime, max_tokens, claim_first=False)
    if sorted(model.outputs) != sorted(get_args(Relation)):
        raise ClaimseekError(f"{name} is no NLI model: its labels are {', '.join(model.outputs)}")
    return model


def reranker_model(name: str, runtime: Runtime) -> PairModel:
    """A cross-encoder that scores how well a text answers a claim."""
    model = PairModel(name, runtime, _RERANKER_TOKENS, claim_first=True)
    if len(model.outputs) != 1:
        raise ClaimseekError(f"retrieve.reranker: {name} gives classes, not one score")
    return model


def _length(window: Window) -> int:
    return len(window[0])
