"""Scoring predictions, each score beside its sample size and the majority class's score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from claimseek.evaluation.metrics import FAILED, ClassificationMetric
from claimseek.evaluation.outcomes import LabelOutcome, claim_hash
from claimseek.records import Claim, LabelSet, Prediction

Pair = tuple[Claim, Prediction]


def score_predictions(
    claims: Iterable[Claim], predictions: Iterable[Prediction], labels: LabelSet
) -> dict[str, dict[str, Any]]:
    """The metrics of each split that has predictions."""
    by_split: dict[str, list[Pair]] = defaultdict(list)
    for claim, prediction in _pairs(claims, predictions):
        by_split[str(claim.split)].append((claim, prediction))
    return {split: _split_metrics(pairs, labels) for split, pairs in by_split.items()}


def add_baseline(
    metrics: dict[str, dict[str, Any]], name: str, baseline: dict[str, dict[str, Any]]
) -> None:
    """Put another classifier's scores into each split, under `name`."""
    for split, scores in baseline.items():
        metrics[split][name] = {key: value for key, value in scores.items() if key != "languages"}


def label_outcomes(
    claims: Iterable[Claim], predictions: Iterable[Prediction]
) -> Iterator[LabelOutcome]:
    """A row for each prediction."""
    for claim, prediction in _pairs(claims, predictions):
        yield LabelOutcome(
            id=claim.id,
            split=str(claim.split),
            language=str(claim.language),
            claim_hash=claim_hash(claim),
            gold=claim.label,
            predicted=prediction.label,
            confidence=round(prediction.probabilities[prediction.label], 4)
            if prediction.label
            else None,
            failure=prediction.failure,
        )


def _pairs(claims: Iterable[Claim], predictions: Iterable[Prediction]) -> list[Pair]:
    by_id = {claim.id: claim for claim in claims}
    return [(by_id[prediction.claim_id], prediction) for prediction in predictions]


def _split_metrics(pairs: Sequence[Pair], labels: LabelSet) -> dict[str, Any]:
    predictions = [prediction for _, prediction in pairs]
    metrics = _scores(pairs, labels) | {
        "unlabelled": sum(claim.label is None for claim, _ in pairs),
        "failed": sum(prediction.failure is not None for prediction in predictions),
        "trimmed": sum(prediction.trimmed_tokens > 0 for prediction in predictions),
        "classifier": predictions[0].classifier,
        "model_precision": predictions[0].precision,
    }
    languages = sorted({str(claim.language) for claim, _ in pairs if claim.label})
    if len(languages) > 1:
        metrics["languages"] = {
            language: _brief(_scores([p for p in pairs if p[0].language == language], labels))
            for language in languages
        }
    return metrics


def _scores(pairs: Sequence[Pair], labels: LabelSet) -> dict[str, Any]:
    gold = [claim.label for claim, _ in pairs if claim.label]
    if not gold:
        undefined = dict.fromkeys(("accuracy", "precision", "recall", "f1"))
        return {"n": 0, **undefined, "majority": undefined}

    def compute(predicted: list[str]) -> dict[str, float]:
        metric = ClassificationMetric(keep_in_memory=True)
        return dict(
            metric.compute(predictions=predicted, references=gold, positive=labels.positive)
        )

    majority = max(labels.names, key=Counter(gold).__getitem__)
    return {
        "n": len(gold),
        **compute([prediction.label or FAILED for claim, prediction in pairs if claim.label]),
        "majority": compute([majority] * len(gold)),
    }


def _brief(scores: dict[str, Any]) -> dict[str, Any]:
    return {"n": scores["n"], "f1": scores["f1"], "majority": {"f1": scores["majority"]["f1"]}}
