"""Fitting a head to stored states."""

from collections.abc import Sequence

import numpy as np

from claimseek.storage.vectors import Vectors
from claimseek.tuning.lessons import Lesson
from claimseek.tuning.regression import fit_logistic, fit_ridge
from claimseek.verdicts.features import Features
from claimseek.verdicts.head import Head, mapped, pooled

Studied = tuple[Lesson, Features]

_FOLDS = 4
_LOGISTIC_PENALTY = 0.5
# How wrong a token is, and how unstated. What is only known to be unsupported is mostly unstated.
_DOUBTS = {
    "supported": (0, 0),
    "refuted": (1, 0),
    "not_enough_evidence": (0, 1),
    "unsupported": (0.2, 0.8),
}


def train_head(families: Sequence[Sequence[Studied]], penalty: float = 0.5) -> Head:
    """A family's lessons share a text. Each teaches what it knows of verdict, words and lines.

    The verdicts are fitted to the doubts on texts that were held out, as new ones will be.
    """
    folds = [[each for own in families[n::_FOLDS] for each in own] for n in range(_FOLDS)]
    studied = [each for fold in folds for each in fold]
    maps = [
        _fit_doubts([each for other in folds if other is not fold for each in other], penalty)
        for fold in folds
    ]
    unseen = [mapped(f.tokens, own) for fold, own in zip(folds, maps, strict=True) for _, f in fold]
    statements = [pooled(f.logits, doubts) for (_, f), doubts in zip(studied, unseen, strict=True)]
    labels = [lesson.label for lesson, _ in studied]
    token_labels = [label for each in studied for label in _token_labels(*each)]
    return Head(
        doubts=np.mean(maps, axis=0),
        tokens=fit_logistic(np.vstack(unseen), token_labels, _LOGISTIC_PENALTY),
        statement=fit_logistic(np.array(statements), labels, _LOGISTIC_PENALTY),
        lines=_fit_lines([each for each in studied if each[0].deciding], penalty),
    )


def deferring(head: Head, say: float) -> Head:
    """With that share of a statement's logits left to the model's own answer.

    A fit gives that answer next to no weight, though it carries over better to new text.
    """
    own = np.zeros_like(head.statement)
    own[:2, 1:] = np.eye(2)
    return head._replace(statement=(1 - say) * head.statement + say * own)


def _fit_doubts(studied: Sequence[Studied], penalty: float) -> Vectors:
    """A long statement counts for more than a short one, though not by its length."""
    known = [
        (states, _DOUBTS[label], len(features.tokens) ** -0.5)
        for lesson, features in studied
        for states, label in zip(features.tokens, _token_labels(lesson, features), strict=True)
        if label in _DOUBTS
    ]
    states, doubts, weights = (np.array(each, np.float32) for each in zip(*known, strict=True))
    return fit_ridge(states, doubts, weights, penalty)


def _fit_lines(studied: Sequence[Studied], penalty: float) -> Vectors:
    states = np.vstack([features.lines for _, features in studied], dtype=np.float32)
    decides = [[row in lesson.deciding] for lesson, features in studied for row in features.rows]
    weights = np.ones(len(states), np.float32)
    return fit_ridge(states, np.array(decides, np.float32), weights, penalty)


def _token_labels(lesson: Lesson, features: Features) -> list[str]:
    flawed = "unsupported" if lesson.label == "unknown" else lesson.label
    others = "supported" if lesson.flaws or lesson.label == "supported" else "unknown"
    return [flawed if any(map(at.overlaps, lesson.flaws)) else others for at in features.places]
