import json

import pytest

from claimseek.context.background import Background, Entity, Link, Summary
from claimseek.evaluation.calibration import Forecasts
from claimseek.evaluation.coverage import context_coverage
from claimseek.evaluation.outcomes import LabelOutcome
from claimseek.evaluation.transitions import errors, transitions
from claimseek.records import Article, Prediction
from claimseek.report.detector_plot import plot_detector
from tests.support.doubles import claim

YES, NO = "checkable", "not_checkable"


def forecasts(*rows):
    pairs = []
    for gold, chance in rows:
        answer = {"label": YES if chance > 0.5 else NO, "probabilities": {YES: chance}}
        made = Prediction(claim_id="1", classifier="x", precision=None, **answer)
        pairs.append((claim(label=gold), made))
    return Forecasts.of(pairs, YES)


def test_errors_and_calibration_match_a_count_by_hand():
    found = forecasts((YES, 1.0), (NO, 0.9), (NO, 0.95), (YES, 0.2), (None, 0.5)).metrics()
    assert (found["false_positives"], found["false_negatives"]) == (2, 1)
    assert found["calibration"] == pytest.approx(
        {"ece": (1.85 + 0.8) / 4, "brier": (0.81 + 0.9025 + 0.64) / 4}, abs=1e-4
    )


def test_without_labels_calibration_is_null_and_the_plot_is_still_drawn(tmp_path):
    empty = forecasts((None, 0.5))
    assert json.dumps(empty.metrics()["calibration"]) == '{"ece": null, "brier": null}'
    plot_detector(tmp_path / "plot.png", {"dev": empty, "test": forecasts((NO, 0.5))})
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_coverage_tells_no_article_from_could_not_ask():
    entity = Entity(text="Varno", type="LOC", start=0, end=5)
    article = Article(title="Varno", extract="A river.")
    links = [
        [Link(entity=entity, article=article, kept=True), Link(entity=entity, article=article)],
        [Link(entity=entity), Link(entity=entity), Link(entity=entity, failure="HTTP 429")],
        [],
        [],
    ]
    summaries = [
        Summary(claim_id="1", text="", failure="no"),
        *[Summary(claim_id="1", text="")] * 3,
    ]
    assert context_coverage([Background(claim_id="1", links=own) for own in links], summaries) == {
        "with_entities": 0.5,
        "with_articles": 0.25,
        "with_context": 0,
        "entities_per_claim": 1.25,
        "types": {"LOC": 5},
        "links": {"kept": 1, "filtered": 1, "no_article": 2, "could_not_ask": 1},
        "summaries": {"cut_off": 0, "failed": 1},
    }


def test_what_context_fixed_and_what_it_broke():
    def run(*predicted):
        shared = {"split": "test", "language": "en", "claim_hash": "0", "confidence": None}
        return [
            LabelOutcome(id=id_, gold=gold, predicted=said, failure=None, **shared)
            for id_, gold, said in zip(
                "abcdef", [YES, NO, YES, NO, NO, None], predicted, strict=True
            )
        ]

    def ids(groups):
        return {kind: "".join(row.id for row in rows) for kind, rows in groups.items() if rows}

    alone, with_context = run(NO, YES, YES, NO, YES, NO), run(YES, NO, None, YES, YES, YES)
    assert ids(errors(alone, YES)) == {"false positives": "be", "false negatives": "a"}
    assert ids(transitions(alone, with_context[::-1], YES)) == {
        "fixed false negatives": "a",
        "fixed false positives": "b",
        "new failures": "c",
        "new false positives": "d",
    }
