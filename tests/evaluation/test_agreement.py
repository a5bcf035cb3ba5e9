import json

import pytest
from sklearn.metrics import cohen_kappa_score

from claimseek.evaluation.agreement import judges_agreement
from claimseek.evaluation.gold import Coverage
from claimseek.records import Prediction


def pair(found, label, chance=0.0):
    probabilities = {"complete": chance} if label else {}
    made = {"claim_id": "1", "classifier": "causal", "precision": None}
    return Coverage(found, 2), Prediction(**made, label=label, probabilities=probabilities)


def test_all_some_and_none_of_a_gold_set_stand_for_the_three_labels():
    found, said = [2, 2, 2, 1, 0], ["complete", "complete", "partial", "partial", None]
    figures = judges_agreement(list(map(pair, found, said)))
    gold = ["complete"] * 3 + ["partial", "irrelevant"]
    kappa = figures["kappa"]
    assert (figures["same"]["value"], figures["majority"]) == (0.6, 0.6)
    assert kappa["value"] == pytest.approx(cohen_kappa_score(gold, list(map(str, said))), abs=1e-4)
    assert kappa["low"] < kappa["value"] < kappa["high"]
    assert figures["by_gold"]["complete"]["partial"] == 1
    assert figures["by_gold"]["irrelevant"]["failed"] == 1


def test_a_judge_with_one_answer_is_at_chance_but_may_rank_well():
    pairs = [pair(2, "complete", 0.9), pair(2, "complete", 0.6), pair(1, "complete", 0.6)]
    figures = judges_agreement(pairs)
    assert (figures["kappa"], figures["auc"]) == ({"value": 0, "low": 0, "high": 0}, 0.75)


def test_figures_stay_numbers_if_all_evidence_is_complete():
    figures = judges_agreement([pair(2, "complete")])
    assert json.loads(json.dumps(figures, allow_nan=False))["auc"] is None
