"""Fit the shipped detector on our own sentences, and set its thresholds on PoliClaim and CT22."""

import random
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, balanced_accuracy_score, recall_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from claimseek.claims.default_detector import (
    DEFAULT_DETECTOR,
    DefaultDetector,
    DetectorCard,
    features,
    likeness,
    meaning,
)
from claimseek.claims.detection import Detection, Detector
from claimseek.claims.drafts import row_claim
from claimseek.claims.posts import is_post
from claimseek.classifiers.settings import DetectSettings
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import DetectionData
from claimseek.evaluation.significance import bootstrap_interval
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import DEFAULT_EMBEDDER, EmbedderSettings, RuntimeSettings
from claimseek.records import DEV, TEST, TRAIN, Claim
from claimseek.storage.jsonl import write_json
from stages._shell import run

# A missed claim is never checked, while a needless check costs only time.
_RECALL = 0.9
# So low a threshold would let many refusals pass, which sound like negative facts.
_REFUSAL_TARGET = -2
_RIDGE = 0.3
_FOLDS = 5
_EMBEDDER_WINDOW = 128
_TRAINING_TWEETS = 350
_POST_THRESHOLDS = np.arange(20, 80) / 100


def main(
    sentences: Path = Path("shipped/detector_sentences.tsv"),
    policlaim: Path = Path("data/policlaim"),
    ct22: Path = Path("data/ct22"),
    scores: Path = Path("shipped/scores/detector.json"),
) -> None:
    """Write the detector into the package. PoliClaim's test and CT22's dev_test are only scored."""
    runtime = Runtime(RuntimeSettings(device="cpu"))
    embedder = Embedder(EmbedderSettings(), runtime)
    rows = [line.split("\t") for line in sentences.read_text(encoding="utf-8").splitlines()[1:]]
    labels, languages, kinds, texts = map(np.array, zip(*rows, strict=True))
    gold = labels == "checkable"
    examples = features(texts.tolist(), embedder)
    # Prose learns nothing from the posts, so that they cost a draft none of its claims.
    prose = kinds != "post"
    weights = np.zeros((len(examples), 2), dtype=np.float32)
    weights[:, 1], held_out = _fit(meaning(examples), gold, kinds)
    weights[prose, 0], held_out[prose] = _fit(examples[prose], gold[prose], kinds[prose])

    speeches = load_dataset(DetectionData(reader="policlaim", path=policlaim)).claims
    tuning = [claim for claim in speeches if claim.split in (TRAIN, DEV)]
    tuning_tweets, test_tweets = _tweets(ct22)
    card = DetectorCard(
        embedder=DEFAULT_EMBEDDER, max_tokens=_EMBEDDER_WINDOW, threshold=0, post_threshold=0
    )
    model = DefaultDetector(card, examples, weights)
    found = model.probabilities([c.text for c in tuning if c.label == "checkable"], embedder)
    threshold = float(np.floor(1000 * np.quantile(found, 1 - _RECALL, method="lower")) / 1000)
    post_threshold = _post_threshold(model, threshold, tuning_tweets, embedder)
    thresholds = {"threshold": threshold, "post_threshold": post_threshold}
    model._replace(card=card.model_copy(update=thresholds)).write(DEFAULT_DETECTOR)

    detector = Detector(None, DetectSettings(), runtime, embedder)
    passes = held_out >= np.where(prose, threshold, post_threshold)
    write_json(
        scores,
        {
            "tuning": _on_speeches(tuning, detector),
            TEST: _on_speeches([claim for claim in speeches if claim.split == TEST], detector),
            "tweets": {
                "tuning": {name: _on_tweets(own, detector) for name, own in tuning_tweets.items()},
                "dev_test": {name: _on_tweets(own, detector) for name, own in test_tweets.items()},
            },
            "cross_validated": {
                "all": _scores(gold, passes),
                "not_english": _scores(gold[languages != "en"], passes[languages != "en"]),
                "kinds": {
                    k: _scores(gold[kinds == k], passes[kinds == k]) for k in sorted({*kinds})
                },
            },
        },
    )


def _fit(
    examples: NDArray[np.int8], gold: NDArray[np.bool_], kinds: NDArray[np.str_]
) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """Weights that give log odds, and each example's probability while it was held out."""
    kernel = likeness(examples, examples)
    targets = np.where(gold, 1, np.where(kinds == "refusal", _REFUSAL_TARGET, -1))
    ridge = KernelRidge(alpha=_RIDGE, kernel="precomputed")
    strata = np.char.add(kinds, gold.astype(str))
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(kernel, strata)
    held_out = cross_val_predict(ridge, kernel, targets, cv=list(folds))
    slope = LogisticRegression(fit_intercept=False).fit(held_out[:, None], gold).coef_.item()
    weights = slope * ridge.fit(kernel, targets).dual_coef_
    return weights.astype(np.float32), expit(slope * held_out)


def _tweets(path: Path) -> tuple[dict[str, list[Claim]], dict[str, list[Claim]]]:
    """By language, dev with a part of train, and dev_test, as `detect` reads rows."""
    tuning, test, shuffler = {}, {}, random.Random(0)
    for name in ("english", "dutch"):
        rows = load_dataset(DetectionData(reader="ct22", variant=name, path=path)).claims
        train, dev, test[name] = (
            [row_claim(row)[0] for row in rows if row.split == split]
            for split in (TRAIN, DEV, "dev_test")
        )
        shuffler.shuffle(train)
        tuning[name] = dev + train[:_TRAINING_TWEETS]
    return tuning, test


def _post_threshold(
    model: DefaultDetector, for_prose: float, tweets: dict[str, list[Claim]], embedder: Embedder
) -> float:
    """That with the best balanced accuracy in the language where it is worst."""
    accuracies = []
    for claims in tweets.values():
        texts = [claim.text for claim in claims]
        found, posts = np.array(model.probabilities(texts, embedder)), list(map(is_post, texts))
        passes = (found >= np.where(posts, each, for_prose) for each in _POST_THRESHOLDS)
        accuracies.append([balanced_accuracy_score(_gold(claims), each) for each in passes])
    return float(_POST_THRESHOLDS[np.min(accuracies, axis=0).argmax()])


def _on_tweets(claims: list[Claim], detector: Detector) -> dict[str, object]:
    gold, passes = _gold(claims), _passes(claims, detector)

    def balanced(rows: NDArray[np.int_]) -> float:
        is_right, is_claim = (gold == passes)[rows], gold[rows]
        return round(float(is_right[is_claim].mean() + is_right[~is_claim].mean()) / 2, 4)

    return {
        **_scores(gold, passes),
        "balanced_accuracy": balanced(np.arange(len(gold))),
        "interval": [round(end, 4) for end in bootstrap_interval(balanced, len(gold))],
    }


def _on_speeches(claims: list[Claim], detector: Detector) -> dict[str, float]:
    return _scores(_gold(claims), _passes(claims, detector))


def _gold(claims: list[Claim]) -> NDArray[np.bool_]:
    return np.array([claim.label == "checkable" for claim in claims])


def _passes(claims: list[Claim], detector: Detector) -> NDArray[np.bool_]:
    return np.array([isinstance(d, Detection) and d.checkable for d in detector.detect(claims)])


def _scores(gold: NDArray[np.bool_], passes: NDArray[np.bool_]) -> dict[str, float]:
    scores = {"n": len(gold), "accuracy": round(accuracy_score(gold, passes), 4)}
    return scores | ({"recall": round(recall_score(gold, passes), 4)} if gold.any() else {})


if __name__ == "__main__":
    run(main)
