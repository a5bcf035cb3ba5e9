"""The few figures of each task by which experiments are compared."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from claimseek.records import TRAIN
from claimseek.storage.jsonl import write_json

_KEYS = {
    "detection": ("n", "accuracy", "f1", "majority.accuracy"),
    "evidence": ("n", "complete", "similarity"),
    "verification": ("n", "accuracy", "f1", "majority.accuracy", "nli.f1"),
    "check": ("n", "f1"),
}


def write_scores(task: str, scores: Mapping[str, Any], headline: Path, details: Path) -> None:
    """Write all scores into `details`, and the deciding ones, under the same keys, beside them."""
    write_json(details, scores)
    write_json(headline, {split: _pick(scores[split], _KEYS[task]) for split in reported(scores)})


def reported(splits: Collection[str]) -> list[str]:
    """The splits that a summary shows: `train` only if there is no other."""
    return [split for split in splits if split != TRAIN] or list(splits)


def _pick(scores: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    return {
        name: {inner: scores[name][inner]} if inner else scores[name]
        for name, _, inner in (key.partition(".") for key in keys)
        if name in scores
    }
