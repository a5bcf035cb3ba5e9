"""An NLI model's answer for a pair, with the inner states that led to it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from claimseek.models.batching import batch_outputs
from claimseek.models.fast_tokenizer import Window
from claimseek.models.int8_deberta import Int8Deberta, converts_to_int8
from claimseek.models.pairs import PairModel, nli_outputs
from claimseek.models.runtime import Runtime
from claimseek.storage.vectors import Vectors

# What is learned from lower layers does not carry over to new kinds of text.
_SIXTHS_OF_THE_DEPTH = (5, 6)


class States(NamedTuple):
    """A window's logits, and for each of its tokens the states of some layers side by side."""

    logits: Vectors
    tokens: Vectors


class StateModel(PairModel):
    """On a processor, DeBERTa-v3 runs in int8 unless a precision is asked for."""

    def __init__(self, name: str, runtime: Runtime, max_tokens: int) -> None:
        super().__init__(name, runtime, max_tokens, claim_first=False)
        nli_outputs(self.checkpoint)
        self._is_int8 = runtime.prefers_int8 and converts_to_int8(self.checkpoint)

    @property
    def conditions(self) -> dict[str, str]:
        """All that decides an answer besides the tokens, for a cache's key."""
        precision = "int8" if self._is_int8 else self._runtime.precision
        return {"model": self.revision, "precision": precision}

    def states(self, windows: Sequence[Window], title: str) -> Iterator[dict[Window, States]]:
        """A batch at a time, since states are large."""
        if self._is_int8:
            return batch_outputs(self._in_int8, windows, _length, 1, title)
        return self._runtime.batches(self._in_torch, _length, title)(windows)

    @property
    def _least_room_for_text(self) -> int:
        """In narrower windows, no stretch of the evidence would make sense."""
        return self.max_tokens // 4

    @cached_property
    def _layers(self) -> list[int]:
        depth = self.checkpoint.config["num_hidden_layers"]
        return [depth * sixths // 6 for sixths in _SIXTHS_OF_THE_DEPTH]

    @cached_property
    def _int8(self) -> Int8Deberta:
        return Int8Deberta(self.checkpoint, self._runtime.threads)

    def _in_int8(self, batch: list[Window]) -> Iterator[States]:
        for window in batch:
            logits, layers = self._int8.run(window.ids, self._layers)
            yield States(logits, np.hstack(layers))

    def _in_torch(self, batch: list[Window]) -> Iterator[States]:
        output = self._forward(batch, output_hidden_states=True)
        logits, *layers = (
            tensor.float().cpu().numpy()
            for tensor in (output.logits, *(output.hidden_states[n] for n in self._layers))
        )
        for row, window in enumerate(batch):
            yield States(logits[row], np.hstack([each[row, : len(window.ids)] for each in layers]))


def _length(window: Window) -> int:
    return len(window.ids)
