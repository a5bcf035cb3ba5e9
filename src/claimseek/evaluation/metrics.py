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
        label = datasets.Value("string")
        return evaluate.MetricInfo(
            description="Scores of the positive class, or else means over the classes that occur.",
            citation="",
            features=datasets.Features({"predictions": label, "references": label}),
        )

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
        count = datasets.Value("int32")
        return evaluate.MetricInfo(
            description="From the spans found in, and the size of, each claim's best gold set.",
            citation="",
            features=datasets.Features({"predictions": count, "references": count}),
        )

    def _compute(self, predictions: Sequence[int], references: Sequence[int]) -> dict[str, float]:
        shares = [found / size for found, size in zip(predictions, references, strict=True)]
        return _rounded(complete=fmean(share == 1 for share in shares), recall=fmean(shares))


def _rounded(**scores: float) -> dict[str, float]:
    return {name: round(float(score), _DECIMALS) for name, score in scores.items()}
