import numpy as np
import pytest
from sklearn.metrics import f1_score

from claimseek.errors import ClaimseekError
from claimseek.evaluation.comparison import as_the_majority, compare, mean_interval
from claimseek.evaluation.outcomes import (
    DetectionOutcome,
    LabelOutcome,
    parse_outcomes,
    write_outcomes,
)
from claimseek.evaluation.significance import f1_statistic, mcnemar


def disagreeing(only_a, only_b, both=0):
    a = [True] * only_a + [False] * only_b + [True] * both
    return a, [False] * only_a + [True] * (only_b + both)


def outcomes(right, claim_hash="0"):
    shared = {"split": "test", "language": "en", "claim_hash": claim_hash, "gold": "true"}
    return [
        LabelOutcome(
            id=str(n), predicted="true" if ok else None, confidence=None, failure=None, **shared
        )
        for n, ok in enumerate(right)
    ]


@pytest.mark.parametrize(
    ("counts", "chi_squared", "p"),
    [((31, 136), 64.77, 8.4e-16), ((198, 229), 2.11, 0.147), ((0, 5), 3.2, 2 / 32), ((0, 0), 0, 1)],
)
def test_mcnemar_gives_the_papers_figures_and_is_exact_on_few(counts, chi_squared, p):
    test = mcnemar(*disagreeing(*counts, both=9))
    assert (test.only_a, test.only_b, round(test.chi_squared, 2)) == (*counts, chi_squared)
    assert test.p == pytest.approx(p, rel=0.01)


def test_the_resampled_f1_is_that_of_scikit_learn():
    gold, predicted = np.random.default_rng(0).choice(list("abcd"), (2, 12)).tolist()
    rows = np.array([0, 0, 3, 5, 5, 11])
    picked = [gold[at] for at in rows], [predicted[at] for at in rows]
    assert f1_statistic(gold, predicted, None)(rows) == pytest.approx(
        f1_score(*picked, average="macro")
    )
    of_a = f1_score(gold, predicted, labels=["a"], average="macro")
    assert f1_statistic(gold, predicted, "a")(np.arange(12)) == pytest.approx(of_a)


def test_the_interval_is_paired_by_claim():
    a, b = map(outcomes, disagreeing(20, 60, both=320))
    accuracy, f1 = compare([a], [b[::-1]], positive=None)
    error = 1.96 * ((0.2 - 0.1**2) / 400) ** 0.5
    assert (accuracy.n, accuracy.a, accuracy.b) == (400, 0.85, 0.95)
    assert accuracy.interval == pytest.approx((0.1 - error, 0.1 + error), abs=0.005)
    assert (f1.measure, f1.tests) == ("macro-F1", [])


def test_seeds_are_averaged_and_each_is_tested():
    a, b = zip(*(map(outcomes, disagreeing(*n, both=10)) for n in ((0, 10), (4, 6))), strict=True)
    accuracy, _ = compare(a, b, positive=None)
    assert (accuracy.a, accuracy.b) == pytest.approx((0.6, 0.9))
    assert [test[:2] for test in accuracy.tests] == [(0, 10), (4, 6)]


def test_sentences_that_got_an_article_in_either_run_are_also_compared_apart(tmp_path):
    a, b = map(outcomes, disagreeing(1, 3, both=4))
    b = [DetectionOutcome(**dict(row), has_article=at in (1, 2, 7)) for at, row in enumerate(b)]
    for name, kind, rows in (("a", LabelOutcome, a), ("b", DetectionOutcome, b[::-1])):
        write_outcomes(tmp_path / name, kind, rows)
    a, b = (parse_outcomes((tmp_path / name).read_text(), DetectionOutcome) for name in "ab")
    whole, _, linked, _ = compare([a], [b], positive=None)
    assert (whole.split, whole.n, linked.split, linked.n) == ("test", 8, "test, with an article", 3)
    assert (linked.a, linked.b, linked.tests[0][:2]) == (pytest.approx(1 / 3), 1, (0, 2))


def test_the_majority_is_that_of_each_splits_labelled_claims():
    rows = [("dev", "a"), ("dev", "b"), ("dev", "a"), ("test", "b"), ("test", None), ("test", None)]
    (row,) = outcomes([False])
    run = [row.model_copy(update={"split": split, "gold": gold}) for split, gold in rows]
    assert [row.predicted for row in as_the_majority(run)] == list("aaabbb")


def test_the_mean_over_seeds_has_an_interval_if_they_share_their_claims():
    half, all_ = outcomes([True, False] * 200), outcomes([True] * 400)
    ends = mean_interval([half, all_], "test", of_f1=False)
    assert ends == pytest.approx((0.75 - 0.0245, 0.75 + 0.0245), abs=0.003)
    assert mean_interval([half, all_[1:]], "test", of_f1=False) is None
    assert mean_interval([half], "dev", of_f1=False) is None


def test_runs_on_different_claims_are_refused():
    for other in (outcomes([True]), outcomes([True, True], claim_hash="1")):
        with pytest.raises(ClaimseekError, match="not on the same claims"):
            compare([outcomes([True, True])], [other], None)


def test_outcomes_survive_their_file(tmp_path):
    write_outcomes(tmp_path / "a.csv", LabelOutcome, outcomes([True, False]))
    assert parse_outcomes((tmp_path / "a.csv").read_text(), LabelOutcome) == outcomes([True, False])
