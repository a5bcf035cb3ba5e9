"""A linear model over a frozen encoder's view of the claim. It is a few kilobytes."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, Scores, labelled_inputs
from claimseek.classifiers.linear import Weights, fit_linear, linear_scores
from claimseek.classifiers.training.run import Training
from claimseek.errors import ClaimseekError
from claimseek.models.fast_tokenizer import FastTokenizer
from claimseek.models.runtime import Runtime
from claimseek.records import TRAIN, Failure
from claimseek.storage.cache import Cache
from claimseek.storage.vectors import FLOATS, Vectors, unit_length

_WEIGHTS = "probe.safetensors"
# A sentence encoder's last layers keep the topic and drop the manner, which is what tells here.
_SHARE_OF_LAYERS = 2 / 3


class ProbeClassifier:
    """Reads the claim alone."""

    def __init__(self, card: Card, runtime: Runtime, weights: Weights) -> None:
        self.kind = "probe"
        self.precision: str | None = runtime.precision
        self.labels = card.labels
        self.weights = weights
        self._base = card.base()
        self._runtime = runtime
        self._tokenizer = FastTokenizer(self._base)
        self._max_tokens = min(card.max_tokens, self._tokenizer.window)

    def features(self, texts: list[str]) -> Vectors:
        """The mean state of each text's tokens, at unit length."""
        inputs = self._tokenizer.inputs(texts, self._max_tokens)
        cache = Cache(
            "states", model=self._base.revision, precision=self.precision, depth=_SHARE_OF_LAYERS
        )
        batches = self._runtime.batches(self._pooled, len, "Detecting")
        return np.stack(cache.get_or_compute(inputs, batches, FLOATS))

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """Apply the linear model."""
        if not (texts := [example.claim.text for example in examples]):
            return []
        rows = linear_scores(self.features(texts), self.weights)
        trimmed = (max(0, count - self._max_tokens) for count in self._tokenizer.counts(texts))
        return list(map(Scores, rows, trimmed))

    @cached_property
    def _encoder(self) -> Any:
        from transformers import AutoConfig, AutoModel

        config = AutoConfig.from_pretrained(self._base.folder, trust_remote_code=False)
        config.num_hidden_layers = round(config.num_hidden_layers * _SHARE_OF_LAYERS)
        return self._runtime.load(AutoModel, self._base, new_head=True, config=config)

    def _pooled(self, batch: list[tuple[int, ...]]) -> Vectors:
        inputs = self._runtime.padded(batch, self._tokenizer.padding)
        states = self._encoder(**inputs).last_hidden_state.float()
        return unit_length((states * inputs["attention_mask"][..., None]).sum(1).cpu().numpy())


def load(folder: Path, card: Card, runtime: Runtime) -> ProbeClassifier:
    """The model that `train` stored."""
    return ProbeClassifier(card, runtime, load_file(folder / _WEIGHTS))


def train(folder: Path, training: Training) -> ProbeClassifier:
    """Fit a logistic regression."""
    labelled = labelled_inputs(training.examples, TRAIN, lambda example: example.claim.text)
    texts, gold = [text for text, _ in labelled], [label for _, label in labelled]
    if len(set(gold)) < 2:
        raise ClaimseekError("the probe needs training claims of two classes")
    model = ProbeClassifier(training.card, training.runtime, {})
    balanced = training.settings.balance_classes
    model.weights = fit_linear(model.features(texts), gold, model.labels, balanced=balanced)
    folder.mkdir(parents=True, exist_ok=True)
    save_file(model.weights, folder / _WEIGHTS)
    return model
