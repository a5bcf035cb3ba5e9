"""Which sentences can be checked, by the detector that ships or by one that the user names."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimseek.classifiers.examples import Example, sound_scores
from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.named import named_card
from claimseek.classifiers.settings import DetectSettings
from claimseek.config.settings import WEIGHTS
from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.models.runtime import Runtime
from claimseek.records import Claim, Failure

DEFAULT_DETECTOR = WEIGHTS / "detector"

log = logging.getLogger(__name__)


class Detection(NamedTuple):
    """A decision, and the probability of `checkable` behind it."""

    checkable: bool
    probability: float


class Detector:
    """Keeps its model between calls."""

    def __init__(self, name: str | None, settings: DetectSettings, runtime: Runtime) -> None:
        name = name or str(DEFAULT_DETECTOR)
        card = named_card(name, CHECKABILITY, "checkability_alone.txt")
        if not card.labels.positive:
            raise ClaimseekError(f"{name} is no detector: it gives {', '.join(card.labels.names)}")
        if settings.threshold == "dev" or settings.splits:
            raise ClaimseekError("a document has no splits: set only detect.threshold, to a number")
        if card.reads_texts:
            log.warning("%s was trained with context, and gets each sentence alone here.", name)
        self._threshold = card.threshold if settings.threshold is None else settings.threshold
        self._positive = card.labels.names.index(card.labels.positive)
        self._classifier = classifier_from(card, Path(name), runtime)

    def detect(self, claims: Sequence[Claim]) -> list[Detection | Failure]:
        """A sentence too long for the model may hold a claim in its unread part, so it passes."""
        found: list[Detection | Failure] = []
        for outcome in sound_scores(self._classifier, [Example(claim, ()) for claim in claims]):
            if isinstance(outcome, Failure):
                found.append(outcome)
                continue
            probability = float(outcome.probabilities[self._positive])
            passes = probability >= self._threshold or outcome.trimmed_tokens > 0
            found.append(Detection(passes, round(probability, 4)))
        return found
