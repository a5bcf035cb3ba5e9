"""Models that read a claim together with a text: NLI models and rerankers."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from hashlib import sha256
from typing import Any, NamedTuple, get_args

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.models.fast_tokenizer import FastTokenizer, Window
from claimseek.models.hub import Checkpoint, locate
from claimseek.models.runtime import Runtime
from claimseek.records import Relation, Span
from claimseek.storage.cache import Cache
from claimseek.storage.vectors import FLOATS, Vectors

_LEAST_ROOM_FOR_TEXT = 16
_RERANKER_TOKENS = 512
_UNNAMED_OUTPUTS = {"0": "LABEL_0", "1": "LABEL_1"}


class Reading(NamedTuple):
    """A model's outputs for a claim, beside each window of a text."""

    logits: Vectors
    states: Vectors
    """Hidden states, by window, token of the claim, and column of the lens."""
    places: list[Span]
    """Where each token stands in the claim."""


class PairModel:
    """A text that does not fit beside the claim is read in overlapping windows.

    The model is loaded only when the cache lacks an answer.
    """

    def __init__(self, name: str, runtime: Runtime, max_tokens: int, *, claim_first: bool) -> None:
        self._checkpoint = checkpoint = locate(name)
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
        return self.max_tokens - taken >= _LEAST_ROOM_FOR_TEXT

    def logits(self, pairs: Sequence[tuple[str, str]], title: str) -> list[Vectors]:
        """For each claim that `fits` and its text, a row of logits for each window."""
        return self._cached(pairs, self._logits, title)

    def read(self, pairs: Sequence[tuple[str, str]], lens: Vectors, title: str) -> list[Reading]:
        """`logits`, and the states of the claim's tokens below the top layer, times a matrix."""
        compute = partial(self._logits_and_states, lens)
        rows = self._cached(pairs, compute, title, lens=sha256(lens.tobytes()).hexdigest())
        readings = []
        for (claim, _), own in zip(pairs, rows, strict=True):
            logits, states = np.hsplit(own, [len(self.outputs)])
            places = self._tokenizer.places(claim)
            shape = len(own), len(places), lens.shape[1]
            readings.append(Reading(logits, states.reshape(shape), places))
        return readings

    def _cached(
        self,
        pairs: Sequence[tuple[str, str]],
        compute: Callable[[list[Window]], Iterable[Vectors]],
        title: str,
        **conditions: str,
    ) -> list[Vectors]:
        windows = [
            self._tokenizer.windows(claim, text, self.max_tokens, claim_first=self._claim_first)
            for claim, text in pairs
        ]
        cache = Cache("logits", **self.conditions, **conditions)
        batches = self._runtime.batches(compute, lambda window: len(window.ids), title)
        rows = iter(cache.get_or_compute([w for own in windows for w in own], batches, FLOATS))
        return [np.stack([next(rows) for _ in own]) for own in windows]

    @cached_property
    def _tokenizer(self) -> FastTokenizer:
        return FastTokenizer(self._checkpoint)

    @cached_property
    def _model(self) -> Any:
        from transformers import AutoModelForSequenceClassification

        return self._runtime.load_scorer(AutoModelForSequenceClassification, self._checkpoint)

    def _logits(self, batch: list[Window]) -> Vectors:
        logits: Vectors = self._forward(batch).logits.float().cpu().numpy()
        return logits

    def _logits_and_states(self, lens: Vectors, batch: list[Window]) -> Iterator[Vectors]:
        output = self._forward(batch, output_hidden_states=True)
        logits, states = (
            t.float().cpu().numpy() for t in (output.logits, output.hidden_states[-2])
        )
        for row, window in enumerate(batch):
            yield np.append(logits[row], states[row, window.claim] @ lens)

    def _forward(self, batch: list[Window], **options: bool) -> Any:
        ids, types, _ = zip(*batch, strict=True)
        inputs = self._runtime.padded(ids, self._tokenizer.padding)
        if types[0]:
            inputs["token_type_ids"] = self._runtime.padded(types, 0)["input_ids"]
        return self._model(**inputs, **options)


def nli_model(name: str, runtime: Runtime, max_tokens: int) -> PairModel:
    """A model that tells whether a text entails a claim, contradicts it, or does neither."""
    nli_outputs(locate(name))
    return PairModel(name, runtime, max_tokens, claim_first=False)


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
    config = json.loads((checkpoint.folder / "config.json").read_bytes())
    names = config.get("id2label", _UNNAMED_OUTPUTS)
    return [names[str(number)].lower() for number in range(len(names))]
