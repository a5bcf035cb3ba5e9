"""A training run, and the place where it keeps its checkpoints."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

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
    """All that decides a run's result."""

    card: Card
    examples: Sequence[Example]
    settings: ClassifierSettings
    runtime: Runtime
    watcher: Watcher | None = None

    @property
    def name(self) -> str:
        """The same for the same run."""
        return digest(
            self.card.model_dump(mode="json", exclude={"folder"}),  # An experiment has its own.
            self.settings.model_dump(mode="json", exclude={"prompt"}),
            [(example.claim.model_dump_json(), example.texts) for example in self.examples],
            self.runtime.device,
            self.runtime.precision,
        )

    @property
    def checkpoints(self) -> Path:
        """A folder that only this very run finds again.

        It is in the cache, because DVC deletes a stage's outputs before it runs the stage again.
        """
        return subfolder("checkpoints") / self.name

    @contextmanager
    def keeping_checkpoints(self) -> Iterator[None]:
        """They go only once all that is done in here has succeeded."""
        folder = self.checkpoints
        with FileLock(folder.with_suffix(".lock")):
            folder.mkdir(0o700, exist_ok=True)
            yield
            shutil.rmtree(folder)
