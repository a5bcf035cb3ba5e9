"""SEEK's judge of whether evidence is complete, for datasets that have no gold spans."""

from collections.abc import Iterable
from pathlib import Path

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, predict
from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.prompt import read_prompt
from claimseek.classifiers.settings import COMPLETENESS, JudgeSettings
from claimseek.models.runtime import Runtime
from claimseek.records import Prediction


def judge(
    examples: Iterable[Example], settings: JudgeSettings, runtime: Runtime
) -> list[Prediction]:
    """Ask the prompted model that the settings name about each held-out claim's evidence."""
    card = Card(
        kind=settings.kind,
        model=str(settings.model),
        labels=COMPLETENESS,
        prompt=read_prompt(settings.prompt),
        max_tokens=settings.max_tokens,
    )
    return predict(classifier_from(card, Path(), runtime), examples)
