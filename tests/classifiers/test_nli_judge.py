import numpy as np
import pytest

from claimseek.classifiers import judge as judging
from claimseek.classifiers.examples import Example
from claimseek.classifiers.settings import JudgeSettings
from claimseek.models.pairs import PairModel
from claimseek.records import Failure
from tests.support.doubles import WordEncoder, claim

CLAIM = "The bridge opened in 1987."
RELATIONS = {
    "The bridge opened in 1987.": "entailment",
    "The bridge opened in 1990.": "contradiction",
    "The bridge opened long ago.": "neutral",
    "Cats purr.": "contradiction",
}


@pytest.fixture
def judge(tiny, runtime, monkeypatch):
    def logits(model, pairs, title):
        said = (next(RELATIONS[key] for key in RELATIONS if key in text) for _, text in pairs)
        return [9.0 * np.equal([model.outputs], relation) for relation in said]

    monkeypatch.setattr(PairModel, "logits", logits)
    monkeypatch.setattr(judging, "Embedder", lambda *_: WordEncoder())
    settings = JudgeSettings(kind="nli", model=tiny.nli)
    return lambda *examples: judging.judge(examples, settings, runtime)


def test_evidence_on_the_topic_is_complete_if_it_settles_the_claim_either_way(judge):
    texts = ["Cats purr.", *RELATIONS]
    made = judge(*(Example(claim(CLAIM), (text,)) for text in texts))
    assert [each.label for each in made] == [
        "irrelevant", "complete", "complete", "partial", "irrelevant",
    ]  # fmt: skip
    assert all(sum(each.probabilities.values()) == pytest.approx(1, abs=1e-5) for each in made)


def test_one_sentence_on_the_topic_is_enough_in_a_long_chunk(judge):
    padding = " ".join(f"Word{number} is here." for number in range(40))
    (made,) = judge(Example(claim(CLAIM), (f"{padding} The bridge opened long ago.",)))
    assert made.label == "partial"


def test_no_evidence_is_irrelevant_and_a_failed_search_stays_a_failure(judge):
    failed = Example(claim(CLAIM), (), Failure(reason="no page could be read"))
    made = judge(Example(claim(CLAIM), ()), failed)
    assert [(each.label, each.failure) for each in made] == [
        ("irrelevant", None),
        (None, "no page could be read"),
    ]
