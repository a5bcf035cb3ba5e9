"""A training run, and the place where it keeps its checkpoints."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example
from claimseek.classifiers.settings import ClassifierSettings
from claimseek.models.runtime import Runtime
from claimseek.storage.cache import digest
from claimseek.storage.cache_folder import subfolder

Watcher = Callable[[Sequence[float]], bool]
"""Sees an encoder's macro-F1 on dev for each epoch so far, and says whether to go on."""


class Training(NamedTuple):
    """A run's data and settings."""

    card: Card
    examples: Sequence[Example]
    settings: ClassifierSettings
    runtime: Runtime
    watcher: Watcher | None = None

    @property
    def name(self) -> str:
        """A hash of all that decides the result."""
        return digest(
            self.card.model_dump(mode="json", exclude={"folder"}),  # An experiment has its own.
            self.settings.model_dump(mode="json", exclude={"prompt"}),
            [(example.claim.model_dump_json(), example.texts) for example in self.examples],
            self.runtime.device,
            self.runtime.precision,
        )

    @property
    def checkpoints(self) -> Path:
        """The folder of this run's checkpoints.

        It is in the cache, because DVC deletes a stage's outputs before it runs the stage again.
        """
        return subfolder("checkpoints") / self.name

    @property
    def trainer_options(self) -> dict[str, Any]:
        """The settings as transformers' `TrainingArguments` names them."""
        settings, runtime = self.settings, self.runtime
        return {
            "output_dir": str(self.checkpoints),
            "num_train_epochs": settings.epochs,
            "per_device_train_batch_size": settings.batch_size,
            "gradient_accumulation_steps": settings.accumulation,
            "learning_rate": settings.learning_rate,
            "optim": {"adamw": "adamw_torch_fused"}.get(settings.optimizer, settings.optimizer),
            "lr_scheduler_type": settings.schedule,
            "warmup_steps": settings.warmup,
            "weight_decay": settings.weight_decay,
            "seed": settings.seed,
            "use_cpu": runtime.device == "cpu",
            "bf16": runtime.precision == "bf16",
            "dataloader_pin_memory": runtime.device == "cuda",
            "save_total_limit": 2,
            "logging_steps": 1,  # A mean over more steps would be lost in an interruption.
            "disable_tqdm": False,
            "report_to": "none",
        }

    @contextmanager
    def keeping_checkpoints(self) -> Iterator[None]:
        """Lock the checkpoints' folder, and delete it if the block ends without an error."""
        folder = self.checkpoints
        with FileLock(folder.with_suffix(".lock")):
            folder.mkdir(0o700, exist_ok=True)
            yield
            shutil.rmtree(folder)
