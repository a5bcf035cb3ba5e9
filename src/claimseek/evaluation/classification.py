"""Scoring predictions, each score beside its sample size and the majority class's score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from claimseek.datasets.overlap import count_seen_in_training
from claimseek.evaluation.metrics import FAILED, ClassificationMetric
from claimseek.evaluation.outcomes import LabelOutcome, claim_hash
from claimseek.evaluation.significance import bootstrap_interval, f1_statistic, share_statistic
from claimseek.records import Claim, LabelSet, Prediction

Pair = tuple[Claim, Prediction]


def score_predictions(
    claims: Sequence[Claim], predictions: Iterable[Prediction], labels: LabelSet
) -> dict[str, dict[str, Any]]:
    """The metrics of each split that has predictions."""
    seen = count_seen_in_training(claims)
    return {
        split: _split_metrics(pairs, labels) | {"seen_in_training": seen[split]}
        for split, pairs in pairs_by_split(claims, predictions).items()
    }


def pairs_by_split(
    claims: Iterable[Claim], predictions: Iterable[Prediction]
) -> dict[str, list[Pair]]:
    """The pairs of claim and prediction, by split."""
    by_split: dict[str, list[Pair]] = defaultdict(list)
    for claim, prediction in _pairs(claims, predictions):
        by_split[str(claim.split)].append((claim, prediction))
    return by_split


def add_baseline(
    metrics: dict[str, dict[str, Any]], name: str, baseline: dict[str, dict[str, Any]]
) -> None:
    """Put another classifier's scores into each split, under `name`."""
    for split, scores in baseline.items():
        metrics[split][name] = {key: value for key, value in scores.items() if key != "languages"}


def label_outcomes(
    claims: Iterable[Claim], predictions: Iterable[Prediction]
) -> Iterator[LabelOutcome]:
    """Each prediction beside the right label, as a row of the outcomes file."""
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
        "interval": _intervals(pairs, labels),
        "unlabelled": sum(claim.label is None for claim, _ in pairs),
        "failed": sum(prediction.failure is not None for prediction in predictions),
        "trimmed": sum(prediction.trimmed_tokens > 0 for prediction in predictions),
        "classifier": predictions[0].classifier,
        "model_precision": predictions[0].precision,
    }
    if (threshold := predictions[0].threshold) is not None:
        likeliest = _scores([(claim, _likeliest(made)) for claim, made in pairs], labels)
        metrics["threshold"] = threshold
        metrics["without_threshold"] = {key: likeliest[key] for key in ("accuracy", "f1")}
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


def _intervals(pairs: Sequence[Pair], labels: LabelSet) -> dict[str, dict[str, float]] | None:
    labelled = [(claim.label, made.label) for claim, made in pairs if claim.label]
    if not labelled:
        return None
    gold, predicted = zip(*labelled, strict=True)
    statistics = {
        "accuracy": share_statistic([right == said for right, said in labelled]),
        "f1": f1_statistic(gold, predicted, labels.positive),
    }
    bounds = {name: bootstrap_interval(each, len(gold)) for name, each in statistics.items()}
    return {name: {"low": round(a, 4), "high": round(b, 4)} for name, (a, b) in bounds.items()}


def _likeliest(made: Prediction) -> Prediction:
    label = max(made.probabilities, key=made.probabilities.__getitem__, default=None)
    return made.model_copy(update={"label": label})


def _brief(scores: dict[str, Any]) -> dict[str, Any]:
    return {"n": scores["n"], "f1": scores["f1"], "majority": {"f1": scores["majority"]["f1"]}}
