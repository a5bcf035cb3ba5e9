"""A linear model of exact wording: TF-IDF of words, word pairs and letters. It needs no encoder."""

import json
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, Scores, labelled_inputs
from claimseek.classifiers.linear import Weights, fit_linear, linear_scores
from claimseek.classifiers.training.run import Training
from claimseek.errors import ClaimseekError
from claimseek.models.runtime import Runtime
from claimseek.records import TRAIN, Failure, LabelSet
from claimseek.storage.jsonl import write_json
from claimseek.text.lexical import terms

_VOCABULARIES = "wording.json"
_WEIGHTS = "wording.safetensors"
_letter_ngrams = CountVectorizer(
    analyzer="char_wb", ngram_range=(2, 4), preprocessor=str.casefold
).build_analyzer()


def _with_pairs(text: str) -> list[str]:
    words = terms(text)
    return words + [" ".join(pair) for pair in pairwise(words)]


def _closest_text(example: Example) -> str:
    wanted = set(terms(example.claim.text))
    return max(example.texts, key=lambda text: len(wanted.intersection(terms(text))), default="")


# Each view is scaled to unit length, so that long texts do not drown the claim.
_VIEWS: dict[str, Callable[[Example], list[str]]] = {
    "claim_letters": lambda example: _letter_ngrams(example.claim.text),
    "text_words": lambda example: _with_pairs(example.text),
    "text_pairs": lambda example: [term for term in _with_pairs(example.text) if " " in term],
    "closest_words": lambda example: _with_pairs(_closest_text(example)),
}


class WordingClassifier:
    """Reads all of a text, however long."""

    def __init__(
        self, labels: LabelSet, vocabularies: dict[str, list[str]], weights: Weights
    ) -> None:
        self.kind = "wording"
        self.precision: str | None = None
        self.labels = labels
        self.vocabularies = vocabularies
        self.weights = weights

    def features(self, examples: Sequence[Example]) -> csr_matrix:
        """The examples' TF-IDF vectors."""
        views = []
        for view, vocabulary in self.vocabularies.items():
            counter = CountVectorizer(analyzer=_VIEWS[view], vocabulary=vocabulary, dtype=float)
            counts = counter.transform(examples)
            counts.data = 1 + np.log(counts.data)
            views.append(normalize(counts.multiply(self.weights[view])))
        return hstack(views, format="csr")

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """Apply the linear model."""
        if not examples:
            return []
        return [Scores(row) for row in linear_scores(self.features(examples), self.weights)]


def load(folder: Path, card: Card, runtime: Runtime) -> WordingClassifier:
    """The model that `train` stored."""
    vocabularies = json.loads((folder / _VOCABULARIES).read_bytes())
    return WordingClassifier(card.labels, vocabularies, load_file(folder / _WEIGHTS))


def train(folder: Path, training: Training) -> WordingClassifier:
    """Fit a logistic regression over the terms that at least two training claims have."""
    labelled = labelled_inputs(training.examples, TRAIN, lambda example: example)
    examples, gold = [example for example, _ in labelled], [label for _, label in labelled]
    model = WordingClassifier(training.card.labels, {}, {})
    for view, analyze in _VIEWS.items():
        found = [term for example in examples for term in set(analyze(example))]
        names, counts = np.unique(np.array(found, dtype=object), return_counts=True)
        if (shared := counts > 1).any():
            model.vocabularies[view] = names[shared].tolist()
            model.weights[view] = (1 + np.log(len(examples) / counts[shared])).astype(np.float32)
    if len(set(gold)) < 2 or not model.vocabularies:
        raise ClaimseekError("the wording model needs two classes, and claims that share words")
    balanced = training.settings.balance_classes
    model.weights |= fit_linear(model.features(examples), gold, model.labels, balanced=balanced)
    write_json(folder / _VOCABULARIES, model.vocabularies)
    save_file(model.weights, folder / _WEIGHTS)
    return model
