"""Fit the detector that ships, on our own sentences, and set its threshold on PoliClaim."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, recall_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from claimseek.claims.default_detector import (
    DEFAULT_DETECTOR,
    DefaultDetector,
    DetectorCard,
    features,
    likeness,
)
from claimseek.claims.detection import Detection, Detector
from claimseek.classifiers.settings import DetectSettings
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import DetectionData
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


def main(
    sentences: Path = Path("shipped/detector_sentences.tsv"),
    policlaim: Path = Path("data/policlaim"),
    scores: Path = Path("shipped/scores/detector.json"),
) -> None:
    """Write the detector into the package. PoliClaim's test split is only scored."""
    runtime = Runtime(RuntimeSettings(device="cpu"))
    embedder = Embedder(EmbedderSettings(), runtime)
    rows = [line.split("\t") for line in sentences.read_text(encoding="utf-8").splitlines()[1:]]
    labels, languages, kinds, texts = map(np.array, zip(*rows, strict=True))
    gold = labels == "checkable"
    examples = features(texts.tolist(), embedder)
    weights, held_out = _fit(examples, gold, kinds)

    speeches = load_dataset(DetectionData(reader="policlaim", path=policlaim)).claims
    tuning = [claim for claim in speeches if claim.split in (TRAIN, DEV)]
    card = DetectorCard(embedder=DEFAULT_EMBEDDER, max_tokens=_EMBEDDER_WINDOW, threshold=0)
    model = DefaultDetector(card, examples, weights)
    found = model.probabilities([c.text for c in tuning if c.label == "checkable"], embedder)
    threshold = float(np.floor(1000 * np.quantile(found, 1 - _RECALL, method="lower")) / 1000)
    model._replace(card=card.model_copy(update={"threshold": threshold})).write(DEFAULT_DETECTOR)

    detector = Detector(None, DetectSettings(), runtime, embedder)
    passes = held_out >= threshold
    write_json(
        scores,
        {
            "tuning": _on_speeches(tuning, detector),
            TEST: _on_speeches([claim for claim in speeches if claim.split == TEST], detector),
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


def _on_speeches(claims: list[Claim], detector: Detector) -> dict[str, float]:
    passes = [isinstance(each, Detection) and each.checkable for each in detector.detect(claims)]
    return _scores(np.array([claim.label == "checkable" for claim in claims]), np.array(passes))


def _scores(gold: NDArray[np.bool_], passes: NDArray[np.bool_]) -> dict[str, float]:
    scores = {"n": len(gold), "accuracy": round(accuracy_score(gold, passes), 4)}
    return scores | ({"recall": round(recall_score(gold, passes), 4)} if gold.any() else {})


if __name__ == "__main__":
    run(main)
