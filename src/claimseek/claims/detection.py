"""Which sentences can be checked, by the detector that ships or by one that the user names."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from claimseek.claims.default_detector import DefaultDetector, as_read
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, Scores, join_texts, sound_scores
from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.named import named_card
from claimseek.classifiers.settings import DetectSettings
from claimseek.config.overrides import Overrides
from claimseek.context.background import Background
from claimseek.context.recipe import Recipe, changes_a_step, changes_in
from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings
from claimseek.records import Claim, Failure
from claimseek.web.settings import CrawlSettings

if TYPE_CHECKING:
    from claimseek.context.gatherer import ContextGatherer

log = logging.getLogger(__name__)


class Linked(TypedDict):
    """A name in a sentence, and the article that it was given."""

    entity: str
    title: str
    url: str | None


class Detection(NamedTuple):
    """A decision, the probability of `checkable` behind it, and what else the detector read."""

    checkable: bool
    probability: float
    context: str = ""
    articles: tuple[Linked, ...] = ()


class _Reading(NamedTuple):
    probability: float
    threshold: float
    is_too_long: bool
    context: str = ""
    articles: tuple[Linked, ...] = ()


class Detector:
    """Keeps its model between calls. `embedder` is the default one, if the caller has it.

    `parameters` are the command's, of which those that the user set change how context is made.
    """

    def __init__(
        self,
        name: str | None,
        settings: DetectSettings,
        runtime: Runtime,
        embedder: Embedder | None = None,
        parameters: Overrides | None = None,
    ) -> None:
        if settings.threshold == "dev" or settings.splits:
            raise ClaimseekError("a document has no splits: set only detect.threshold, to a number")
        gatherer = _gatherer(name, runtime, parameters)
        self._model = _Named(name, runtime, gatherer) if name else _Shipped(runtime, embedder)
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
            probability = round(reading.probability, 4)
            found.append(Detection(passes, probability, reading.context, reading.articles))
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
    def __init__(self, name: str, runtime: Runtime, gatherer: "ContextGatherer | None") -> None:
        card = _card(name)
        self._threshold = card.threshold
        self._positive = card.labels.names.index(str(card.labels.positive))
        self._classifier = classifier_from(card, Path(name), runtime)
        self._gatherer = gatherer

    def read(self, claims: Sequence[Claim]) -> Sequence[_Reading | Failure]:
        if not self._gatherer:
            alone = [Example(claim, ()) for claim in claims]
            return list(map(self._reading, alone, sound_scores(self._classifier, alone)))
        backgrounds, summaries = self._gatherer.gather(claims)
        examples = join_texts(claims, {each.claim_id: [each.text] for each in summaries})
        scores = sound_scores(self._classifier, examples)
        return list(map(self._reading, examples, scores, map(_linked, backgrounds)))

    def _reading(
        self, example: Example, scores: Scores | Failure, articles: tuple[Linked, ...] = ()
    ) -> _Reading | Failure:
        if isinstance(scores, Failure):
            return scores
        # A trimmed context hides no claim, so what counts is whether the sentence fits alone.
        is_too_long = scores.trimmed_tokens > 0 and (not example.texts or self._overflows(example))
        probability = float(scores.probabilities[self._positive])
        return _Reading(probability, self._threshold, is_too_long, example.text, articles)

    def _overflows(self, example: Example) -> bool:
        (alone,) = sound_scores(self._classifier, [Example(example.claim, ())])
        return isinstance(alone, Failure) or alone.trimmed_tokens > 0


def _card(name: str) -> Card:
    card = named_card(name, CHECKABILITY, "checkability_alone.txt")
    if not card.labels.positive:
        raise ClaimseekError(f"{name} is no detector: it gives {', '.join(card.labels.names)}")
    return card


def _gatherer(
    name: str | None, runtime: Runtime, parameters: Overrides | None
) -> "ContextGatherer | None":
    changes = changes_in(parameters) if parameters else {}
    if not (name and _card(name).reads_texts):
        if changes_a_step(changes):
            raise ClaimseekError(
                f"{name or 'the default detector'} reads no context, so entities.*, lookup.* and "
                "summary.* would change nothing: give --detector one that was trained with it"
            )
        return None
    if not (recipe := Recipe.read(Path(name), changes)):
        log.warning(
            "%s was trained with context, but does not say how that was made, and gets each "
            "sentence alone. Set lookup.* and summary.* as in training, or train it again.",
            name,
        )
        return None
    from claimseek.context.gatherer import ContextGatherer

    crawl = parameters[CrawlSettings] if parameters else CrawlSettings()
    return ContextGatherer(recipe, runtime, crawl.max_age_hours)


def _linked(background: Background) -> tuple[Linked, ...]:
    return tuple(
        Linked(entity=link.entity.text, title=link.article.title, url=link.article.url)
        for link in background.links
        if link.article and link.kept
    )
