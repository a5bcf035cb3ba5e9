"""Which sentences can be checked, by the detector that ships or by one that the user names."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimseek.claims.default_detector import DefaultDetector, as_read
from claimseek.classifiers.examples import Example, sound_scores
from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.named import named_card
from claimseek.classifiers.settings import DetectSettings
from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings
from claimseek.records import Claim, Failure

log = logging.getLogger(__name__)


class Detection(NamedTuple):
    """A decision, and the probability of `checkable` behind it."""

    checkable: bool
    probability: float


class _Reading(NamedTuple):
    probability: float
    threshold: float
    is_too_long: bool


class Detector:
    """Keeps its model between calls. `embedder` is the default one, if the caller has it."""

    def __init__(
        self,
        name: str | None,
        settings: DetectSettings,
        runtime: Runtime,
        embedder: Embedder | None = None,
    ) -> None:
        if settings.threshold == "dev" or settings.splits:
            raise ClaimseekError("a document has no splits: set only detect.threshold, to a number")
        self._model = _Named(name, runtime) if name else _Shipped(runtime, embedder)
        self._threshold = settings.threshold

    def detect(self, claims: Sequence[Claim]) -> list[Detection | Failure]:
        """A sentence too long for the model may hold a claim that it misses, so it passes."""
        found: list[Detection | Failure] = []
        for reading in self._model.read(claims):
            if isinstance(reading, Failure):
                found.append(reading)
                continue
            threshold = reading.threshold if self._threshold is None else self._threshold
            passes = reading.probability >= threshold or reading.is_too_long
            found.append(Detection(passes, round(reading.probability, 4)))
        return found


class _Shipped:
    def __init__(self, runtime: Runtime, loaded: Embedder | None) -> None:
        self._model = DefaultDetector.read()
        self._embedder = loaded or Embedder(EmbedderSettings(), runtime)

    def read(self, claims: Sequence[Claim]) -> Sequence[_Reading | Failure]:
        texts = [claim.text for claim in claims]
        probabilities = self._model.probabilities(texts, self._embedder)
        counts = self._embedder.tokenizer.counts(list(map(as_read, texts)))
        too_long = (count > self._model.card.max_tokens for count in counts)
        return list(map(_Reading, probabilities, map(self._model.threshold, texts), too_long))


class _Named:
    def __init__(self, name: str, runtime: Runtime) -> None:
        card = named_card(name, CHECKABILITY, "checkability_alone.txt")
        if not card.labels.positive:
            raise ClaimseekError(f"{name} is no detector: it gives {', '.join(card.labels.names)}")
        if card.reads_texts:
            log.warning("%s was trained with context, and gets each sentence alone here.", name)
        self._threshold = card.threshold
        self._positive = card.labels.names.index(card.labels.positive)
        self._classifier = classifier_from(card, Path(name), runtime)

    def read(self, claims: Sequence[Claim]) -> Sequence[_Reading | Failure]:
        return [
            each
            if isinstance(each, Failure)
            else _Reading(
                float(each.probabilities[self._positive]), self._threshold, each.trimmed_tokens > 0
            )
            for each in sound_scores(self._classifier, [Example(claim, ()) for claim in claims])
        ]
