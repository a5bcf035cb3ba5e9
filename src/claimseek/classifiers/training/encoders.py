"""Training an encoder classifier with transformers' Trainer: a checkpoint an epoch."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.metrics import f1_score
from transformers import Trainer, TrainerState, TrainingArguments, set_seed
from transformers.trainer_pt_utils import LengthGroupedSampler, get_length_grouped_indices
from transformers.utils import SAFE_WEIGHTS_NAME

from claimseek.classifiers.encoders import Encoded, EncoderClassifier
from claimseek.classifiers.examples import labelled_inputs
from claimseek.classifiers.training.checkpoints import last_whole_checkpoint
from claimseek.classifiers.training.curves import Curves
from claimseek.classifiers.training.progress_bar import show_loss_beside_bar
from claimseek.classifiers.training.run import Training
from claimseek.records import DEV, TRAIN

_STEPS_SORTED_TOGETHER = 8

log = logging.getLogger(__name__)


def train_encoder(kind: Callable[..., EncoderClassifier], folder: Path, training: Training) -> None:
    """Save the weights of the best epoch on dev or, without dev, those of the last."""
    settings = training.settings
    set_seed(settings.seed)
    network = kind(training.card, training.runtime, dropout=settings.dropout)
    if settings.base_dropout is not None:
        network.set_base_dropout(settings.base_dropout)
    trainer = _EncoderTrainer(network, training)
    is_plotted = trainer.dev and not training.watcher  # A trial's curves are not kept.
    untrained = [{"epoch": 0, "eval_f1": trainer.dev_f1()}] if is_plotted else []
    if checkpoint := last_whole_checkpoint(training.checkpoints):
        trainer.state = TrainerState.load_from_json(f"{checkpoint}/trainer_state.json")
    if trainer.should_continue():  # The Trainer would resume even a run that had stopped early.
        trainer.train(resume_from_checkpoint=checkpoint)
    if best := trainer.state.best_global_step:
        log.info("Keeping step %d, with macro-F1 %.3f on dev.", best, trainer.state.best_metric)
        network.restore(training.checkpoints / f"checkpoint-{best}", SAFE_WEIGHTS_NAME)
    network.export(folder)
    Curves.from_log([*untrained, *trainer.state.log_history], len(trainer.claims)).write(folder)


class _ShuffledSteps(LengthGroupedSampler):
    """Steps of like length, which saves padding, in random order and not from long to short."""

    def __iter__(self) -> Iterator[int]:
        group: Any = get_length_grouped_indices
        order = torch.tensor(group(self.lengths, self.batch_size, _STEPS_SORTED_TOGETHER))
        *whole, last = torch.split(order, self.batch_size)
        return iter(torch.cat([*(whole[at] for at in torch.randperm(len(whole))), last]).tolist())


class _EncoderTrainer(Trainer):
    def __init__(self, network: EncoderClassifier, training: Training) -> None:
        self._network, self._settings, self._watcher = network, training.settings, training.watcher
        self.claims = labelled_inputs(training.examples, TRAIN, network.encode)
        self.dev = labelled_inputs(training.examples, DEV, network.encode)
        self._class_weights = self._balance_classes() if self._settings.balance_classes else None
        log.info(
            "Training on %d claims with %d tokens, of which %d are trimmed; %d dev claims.",
            len(self.claims),
            sum(encoded.tokens for encoded, _ in self.claims),
            sum(encoded.trimmed_tokens > 0 for encoded, _ in self.claims),
            len(self.dev),
        )
        arguments = TrainingArguments(
            **training.trainer_options,
            save_strategy="epoch",
            eval_strategy="epoch" if self.dev else "no",
            metric_for_best_model="f1",
            remove_unused_columns=False,
        )
        arguments._n_gpu = min(arguments.n_gpu, 1)  # DataParallel cannot split these batches.
        data: dict[str, Any] = {"train_dataset": self.claims, "eval_dataset": self.dev}
        super().__init__(network, arguments, self._collate, **data, compute_loss_func=self._loss)
        show_loss_beside_bar(self)

    def should_continue(self) -> bool:
        """Whether the watcher and `patience` allow another epoch."""
        f1s = [entry["eval_f1"] for entry in self.state.log_history if "eval_f1" in entry]
        is_wanted = self._watcher is None or self._watcher(f1s)
        return is_wanted and not self._settings.is_out_of_patience(f1s)

    def dev_f1(self) -> float:
        """The macro-F1 on dev, scored as the stored model will be."""
        scores = self._network.score_encoded([encoded for encoded, _ in self.dev])
        predicted = [self._network.labels.names[np.argmax(each.probabilities)] for each in scores]
        gold = [label for _, label in self.dev]
        return float(f1_score(gold, predicted, average="macro", zero_division=0))

    def evaluate(self, *_: Any, **__: Any) -> dict[str, float]:
        """Log the score on dev, and decide on stopping."""
        metrics = {"eval_f1": self.dev_f1()}
        self.log(metrics)
        self.control.should_training_stop |= not self.should_continue()
        return metrics

    def save_model(self, output_dir: str | None = None, _internal_call: bool = False) -> None:
        """Leave out the frozen weights, which are most of a multilingual encoder."""
        self._network.save(Path(str(output_dir)), SAFE_WEIGHTS_NAME)

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        """The frozen weights are missing on purpose."""

    def _get_train_sampler(self, *_: Any) -> LengthGroupedSampler:
        size = self._settings.batch_size * self._settings.accumulation
        return _ShuffledSteps(size, lengths=[encoded.tokens for encoded, _ in self.claims])

    def _collate(self, batch: list[tuple[Encoded, str]]) -> dict[str, Any]:
        targets = [self._network.labels.names.index(label) for _, label in batch]
        return {"batch": [encoded for encoded, _ in batch], "labels": torch.tensor(targets)}

    def _loss(self, logits: Any, targets: Any, num_items_in_batch: int) -> torch.Tensor:
        loss = torch.nn.CrossEntropyLoss(self._class_weights, reduction="sum")
        return torch.div(loss(logits, targets), num_items_in_batch)

    def _balance_classes(self) -> torch.Tensor:
        """Weights by which each class counts the same, as it does in macro-F1."""
        counts = Counter(label for _, label in self.claims)
        share = len(self.claims) / len(counts)
        weights = [share / max(1, counts[name]) for name in self._network.labels.names]
        return torch.tensor(weights, device=self._network.runtime.device)
