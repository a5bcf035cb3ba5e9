"""How a training went. It holds no timings, so the same run gives the same curves."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Self

from claimseek.records import Record
from claimseek.storage.jsonl import read_record, write_json

_FILE = "curves.json"
_MOST_POINTS = 50
# The loss of a single batch is mostly noise.
_LEAST_STEPS_PER_POINT = 4


class Curves(Record):
    """Each point has the number of claims seen so far, which any two runs can be compared by."""

    loss: list[tuple[int, float]] = []
    dev_f1: list[tuple[int, float]] = []

    @classmethod
    def from_log(cls, history: Sequence[Mapping[str, float]], claims_per_epoch: int) -> Self:
        """From what transformers' Trainer has logged at each step."""

        def point(entries: Sequence[Mapping[str, float]], key: str) -> tuple[int, float]:
            seen = round(entries[-1]["epoch"] * claims_per_epoch)
            return seen, round(fmean(entry[key] for entry in entries), 4)

        steps = [entry for entry in history if "loss" in entry]
        size = max(_LEAST_STEPS_PER_POINT, math.ceil(len(steps) / _MOST_POINTS))
        return cls(
            loss=[point(steps[at : at + size], "loss") for at in range(0, len(steps), size)],
            dev_f1=[point([entry], "eval_f1") for entry in history if "eval_f1" in entry],
        )

    @classmethod
    def read(cls, folder: Path) -> Self:
        """The curves of a classifier's folder. A kind that is not trained in steps has none."""
        return read_record(folder / _FILE, cls) if (folder / _FILE).exists() else cls()

    def write(self, folder: Path) -> None:
        """Store them with the classifier."""
        write_json(folder / _FILE, self)
