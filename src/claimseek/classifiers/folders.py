"""Training a classifier of any kind into a folder, and loading it from there."""

import logging
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Classifier, Example
from claimseek.classifiers.prompt import read_prompt
from claimseek.classifiers.settings import ClassifierSettings, Kind
from claimseek.classifiers.training import Training
from claimseek.errors import ClaimseekError
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.records import TRAIN, LabelSet

log = logging.getLogger(__name__)


def train_classifier(
    folder: Path,
    examples: Sequence[Example],
    labels: LabelSet,
    settings: ClassifierSettings,
    runtime: Runtime,
) -> None:
    """Write a classifier's folder. A kind that needs no training loads no model."""
    card = Card(
        kind=settings.kind,
        model=settings.model,
        labels=labels,
        prompt=read_prompt(settings.prompt),
        max_tokens=settings.max_tokens,
        word_scores=settings.word_learning_rate is not None,
        quantize=settings.quantize,
        lora=settings.lora,
    )
    if not needs_training(card.kind):
        log.info("%s.kind = %s needs no training.", settings.section, settings.kind)
    elif not any(example.claim.split == TRAIN for example in examples):
        raise ClaimseekError(
            f"{settings.section}.kind = {settings.kind} has to be trained, and no claim is in "
            "the split `train`: choose other data, or a kind that needs no training"
        )
    else:
        base = locate(settings.model)
        card = card.model_copy(update={"model": base.pinned_name, "revision": base.revision})
        _module(card.kind).train(folder, Training(card, examples, settings, runtime))
    card.write(folder)


def load_classifier(folder: Path, runtime: Runtime) -> Classifier:
    """The classifier that `train_classifier` wrote."""
    return classifier_from(Card.read(folder), folder, runtime)


def classifier_from(card: Card, folder: Path, runtime: Runtime) -> Classifier:
    """The classifier that a card describes. Only a trained one looks into `folder`."""
    classifier: Classifier = _module(card.kind).load(folder, card, runtime)
    return classifier


def needs_training(kind: Kind) -> bool:
    """Whether a kind of classifier learns from the training split."""
    return hasattr(_module(kind), "train")


def _module(kind: Kind) -> ModuleType:
    return import_module(f"claimseek.classifiers.kinds.{kind}")
