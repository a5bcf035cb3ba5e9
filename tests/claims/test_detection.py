"""The detector that ships. Its own examples stand in for the embedder, which tests do not have."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from claimseek.check.checker import Checker
from claimseek.claims.default_detector import DefaultDetector, as_read
from claimseek.claims.detection import Detector
from claimseek.claims.posts import is_post
from claimseek.classifiers.settings import DetectSettings
from claimseek.models import embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import DEFAULT_EMBEDDER, RuntimeSettings
from claimseek.records import Claim

SENTENCES = Path(__file__).parents[2] / "shipped/detector_sentences.tsv"
ROWS = [line.split("\t") for line in SENTENCES.read_text(encoding="utf-8").splitlines()[1:]]
SHIPPED = DefaultDetector.read()
VECTORS = {
    as_read(row[3]): each[:384] / 127 for row, each in zip(ROWS, SHIPPED.examples, strict=True)
}


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The embedders that were asked for vectors. A token is a character."""
    embedders = []

    def queries(self, texts):
        embedders.append(self)
        return np.stack([VECTORS[text.strip()] for text in texts])

    counter = SimpleNamespace(counts=lambda texts: list(map(len, texts)))
    monkeypatch.setattr(embedder, "locate", lambda name: SimpleNamespace(name=name, revision=name))
    monkeypatch.setattr(embedder.Embedder, "queries", queries)
    monkeypatch.setattr(embedder.Embedder, "tokenizer", counter)
    return embedders


def passes(texts, **settings):
    detector = Detector(None, DetectSettings(**settings), Runtime(RuntimeSettings(device="cpu")))
    return [each.checkable for each in detector.detect([Claim(id="1", text=t) for t in texts])]


def test_it_was_fitted_on_the_default_embedder_and_leans_to_recall():
    assert SHIPPED.card.embedder == DEFAULT_EMBEDDER
    assert SHIPPED.card.threshold < 0.5


@pytest.mark.parametrize("kind", ["promise", "item", "contact", "plan", "attributed", "negative"])
def test_its_examples_of_facts_pass(kind):
    assert set(passes([text for _, _, genre, text in ROWS if genre == kind])) == {True}


@pytest.mark.parametrize("kind", ["greeting", "lead_in", "offer", "refusal"])
def test_its_examples_of_courtesies_and_refusals_do_not(kind):
    assert set(passes([text for _, _, genre, text in ROWS if genre == kind])) == {False}


def test_posts_are_told_apart_by_their_words():
    # Longer ones would pass unread, as a token is a character here.
    short = (row for row in ROWS if len(as_read(row[3])) < SHIPPED.card.max_tokens)
    posts = [(label, text) for label, _, genre, text in short if genre == "post" and is_post(text)]
    assert not any(passes([text for label, text in posts if label == "not_checkable"]))
    assert np.mean(passes([text for label, text in posts if label == "checkable"])) > 0.9


def test_a_post_has_its_own_threshold_unless_one_is_set():
    assert SHIPPED.threshold("Shipping is free.") == SHIPPED.card.threshold
    assert SHIPPED.threshold("Shipping is free. #deal") == SHIPPED.card.post_threshold
    assert passes(["Hello! #monday"], threshold=0) == [True]


def test_links_do_not_make_a_post_too_long_to_read():
    assert passes(["Hello!" + " https://t.example/a1B2c3" * 9]) == [False]


def test_the_threshold_can_be_set():
    texts = ["Hello!", "Shipping is free."]
    assert passes(texts) == [False, True]
    assert passes(texts, threshold=0) == [True, True]
    assert passes(texts, threshold=1) == [False, False]


def test_a_sentence_beyond_the_embedders_window_passes():
    window = SHIPPED.card.max_tokens
    assert passes(["Hello!".rjust(window), "Hello!".rjust(window + 1)]) == [False, True]


def test_no_sentences_give_no_detections():
    assert passes([]) == []


@pytest.mark.parametrize(
    ("settings", "is_shared"),
    [
        ({}, True),
        ({"embedder.model": DEFAULT_EMBEDDER}, True),
        ({"embedder.model": "someone/another"}, False),
        ({"embedder.pooling": "cls"}, False),
    ],
)
def test_a_checker_shares_its_embedder_unless_that_was_changed(asked, settings, is_shared):
    endpoint = {"chat.base_url": "http://unused.invalid/v1"}
    checker = Checker(verifier="chat:never-asked", settings=settings | endpoint)
    checker._detector.detect([Claim(id="1", text="Hello!")])
    (used,) = asked
    assert (used is checker.finder.embedder) == is_shared
    assert used.revision == DEFAULT_EMBEDDER
