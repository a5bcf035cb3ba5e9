"""Training a classifier of any kind into a folder, and loading it from there."""

import logging
from collections.abc import Sequence
from importlib import import_module
from json import JSONDecodeError
from pathlib import Path
from types import ModuleType

from safetensors import SafetensorError

from claimseek.classifiers.blend import Blend
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Classifier, Example
from claimseek.classifiers.prompt import task_prompt
from claimseek.classifiers.settings import PROMPTED_KINDS, ClassifierSettings, Kind
from claimseek.classifiers.training.run import Training, Watcher
from claimseek.errors import ClaimseekError
from claimseek.models.runtime import Runtime
from claimseek.records import TRAIN, LabelSet
from claimseek.storage.atomic import explaining_a_full_disk

log = logging.getLogger(__name__)


def train_classifier(
    folder: Path,
    examples: Sequence[Example],
    labels: LabelSet,
    settings: ClassifierSettings,
    runtime: Runtime,
    watcher: Watcher | None = None,
) -> None:
    """Write a classifier's folder. A kind that needs no training loads no model."""
    has_texts = any(example.texts for example in examples)
    ignores_texts = settings.kind in ("claim_only", "probe")
    card = Card(
        kind=settings.kind,
        model=settings.model,
        labels=labels,
        prompt=task_prompt(settings, examples, labels) if settings.kind in PROMPTED_KINDS else "",
        max_tokens=settings.max_tokens,
        wording_share=settings.wording_share,
        quantize=settings.quantize,
        reads_texts=has_texts and not ignores_texts,
        lora=settings.lora,
    )
    trained = [kind for kind in card.kinds if needs_training(kind)]
    if not trained:
        log.info("%s.kind = %s needs no training.", settings.section, settings.kind)
    elif not any(example.claim.split == TRAIN for example in examples):
        raise ClaimseekError(
            f"{settings.section}: {trained[0]} has to be trained, and no claim is in "
            "the split `train`: choose other data, or a kind that needs no training"
        )
    if has_texts and ignores_texts:
        log.warning("%s.kind = %s leaves the gathered texts unread.", settings.section, card.kind)
    if set(trained) - {"wording"}:
        card = card.pinned()
    training = Training(card, examples, settings, runtime, watcher)
    written = f"{folder}, or its checkpoint in {training.checkpoints.parent},"
    with explaining_a_full_disk(written), training.keeping_checkpoints(), runtime.on_its_threads():
        for kind in trained:
            _module(kind).train(folder, training)
        card.write(folder)


def load_classifier(folder: Path, runtime: Runtime) -> Classifier:
    """The classifier that `train_classifier` wrote."""
    return classifier_from(Card.read(folder), folder, runtime)


def classifier_from(card: Card, folder: Path, runtime: Runtime) -> Classifier:
    """The classifier that a card describes. Only a trained one looks into `folder`."""
    try:
        parts: list[Classifier] = [_module(kind).load(folder, card, runtime) for kind in card.kinds]
    except (FileNotFoundError, SafetensorError, JSONDecodeError) as error:
        raise ClaimseekError(f"{folder} is damaged ({error}): train it again") from error
    return Blend(parts[0], parts[1], card.wording_share) if card.wording_share else parts[0]


def needs_training(kind: Kind) -> bool:
    """Whether a kind of classifier learns from the training split."""
    return hasattr(_module(kind), "train")


def _module(kind: Kind) -> ModuleType:
    return import_module(f"claimseek.classifiers.kinds.{kind}")
