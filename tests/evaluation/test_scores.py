import json

import pytest

from claimseek.datasets.settings import CHECKABILITY, VERDICTS
from claimseek.evaluation.classification import score_predictions
from claimseek.evaluation.evidence import Assessment, score_evidence
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.selection import quote
from claimseek.records import Chunk, Findings, GoldSpan, Prediction, Span
from tests.support.doubles import claim, page

TEXT = "A rumour spread. Bees make honey. The bridge is old. It opened in 1998."
PAGES = {"page": page(TEXT)}
RUMOUR, BRIDGE, OPENED = Span(0, 16), Span(34, 52), Span(53, 71)


def scores(labels, gold, predicted, languages=None):
    claims = [
        claim(id=str(n), label=label, split="test", language=languages[n] if languages else "en")
        for n, label in enumerate(gold)
    ]
    predictions = [
        Prediction(
            claim_id=str(n),
            classifier="x",
            precision="fp32",
            label=label,
            failure=None if label else "no",
        )
        for n, label in enumerate(predicted)
    ]
    metrics = score_predictions(claims, predictions, labels)
    json.dumps(metrics, allow_nan=False)
    return metrics["test"]


def test_claims_that_were_also_trained_on_are_counted():
    texts = [("It is old.", "train"), ("it is  old.", "test"), ("It is new.", "test")]
    claims = [claim(text, str(n), split=split) for n, (text, split) in enumerate(texts)]
    made = [Prediction(claim_id=n, classifier="x", precision=None, failure="no") for n in "12"]
    assert score_predictions(claims, made, CHECKABILITY)["test"]["seen_in_training"] == 1


def test_detection_scores_the_checkable_class_beside_the_majority():
    yes, no = "checkable", "not_checkable"
    found = scores(CHECKABILITY, [yes, yes, yes, no, no], [yes, no, no, yes, no])
    assert [found[k] for k in ("n", "accuracy", "precision", "recall", "f1")] == [
        5,
        0.4,
        0.5,
        0.3333,
        0.4,
    ]
    assert found["majority"] == {"accuracy": 0.6, "precision": 0.6, "recall": 1.0, "f1": 0.75}


def test_scores_come_with_their_intervals():
    found = scores(CHECKABILITY, ["checkable"] * 400, ["checkable", "not_checkable"] * 200)
    assert found["interval"]["accuracy"] == pytest.approx({"low": 0.451, "high": 0.549}, abs=0.005)
    assert found["interval"]["f1"]["low"] < found["f1"] < found["interval"]["f1"]["high"]


def test_macro_f1_counts_a_class_never_predicted_as_zero_and_skips_an_absent_one():
    found = scores(VERDICTS, ["supported", "refuted"], ["supported", "supported"])
    assert found["f1"] == pytest.approx((2 / 3 + 0) / 2, abs=1e-4)


def test_a_failed_prediction_is_wrong_and_an_unlabelled_claim_is_counted_apart():
    found = scores(VERDICTS, ["supported", "supported", None], ["supported", None, "refuted"])
    assert [found[k] for k in ("n", "accuracy", "failed", "unlabelled")] == [2, 0.5, 1, 1]
    assert scores(VERDICTS, [None], ["refuted"])["f1"] is None


def test_scores_by_language():
    found = scores(
        VERDICTS, ["refuted", "refuted", None], ["refuted", "supported", None], ["en", "hi", "zh"]
    )
    assert {code: own["f1"] for code, own in found["languages"].items()} == {"en": 1, "hi": 0}


def gold(*spans):
    return tuple(GoldSpan(source="page", start=span.start, end=span.end) for span in spans)


def assess(gold_sets, *spans):
    evidence = [quote(Excerpt(PAGES["page"], span, 1.0)) for span in spans]
    own = claim(sources=("page", "lost"), split="test", gold=gold_sets)
    findings = Findings(claim_id="1", evidence=evidence, similarity=0.25 * len(spans) or None)
    judgement = Prediction(
        claim_id="1", classifier="chat", precision=None, label="partial" if spans else None
    )
    return Assessment(own, findings, PAGES, {} if spans else {"page": "later"}, judgement)


def test_evidence_is_complete_when_one_whole_gold_set_lies_in_it():
    both = gold(BRIDGE, OPENED)
    assert assess([both], BRIDGE, OPENED).coverage() == (2, 2)
    assert assess([both], BRIDGE, OPENED).coverage(pieces=1) == (1, 2)
    assert assess([both], BRIDGE, Span(53, 66)).coverage() == (1, 2)
    assert assess([both, gold(RUMOUR)], BRIDGE, RUMOUR).coverage() == (1, 1)
    assert assess([gold(Span(34, 71))], BRIDGE, OPENED).coverage() == (1, 1)


def test_gold_can_be_quoted_and_what_the_page_lacks_is_never_found():
    def found(**fields):
        return assess([(GoldSpan(**{"source": "page"} | fields),)], OPENED).coverage().found

    assert found(quote="It opened\nin 1998.") == found(quote="It opened", start=0, end=9) == 1
    assert found(quote="It closed.") == found(start=900, end=950) == 0
    assert found(source="lost", quote="It opened") == 0


def test_evidence_metrics():
    assessments = [
        assess([gold(BRIDGE, OPENED)], BRIDGE),
        assess([gold(OPENED)], OPENED),
        assess([gold(RUMOUR)], OPENED),
        assess([]),
    ]
    ends = ["threshold", "budget", "budget", "end"]
    chunks = [Chunk(page_id="page", span=RUMOUR, ended_by=cut) for cut in ends]
    found = score_evidence(assessments, chunks, "bf16")["test"]
    assert [row["partial"] for row in found.pop("agreement")["by_gold"].values()] == [1, 1, 1]
    assert found == {
        "n": 3,
        "complete": 0.3333,
        "recall": 0.5,
        "first_piece": {"complete": 0.3333, "recall": 0.5},
        "lead": {"complete": 0.3333, "recall": 0.3333},
        "ceiling": {"complete": 1.0, "recall": 1.0},
        "claims": 4,
        "without_evidence": 1,
        "mean_words": 3.0,
        "pages": {"read": 1, "failed": 1},
        "guarded": {"fact_check": 0, "later": 1},
        "similarity": 0.25,
        "judged": {"n": 4, "complete": 0, "partial": 0.75, "irrelevant": 0, "failed": 0.25},
        "chunks": 4,
        "cuts": {"threshold": 1, "budget": 2},
        "model_precision": "bf16",
    }
