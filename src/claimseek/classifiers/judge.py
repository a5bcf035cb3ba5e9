"""SEEK's judge of whether evidence is complete, for datasets that have no gold spans."""

from collections.abc import Iterable
from pathlib import Path

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Classifier, Example, predict
from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.nli_judge import NliJudge
from claimseek.classifiers.prompt import read_prompt
from claimseek.classifiers.settings import COMPLETENESS, JudgeSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings
from claimseek.records import Prediction


def judge(
    examples: Iterable[Example], settings: JudgeSettings, runtime: Runtime
) -> list[Prediction]:
    """Ask the model that the settings name about each held-out claim's evidence."""
    return predict(_load(settings, runtime), examples)


def _load(settings: JudgeSettings, runtime: Runtime) -> Classifier:
    if settings.kind == "nli":
        # Not the run's embedder: the yardstick must not change with what it measures.
        embedder = Embedder(EmbedderSettings(), runtime)
        return NliJudge(str(settings.model), settings.max_tokens, embedder, runtime)
    card = Card(
        kind=settings.kind,
        model=str(settings.model),
        labels=COMPLETENESS,
        prompt=read_prompt(settings.prompt),
        max_tokens=settings.max_tokens,
    )
    return classifier_from(card, Path(), runtime)
