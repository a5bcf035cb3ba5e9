"""The training loop of the encoder classifiers, with early stopping and a checkpoint an epoch."""

import logging
import math
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import f1_score
from torch.nn.functional import cross_entropy
from transformers import get_scheduler

from claimseek.classifiers.encoders import Encoded, EncoderClassifier
from claimseek.classifiers.examples import labelled_inputs
from claimseek.classifiers.training.run import Training
from claimseek.progress import progress
from claimseek.records import DEV, TRAIN
from claimseek.storage.atomic import atomic_file

Labelled = list[tuple[Encoded, str]]

# Sorting by length within this many batches saves padding, and leaves the order random.
_BATCHES_SORTED_TOGETHER = 8
_MAX_GRADIENT_NORM = 1.0

log = logging.getLogger(__name__)


@dataclass
class _History:
    epochs_done: int = 0
    best_epoch: int = 0
    dev_f1s: list[float] = field(default_factory=list)
    best_weights: dict[str, torch.Tensor] = field(default_factory=dict)


def fit(network: EncoderClassifier, training: Training) -> None:
    """Train, and end with the weights of the best epoch on dev, or without dev of the last."""
    _Loop(network, training, training.checkpoints / "state.pt").run()


class _Loop:
    def __init__(self, network: EncoderClassifier, training: Training, checkpoint: Path) -> None:
        self._network = network
        self._settings = settings = training.settings
        self._checkpoint = checkpoint
        self._train = labelled_inputs(training.examples, TRAIN, network.encode)
        self._dev = labelled_inputs(training.examples, DEV, network.encode)
        self._class_weights = self._weigh_classes()
        self._history = _History()
        self._watcher = training.watcher
        if settings.base_dropout is not None:
            network.set_base_dropout(settings.base_dropout)
        self._weights = [weight for weight in network.parameters() if weight.requires_grad]
        self._optimizer = torch.optim.AdamW(
            self._weights, settings.learning_rate, weight_decay=settings.weight_decay, fused=True
        )
        step_size = settings.batch_size * settings.accumulation
        steps = settings.epochs * math.ceil(len(self._train) / step_size)
        self._schedule = get_scheduler(
            settings.schedule, self._optimizer, round(settings.warmup * steps), steps
        )

    def run(self) -> None:
        log.info(
            "Training on %d claims with %d tokens, of which %d are trimmed; %d dev claims.",
            len(self._train),
            sum(encoded.tokens for encoded, _ in self._train),
            sum(encoded.trimmed_tokens > 0 for encoded, _ in self._train),
            len(self._dev),
        )
        if self._checkpoint.exists():
            self._resume()
        history = self._history
        while self._goes_on():
            history.epochs_done += 1
            self._judge_epoch(self._train_epoch(history.epochs_done))
            self._save()
        log.info("Keeping epoch %d.", history.best_epoch)
        self._network.set_trained_weights(history.best_weights)

    def _goes_on(self) -> bool:
        history, settings = self._history, self._settings
        return (
            (self._watcher is None or self._watcher(history.dev_f1s))
            and history.epochs_done < settings.epochs
            and history.epochs_done - history.best_epoch < settings.patience
        )

    def _train_epoch(self, epoch: int) -> float:
        # Each epoch has a seed of its own, so that a resumed run equals an unbroken one.
        shuffler = random.Random(f"{self._settings.seed} {epoch}")
        torch.manual_seed(shuffler.getrandbits(32))
        self._network.train()
        batch_size, total = self._settings.batch_size, 0.0
        for step in progress(self._steps(shuffler), f"Epoch {epoch}", "steps"):
            for start in range(0, len(step), batch_size):
                loss = self._summed_loss(step[start : start + batch_size])
                torch.autograd.backward(loss / len(step))
                total += loss.item()
            torch.nn.utils.clip_grad_norm_(self._weights, _MAX_GRADIENT_NORM)
            self._optimizer.step()
            self._schedule.step()
            self._optimizer.zero_grad()
        return total / len(self._train)

    def _steps(self, shuffler: random.Random) -> list[Labelled]:
        size = self._settings.batch_size * self._settings.accumulation
        shuffled = shuffler.sample(self._train, len(self._train))
        pool = size * _BATCHES_SORTED_TOGETHER
        ordered = [
            item
            for start in range(0, len(shuffled), pool)
            for item in sorted(shuffled[start : start + pool], key=lambda item: item[0].tokens)
        ]
        steps = [ordered[start : start + size] for start in range(0, len(ordered), size)]
        return shuffler.sample(steps, len(steps))

    def _summed_loss(self, batch: Labelled) -> torch.Tensor:
        network = self._network
        with network.runtime.autocast():
            logits = network([encoded for encoded, _ in batch]).float()
        targets = [network.labels.names.index(label) for _, label in batch]
        return cross_entropy(
            logits,
            torch.tensor(targets, device=logits.device),
            self._class_weights,
            reduction="sum",
        )

    def _weigh_classes(self) -> torch.Tensor | None:
        """Weights by which each class counts the same, as it does in macro-F1."""
        if not self._settings.balance_classes:
            return None
        counts = Counter(label for _, label in self._train)
        share = len(self._train) / len(counts)
        weights = [share / max(1, counts[name]) for name in self._network.labels.names]
        return torch.tensor(weights, device=self._network.runtime.device)

    def _judge_epoch(self, loss: float) -> None:
        history = self._history
        f1 = self._dev_macro_f1() if self._dev else None
        on_dev = "" if f1 is None else f", macro-F1 on dev {f1:.3f}"
        log.info("Epoch %d: loss %.3f%s.", history.epochs_done, loss, on_dev)
        if f1 is None or f1 > max(history.dev_f1s, default=-1):
            history.best_epoch = history.epochs_done
            history.best_weights = self._network.trained_weights()
        history.dev_f1s += [] if f1 is None else [f1]

    def _dev_macro_f1(self) -> float:
        scores = self._network.score_encoded([encoded for encoded, _ in self._dev])
        predicted = [self._network.labels.names[np.argmax(each.probabilities)] for each in scores]
        gold = [label for _, label in self._dev]
        return float(f1_score(gold, predicted, average="macro", zero_division=0))

    def _save(self) -> None:
        state = {
            "history": vars(self._history),
            "weights": self._network.trained_weights(),
            "optimizer": self._optimizer.state_dict(),
            "schedule": self._schedule.state_dict(),
        }
        with atomic_file(self._checkpoint) as file:
            torch.save(state, file)

    def _resume(self) -> None:
        try:
            state = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
        except Exception:  # Damaged files make torch raise errors of any type.
            log.warning("%s is damaged, so the training starts anew.", self._checkpoint)
            return
        self._history = _History(**state["history"])
        self._network.set_trained_weights(state["weights"])
        self._optimizer.load_state_dict(state["optimizer"])
        self._schedule.load_state_dict(state["schedule"])
        log.info("Resuming after epoch %d.", self._history.epochs_done)
