"""Training a head on stored states."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from claimseek.tuning.lessons import ALLOWED, Lesson
from claimseek.tuning.network import Batch, Network
from claimseek.verdicts.features import Features
from claimseek.verdicts.head import Head

_PAIRS_PER_BATCH = 32
_PAIRS_TO_STANDARDISE = 300


class Recipe(NamedTuple):
    """How a head is trained."""

    width: int = 64
    epochs: int = 4
    learning_rate: float = 1e-3
    weight_decay: float = 0.1
    token_weight: float = 3
    """What a statement's tokens count for, beside its verdict."""
    seed: int = 42


def train_head(studied: Sequence[tuple[Lesson, Features]], recipe: Recipe) -> Head:
    """Each lesson teaches what it knows: the verdict, the failing words, the deciding lines."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(recipe.seed)
        sample = [studied[at][1] for at in torch.randperm(len(studied))[:_PAIRS_TO_STANDARDISE]]
        network = Network(_batch(sample).tokens, recipe.width)
        optimizer = torch.optim.AdamW(network.parameters(), weight_decay=recipe.weight_decay)
        steps = recipe.epochs * math.ceil(len(studied) / _PAIRS_PER_BATCH)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, recipe.learning_rate, steps)
        for _ in range(recipe.epochs):
            order = torch.randperm(len(studied)).tolist()
            for start in range(0, len(order), _PAIRS_PER_BATCH):
                chosen = [studied[at] for at in order[start : start + _PAIRS_PER_BATCH]]
                optimizer.zero_grad()
                _loss(network, chosen, recipe.token_weight).backward()  # type: ignore[no-untyped-call]
                optimizer.step()
                schedule.step()
    return network.as_head()


def _batch(features: Sequence[Features]) -> Batch:
    def stacked(field: str) -> Tensor:
        return torch.from_numpy(np.vstack([getattr(each, field) for each in features])).float()

    lengths = [len(each.tokens) for each in features]
    return Batch(*map(stacked, ("logits", "summary", "tokens")), lengths, stacked("lines"))


def _loss(network: Network, studied: Sequence[tuple[Lesson, Features]], weight: float) -> Tensor:
    statements, tokens, lines = network(_batch([features for _, features in studied]))
    verdicts = [ALLOWED[lesson.label] for lesson, _ in studied]
    marks = [ALLOWED[label] for each in studied for label in _token_labels(*each)]
    deciding, is_known = torch.tensor(
        [(row in one.deciding, bool(one.deciding)) for one, its in studied for row in its.rows]
    ).T.float()
    pointing = binary_cross_entropy_with_logits(lines, deciding, is_known)
    return _surprise(statements, verdicts) + weight * _surprise(tokens, marks) + pointing


def _token_labels(lesson: Lesson, features: Features) -> list[str]:
    flawed = "unsupported" if lesson.label == "unknown" else lesson.label
    others = "supported" if lesson.flaws or lesson.label == "supported" else "unknown"
    return [flawed if any(map(at.overlaps, lesson.flaws)) else others for at in features.places]


def _surprise(logits: Tensor, allowed: Sequence[tuple[bool, ...]]) -> Tensor:
    """Cross-entropy, where any of several classes may be right."""
    right = logits.masked_fill(~torch.tensor(allowed), -math.inf)
    return (logits.logsumexp(1) - right.logsumexp(1)).mean()
