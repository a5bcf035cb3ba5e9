"""SEEK's verifier: a causal language model, tuned with LoRA to answer with a label."""

import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from transformers import set_seed

from claimseek.classifiers.adapters import add_adapter, load_adapter, save_adapter, train_in_fp32
from claimseek.classifiers.card import Card
from claimseek.classifiers.causal_prompts import UNSUPERVISED, CausalPrompts
from claimseek.classifiers.examples import Example, labelled_inputs
from claimseek.classifiers.kinds.causal import CausalClassifier
from claimseek.classifiers.training.checkpoints import last_whole_checkpoint
from claimseek.classifiers.training.curves import Curves
from claimseek.classifiers.training.run import Training
from claimseek.models.runtime import Runtime
from claimseek.records import TRAIN

_MOST_STEPS_BETWEEN_CHECKPOINTS = 200

log = logging.getLogger(__name__)


def load(folder: Path, card: Card, runtime: Runtime) -> CausalClassifier:
    """The base model with the folder's adapter."""
    classifier = CausalClassifier(card, runtime)
    classifier.model = load_adapter(classifier.model, folder)
    return classifier


def train(folder: Path, training: Training) -> CausalClassifier:
    """Train on the label's tokens alone, and save the adapter as peft does."""
    from datasets import Dataset, disable_progress_bars
    from trl import SFTConfig  # type: ignore[attr-defined]

    from claimseek.classifiers.training.label_trainer import LabelTrainer
    from claimseek.classifiers.training.progress_bar import show_loss_beside_bar

    card, examples, settings, runtime, _ = training
    set_seed(settings.seed)
    disable_progress_bars()
    classifier = CausalClassifier(card, runtime)
    rows = training_rows(classifier.prompts, examples)
    model = with_new_adapter(classifier.model, training)
    steps_per_epoch = math.ceil(len(rows) / (settings.batch_size * settings.accumulation))
    config = SFTConfig(
        **training.trainer_options,
        max_length=None,  # trl would cut the label off a long row, and then drop the row.
        activation_checkpointing=runtime.device == "cuda",
        save_steps=min(steps_per_epoch, _MOST_STEPS_BETWEEN_CHECKPOINTS),
    )
    trainer = LabelTrainer(
        model,
        config,
        train_dataset=Dataset.from_list(rows),
        processing_class=classifier.tokenizer.backend,
    )
    show_loss_beside_bar(trainer)
    train_in_fp32(model)  # trl has just cast those of a 4-bit model to bf16.
    if trainer.num_examples(trainer.get_train_dataloader()) != len(rows):
        raise RuntimeError("trl has dropped training rows")
    trainer.train(resume_from_checkpoint=last_whole_checkpoint(training.checkpoints))
    save_adapter(model, card, folder)
    Curves.from_log(trainer.state.log_history, len(rows)).write(folder)
    classifier.model = model.eval()
    return classifier


def with_new_adapter(model: Any, training: Training) -> Any:
    """The model with an untrained adapter."""
    trains_head = training.card.lora.train_head
    return add_adapter(
        model,
        training.card,
        training.settings.dropout,
        task_type="CAUSAL_LM",
        modules_to_save=["lm_head"] if trains_head else None,
        # Otherwise a head that is tied to the embeddings would drift apart from them.
        ensure_weight_tying=trains_head and model.config.tie_word_embeddings,
    )


def training_rows(
    prompts: CausalPrompts, examples: Sequence[Example]
) -> list[dict[str, list[int]]]:
    """The training claims as trl takes them, with only the label supervised."""
    inputs = labelled_inputs(examples, TRAIN, prompts.build)
    log.info(
        "Training on %d claims with %d tokens; the text of %d is trimmed to max_tokens.",
        len(inputs),
        sum(len(prompt.ids) for prompt, _ in inputs),
        sum(prompt.trimmed_tokens > 0 for prompt, _ in inputs),
    )
    return [
        {
            "input_ids": [*prompt.ids, *prompts.answers[label]],
            "labels": [*[UNSUPERVISED] * len(prompt.ids), *prompts.answers[label]],
        }
        for prompt, label in inputs
    ]
