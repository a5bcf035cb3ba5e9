"""The project's `evaluate` metrics. They are classes, as `evaluate.load` needs the network."""

from collections.abc import Sequence
from statistics import fmean

import datasets
import evaluate
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

FAILED = ""
"""Stands for the label of a failed prediction, which is always wrong."""

_DECIMALS = 4


class ClassificationMetric(evaluate.Metric):  # type: ignore[misc]
    """Accuracy, precision, recall and F1."""

    def _info(self) -> evaluate.MetricInfo:
        return _info("Scores of the positive class, or means over the classes.", "string")

    def _compute(
        self, predictions: Sequence[str], references: Sequence[str], positive: str | None
    ) -> dict[str, float]:
        predicted, gold = list(predictions), list(references)
        classes = [positive] if positive else sorted({*predicted, *gold} - {FAILED})
        precision, recall, f1, _ = precision_recall_fscore_support(
            gold, predicted, labels=classes, average="macro", zero_division=0
        )
        return _rounded(
            accuracy=accuracy_score(gold, predicted), precision=precision, recall=recall, f1=f1
        )


class EvidenceMetric(evaluate.Metric):  # type: ignore[misc]
    """How much of the gold evidence was found."""

    def _info(self) -> evaluate.MetricInfo:
        return _info("From the spans found in, and the size of, each best gold set.", "int32")

    def _compute(self, predictions: Sequence[int], references: Sequence[int]) -> dict[str, float]:
        shares = [found / size for found, size in zip(predictions, references, strict=True)]
        return _rounded(complete=fmean(share == 1 for share in shares), recall=fmean(shares))


def _info(description: str, dtype: str) -> evaluate.MetricInfo:
    columns = dict.fromkeys(("predictions", "references"), datasets.Value(dtype))
    return evaluate.MetricInfo(description, citation="", features=datasets.Features(columns))


def _rounded(**scores: float) -> dict[str, float]:
    return {name: round(float(score), _DECIMALS) for name, score in scores.items()}
