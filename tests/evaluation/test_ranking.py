import numpy as np
import pytest
from scipy.stats import binomtest

from claimseek.errors import ClaimseekError
from claimseek.evaluation.outcomes import EvidenceOutcome, LabelOutcome
from claimseek.evaluation.ranking import rank, standings
from claimseek.evaluation.significance import permutation_p, share_statistic
from claimseek.report.sweep import conclusion


def evidence(size=20, **complete):
    """One run, in which the first claims of each split have complete evidence."""
    rest = {"language": "en", "claim_hash": "", "words": 1, "evidence_hash": ""}
    rest |= {"gold_spans": 1, "similarity": None, "judged": None}
    return [
        [
            EvidenceOutcome(id=f"{split}{at}", split=split, found_spans=int(at < count), **rest)
            for split, count in complete.items()
            for at in range(size)
        ]
    ]


@pytest.mark.parametrize(("only_a", "only_b"), [(0, 0), (0, 4), (2, 9)])
def test_on_shares_the_permutation_test_is_the_exact_sign_test(only_a, only_b):
    a = [True] * only_a + [False] * only_b + [True] * 5
    b = [False] * only_a + [True] * only_b + [True] * 5
    exact = binomtest(only_a, only_a + only_b).pvalue if only_b else 1
    assert permutation_p(share_statistic(a + b), len(a)) == pytest.approx(exact, abs=0.015)


def test_the_best_is_chosen_on_dev_and_has_to_prove_itself_on_test():
    settings = {
        "80": evidence(train=20, dev=10, test=0),
        "90": evidence(train=0, dev=12, test=10),
        "95": evidence(train=0, dev=11, test=20),
        "99": evidence(train=0, dev=11, test=12),
    }
    assert conclusion(rank(settings, None)) == (
        "90 is chosen on dev. On test, it is really better than 80, "
        "and is really worse than 95, and cannot be told from 99."
    )
    dev, test = standings({"90": settings["90"]}, None)
    assert (dev.split, dev.n, dev.score, test.score) == ("dev", 20, 0.6, 0.5)
    assert test.interval == pytest.approx((0.3, 0.7), abs=0.051)


def test_a_lead_must_be_wider_the_more_values_were_tried():
    def p(others, **splits):
        settings = {"best": evidence(**dict.fromkeys(splits, 16))}
        settings |= {str(number): evidence(**splits) for number in range(others)}
        return rank(settings, None).contests["0"].p

    alone = p(1, dev=10, test=10)
    assert alone == pytest.approx(2 / 2**6, abs=0.008)
    assert p(3, dev=10, test=10) == pytest.approx(3 * alone)
    assert p(3, dev=10) == pytest.approx(6 * alone)


def test_a_choice_on_the_only_split_is_called_flattering():
    ranking = rank({"a": evidence(test=3), "b": evidence(test=4)}, None)
    assert conclusion(ranking) == (
        "b is chosen on test, the only split, which flatters it. It cannot be told from a."
    )


def test_verdicts_are_ranked_by_their_mean_f1_over_seeds():
    def run(predicted):
        rest = {"split": "test", "language": "en", "claim_hash": "", "confidence": 1}
        return [
            LabelOutcome(id=str(at), gold=gold, predicted=said, failure=None, **rest)
            for at, (gold, said) in enumerate(zip("aabb", predicted, strict=True))
        ]

    settings = {"x": [run("aabb"), run("aaaa")], "y": [run("aabb"), run("aabb")[::-1]]}
    assert [each.score for each in standings(settings, None)] == [np.mean([1, 1 / 3]), 1]
    assert rank(settings, None).contests["x"].difference == pytest.approx(-1 / 3)


def test_runs_on_other_claims_are_not_ranked():
    with pytest.raises(ClaimseekError, match="not on the same claims"):
        rank({"a": evidence(test=3), "b": evidence(size=9, test=3)}, None)
