"""An NLI model, its head and its calibration: from a pair to a reading."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from claimseek.config.settings import WEIGHTS
from claimseek.models.pair_states import StateModel
from claimseek.models.settings import LARGE_NLI, SMALL_NLI
from claimseek.records import Record, Span
from claimseek.results import Verdict
from claimseek.storage.cache import Cache, as_json, digest
from claimseek.storage.jsonl import read_record
from claimseek.storage.vectors import Vectors
from claimseek.verdicts.calibration import Calibration, Chances
from claimseek.verdicts.correction import corrected, signals
from claimseek.verdicts.features import Features, Pair, features_of
from claimseek.verdicts.head import Head

FITTED_MODELS = {"large": LARGE_NLI, "small": SMALL_NLI}
"""The models that have a head in the package."""

FeatureSource = Callable[[Sequence[Pair], StateModel, str], Iterator[dict[Pair, list[Features]]]]

_TITLE = "Weighing evidence"


class Reading(NamedTuple):
    """What some lines say of a statement."""

    verdict: Verdict
    confidence: float | None
    """The calibrated chance that the verdict is right."""
    chances: Chances
    tokens: Sequence[tuple[Span, Chances]]
    """How each of the statement's tokens fared. Only a head knows."""
    lines: Mapping[int, float]
    """By row, how surely a line settles it. Only a head knows."""

    @property
    def least_support(self) -> float:
        """The worst token's chance. Neither the model's own answer nor a correction moves it."""
        return min((each.supported for _, each in self.tokens), default=self.chances.supported)

    def of(self, part: Span) -> Chances:
        """How a word or a value fared."""
        own = [chances for place, chances in self.tokens if place.overlaps(part)]
        return Chances(*np.mean(own, axis=0).tolist()) if own else self.chances


class _Uncalibrated(Record):
    """A reading as it is cached, so that a new calibration needs no model."""

    chances: Chances
    tokens: tuple[tuple[Span, Chances], ...] = ()
    lines: dict[int, float] = {}


class Weights(NamedTuple):
    """What was learned for a model. Without a head, the model is taken at its word."""

    head: Head | None
    calibration: Calibration
    correction: Vectors | None = None

    @classmethod
    def shipped(cls, revision: str) -> "Weights":
        """Those in the package, if they were fitted on this revision."""
        for size, name in FITTED_MODELS.items():
            if name.endswith(f"@{revision}"):
                calibration = read_record(calibration_file(size), Calibration)
                return cls(Head.load(head_file(size)), calibration)
        return cls(None, Calibration())


class Reader:
    """The arguments after the model are its `Weights`."""

    def __init__(
        self,
        model: StateModel,
        head: Head | None,
        calibration: Calibration,
        correction: Vectors | None = None,
        features: FeatureSource = features_of,
    ) -> None:
        self.model, self.head, self._calibration = model, head, calibration
        self._correction, self._features = correction, features
        self._fingerprint = head and head.fingerprint
        if correction is not None:
            self._fingerprint = digest(self._fingerprint, correction.tolist())

    def read(self, pairs: Sequence[Pair]) -> list[Reading]:
        """A reading for each pair, whose statement has to fit the model."""
        model = self.model
        cache = Cache("logits", head=self._fingerprint, window=model.max_tokens, **model.conditions)
        answers = cache.get_or_compute(pairs, self._compute, as_json(_Uncalibrated), repr)
        return [
            Reading(*self._calibration.verdict(each.chances), each.chances, each.tokens, each.lines)
            for each in answers
        ]

    def signals(self, pair: Pair) -> Vectors:
        """What a correction gets."""
        (done,) = self._features([pair], self.model, _TITLE)
        return _signals(*self._most_telling(done[pair]))

    def _compute(self, pairs: Sequence[Pair]) -> Iterator[dict[Pair, _Uncalibrated]]:
        for done in self._features(pairs, self.model, _TITLE):
            yield {pair: self._corrected(own) for pair, own in done.items()}

    def _corrected(self, windows: list[Features]) -> _Uncalibrated:
        answer, features = self._most_telling(windows)
        if self._correction is None:
            return answer
        chances = corrected(_signals(answer, features), self._correction)
        return answer.model_copy(update={"chances": chances})

    def _most_telling(self, windows: list[Features]) -> tuple[_Uncalibrated, Features]:
        """Of a text that is read in several windows, the least neutral one counts."""
        answers = ((self._answer(each), each) for each in windows)
        return min(answers, key=lambda each: each[0].chances.not_enough_evidence)

    def _answer(self, features: Features) -> _Uncalibrated:
        if self.head is None:
            return _Uncalibrated(chances=Chances.of(features.logits))
        statement, tokens, lines = self.head.answer(features)
        return _Uncalibrated(
            chances=Chances.of(statement),
            tokens=tuple(zip(features.places, map(Chances.of, tokens), strict=True)),
            lines=dict(zip(features.rows, lines.tolist(), strict=True)),
        )


def head_file(size: str) -> Path:
    """Where the package keeps the head of the large or the small model."""
    return WEIGHTS / "heads" / f"{size}.safetensors"


def calibration_file(size: str) -> Path:
    """Where it keeps that head's calibration."""
    return WEIGHTS / "calibrations" / f"{size}.json"


def _signals(answer: _Uncalibrated, features: Features) -> Vectors:
    return signals(answer.chances, [own for _, own in answer.tokens], features)
