"""Models that read a claim together with a text: NLI models and rerankers."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, get_args

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.models.fast_tokenizer import FastTokenizer, Window
from claimseek.models.hub import Checkpoint, locate
from claimseek.models.runtime import Runtime
from claimseek.records import Relation
from claimseek.storage.cache import Cache
from claimseek.storage.vectors import FLOATS, Vectors

_LEAST_ROOM_FOR_TEXT = 16
_RERANKER_TOKENS = 512
_UNNAMED_OUTPUTS = {"0": "LABEL_0", "1": "LABEL_1"}


class PairModel:
    """A text that does not fit beside the claim is read in overlapping windows.

    The model is loaded only when the cache lacks an answer.
    """

    def __init__(self, name: str, runtime: Runtime, max_tokens: int, *, claim_first: bool) -> None:
        self.checkpoint = checkpoint = locate(name)
        self.name, self.revision = checkpoint.name, checkpoint.revision
        self._runtime = runtime
        self._claim_first = claim_first
        self._wanted_tokens = max_tokens
        self.outputs = _outputs(checkpoint)

    @property
    def max_tokens(self) -> int:
        """The size of a window: as wanted, if the model can read so many."""
        return min(self._wanted_tokens, self._tokenizer.window)

    @property
    def conditions(self) -> dict[str, str]:
        """All that decides an answer besides the tokens, for a cache's key."""
        return {"model": self.revision, "precision": self._runtime.precision}

    def fits(self, claim: str) -> bool:
        """Whether the claim leaves room for a text."""
        taken = self._tokenizer.special_tokens(pair=True) + len(self._tokenizer.ids(claim))
        return self.max_tokens - taken >= self._least_room_for_text

    def windows(self, claim: str, text: str) -> list[Window]:
        """A claim that `fits`, beside each stretch of the text."""
        return self._tokenizer.windows(claim, text, self.max_tokens, claim_first=self._claim_first)

    def logits(self, pairs: Sequence[tuple[str, str]], title: str) -> list[Vectors]:
        """For each claim that `fits` and its text, a row of logits for each window."""
        windows = [self.windows(claim, text) for claim, text in pairs]
        cache = Cache("logits", **self.conditions)
        batches = self._runtime.batches(self._logits, lambda window: len(window.ids), title)
        rows = iter(cache.get_or_compute([w for own in windows for w in own], batches, FLOATS))
        return [np.stack([next(rows) for _ in own]) for own in windows]

    @property
    def _least_room_for_text(self) -> int:
        return _LEAST_ROOM_FOR_TEXT

    @cached_property
    def _tokenizer(self) -> FastTokenizer:
        return FastTokenizer(self.checkpoint)

    @cached_property
    def _model(self) -> Any:
        from transformers import AutoModelForSequenceClassification

        return self._runtime.load_scorer(AutoModelForSequenceClassification, self.checkpoint)

    def _logits(self, batch: list[Window]) -> Vectors:
        logits: Vectors = self._forward(batch).logits.float().cpu().numpy()
        return logits

    def _forward(self, batch: list[Window], **options: bool) -> Any:
        ids, types = [each.ids for each in batch], [each.types for each in batch]
        inputs = self._runtime.padded(ids, self._tokenizer.padding)
        if types[0]:
            inputs["token_type_ids"] = self._runtime.padded(types, 0)["input_ids"]
        return self._model(**inputs, **options)


def nli_model(name: str, runtime: Runtime, max_tokens: int) -> PairModel:
    """A model that tells whether a text entails a claim, contradicts it, or does neither."""
    model = PairModel(name, runtime, max_tokens, claim_first=False)
    nli_outputs(model.checkpoint)
    return model


def nli_outputs(checkpoint: Checkpoint) -> list[str]:
    """The three relations, in the order of the model's logits."""
    if sorted(outputs := _outputs(checkpoint)) != sorted(get_args(Relation)):
        raise ClaimseekError(
            f"{checkpoint.name} is no NLI model: its labels are {', '.join(outputs)}"
        )
    return outputs


def reranker_model(name: str, runtime: Runtime) -> PairModel:
    """A cross-encoder that scores how well a text answers a claim."""
    model = PairModel(name, runtime, _RERANKER_TOKENS, claim_first=True)
    if len(model.outputs) != 1:
        raise ClaimseekError(f"retrieve.reranker: {name} gives classes, not one score")
    return model


def _outputs(checkpoint: Checkpoint) -> list[str]:
    names = checkpoint.config.get("id2label", _UNNAMED_OUTPUTS)
    return [names[str(number)].lower() for number in range(len(names))]
