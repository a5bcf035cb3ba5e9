"""Train the detector that ships, on our own sentences, and set its threshold on PoliClaim."""

from pathlib import Path

import numpy as np
from sklearn.metrics import accuracy_score, recall_score

from claimseek.claims.detection import DEFAULT_DETECTOR, Detection, Detector
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import DetectorSettings, DetectSettings
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import CHECKABILITY, DetectionData
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import DEV, TEST, TRAIN, Claim
from claimseek.storage.jsonl import write_json
from stages._shell import run

# A missed claim is never checked, while a needless check costs only time.
_RECALL = 0.9


def main(
    sentences: Path = Path("shipped/detector_sentences.tsv"),
    policlaim: Path = Path("data/policlaim"),
    scores: Path = Path("shipped/scores/detector.json"),
) -> None:
    """Write the detector into the package. PoliClaim's test split is only scored."""
    runtime = Runtime(RuntimeSettings(precision="fp32"))
    speeches = load_dataset(DetectionData(reader="policlaim", path=policlaim)).claims
    ours = load_dataset(DetectionData(path=sentences, dev_share=0, test_share=0)).claims
    examples = [Example(claim, ()) for claim in ours]
    train_classifier(
        DEFAULT_DETECTOR, examples, CHECKABILITY, DetectorSettings(kind="probe"), runtime
    )

    tuning = [claim for claim in speeches if claim.split in (TRAIN, DEV)]
    found = _detect([claim for claim in tuning if claim.label == "checkable"], runtime)
    threshold = round(float(np.quantile([each.probability for each in found], 1 - _RECALL)), 3)
    Card.read(DEFAULT_DETECTOR).model_copy(update={"threshold": threshold}).write(DEFAULT_DETECTOR)

    splits = {"tuning": tuning, TEST: [claim for claim in speeches if claim.split == TEST]}
    write_json(scores, {split: _scores(claims, runtime) for split, claims in splits.items()})


def _detect(claims: list[Claim], runtime: Runtime) -> list[Detection]:
    found = Detector(None, DetectSettings(), runtime).detect(claims)
    return [each if isinstance(each, Detection) else Detection(False, 0) for each in found]


def _scores(claims: list[Claim], runtime: Runtime) -> dict[str, float]:
    pair = [c.label == "checkable" for c in claims], [d.checkable for d in _detect(claims, runtime)]
    return {
        "n": len(claims),
        "accuracy": round(accuracy_score(*pair), 4),
        "recall": round(recall_score(*pair), 4),
    }


if __name__ == "__main__":
    run(main)
