"""Fit the network that tells the sentences which take something back."""

import csv
import gzip
import json
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold
from sklearn.neural_network import MLPClassifier

from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.evidence.retraction_kinds import (
    KINDS,
    NONE,
    RETRACTIONS_FILE,
    RetractionKinds,
    without_shouting,
)
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Page, RawPage
from claimseek.storage.jsonl import write_json
from claimseek.storage.vectors import Vectors, VectorSpace
from claimseek.text.sentences import split_sentences
from claimseek.text.words import count_words
from shipped.verdicts.public_sets import json_lines
from stages._shell import run

_SENTENCES = Path(__file__).with_name("retractions_sentences.tsv")
_SEED, _FOLDS, _HIDDEN, _NETWORKS = 0, 5, 64, 5
_LEADS, _SENTENCES_A_PAGE, _LABELS, _UNTIDY = 600, 40, 600, 1500
_ORDINARY_PASSING = 0.005


def main(data: Path = Path("data"), scores: Path = Path("shipped/scores/retractions.json")) -> None:
    """Write the weights, and the cross-validated share of each group of sentences that passes."""
    with _SENTENCES.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    ordinary = list(_ordinary(data))
    negatives = {"ordinary": ordinary, "label": _labels(ordinary), "untidy": _untidy(data)}
    for group, texts in negatives.items():
        rows += [{"kind": NONE, "language": group, "sentence": text} for text in texts]
    embedder = Embedder(EmbedderSettings(), Runtime(RuntimeSettings()))
    vectors = embedder.documents([without_shouting(row["sentence"]) for row in rows])
    kinds = np.array([KINDS.index(row["kind"]) for row in rows])
    languages = np.array([row["language"] for row in rows])

    held_out = np.zeros(len(rows))
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=_SEED)
    for seen, unseen in folds.split(vectors, kinds):
        fitted = _fit(vectors[seen], kinds[seen], embedder.space)
        held_out[unseen] = 1 - fitted.probabilities(vectors[unseen])[:, 0]
    is_ordinary = np.isin(languages, ["ordinary", "untidy"])
    threshold = round(float(np.quantile(held_out[is_ordinary], 1 - _ORDINARY_PASSING)), 4)

    groups = {
        "positives": kinds > 0,
        "english_positives": (kinds > 0) & (languages == "en"),
        "other_positives": (kinds > 0) & (languages != "en"),
        **{kind: kinds == number for number, kind in enumerate(KINDS) if number},
        "hard_negatives": (kinds == 0) & ~np.isin(languages, list(negatives)),
        **{group: languages == group for group in negatives},
    }
    passing = {
        name: {"n": int(own.sum()), "passes": round(float((held_out[own] > threshold).mean()), 4)}
        for name, own in groups.items()
    }
    write_json(scores, {"threshold": threshold} | passing)
    shipped = _fit(vectors, kinds, embedder.space)._replace(threshold=threshold)
    np.savez(RETRACTIONS_FILE, **shipped._asdict())


def _ordinary(data: Path) -> Iterator[str]:
    """Sentences of Wikipedia and of web pages in many languages, taken to take nothing back."""
    chooser = random.Random(_SEED)
    leads = gzip.decompress((data / "wikipedia/leads.jsonl.gz").read_bytes()).splitlines()
    for line in chooser.sample(leads, _LEADS):
        yield from _some_sentences(json.loads(line)["extract"], "en", 1, chooser)
    for path in sorted((data / "pages").glob("*.html")):
        page = extract_page(RawPage(source=path.name, body=path.read_bytes()), ExtractSettings())
        if not isinstance(page, Page):
            raise ValueError(f"{path}: {page.reason}")
        yield from _some_sentences(page.text, page.language, _SENTENCES_A_PAGE, chooser)


def _untidy(data: Path) -> list[str]:
    """Lines of the pages that WiCE's training claims cite, with their teasers and comments."""
    rows = json_lines(data / "wice/non_supported_tokens_train.jsonl")
    lines = sorted({line for row in rows for line in row["evidence"] if count_words(line) > 2})
    return random.Random(_SEED).sample(lines, _UNTIDY)


def _labels(sentences: list[str]) -> list[str]:
    """Words as headings and menus have them. Without these, being short would be suspect."""
    words = {word for text in sentences for word in text.split() if word.isalpha()}
    chosen = random.Random(_SEED).sample(sorted(word for word in words if len(word) > 4), _LABELS)
    return [word.capitalize() + end for word, end in zip(chosen, cycle(["", "", "", ":"]))]


def _some_sentences(text: str, language: str, most: int, chooser: random.Random) -> list[str]:
    sentences = [span.of(text) for span in split_sentences(text, language)]
    return chooser.sample(sentences, min(most, len(sentences)))


def _fit(vectors: Vectors, kinds: NDArray[np.int64], space: VectorSpace) -> RetractionKinds:
    """One network errs by its seed, so several stand side by side and share the logits."""
    networks = [
        MLPClassifier(
            (_HIDDEN,), alpha=0.03, learning_rate_init=0.01, tol=1e-3, random_state=seed
        ).fit(vectors, kinds)
        for seed in range(_NETWORKS)
    ]
    return RetractionKinds(
        hidden=np.hstack([each.coefs_[0] for each in networks]),
        hidden_bias=np.hstack([each.intercepts_[0] for each in networks]),
        output=np.vstack([each.coefs_[1] for each in networks]) / _NETWORKS,
        output_bias=np.mean([each.intercepts_[1] for each in networks], axis=0),
        threshold=0.5,
        revision=space.revision,
        document_prefix=space.document_prefix,
    )


if __name__ == "__main__":
    run(main)
