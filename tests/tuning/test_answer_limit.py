import numpy as np

from claimseek.datasets.labelled_file import LabelledRow
from claimseek.results import Answer
from claimseek.tuning.answer_limit import decided_by, fit_passing
from claimseek.tuning.grading import Outcome
from claimseek.verdicts.passing import shipped_passing


def outcomes(is_faithful, most=1.0):
    for doubt in np.linspace(0, most, 200):
        answer = Answer(id="1", passed=True, score=0.5, risk=shipped_passing().risk(doubt))
        yield Outcome(
            LabelledRow(None, "supported" if is_faithful(doubt) else "unsupported"), answer
        )


def test_the_limit_moves_to_where_the_labels_part():
    labelled = list(outcomes(lambda doubt: doubt < 0.4))
    passing = fit_passing(labelled)
    assert 0.35 < passing.limit < 0.5
    passed = [decided_by(passing, each).given.passed for each in labelled]
    assert passed == list(np.linspace(0, 1, 200) < passing.limit)


def test_no_labels_let_a_refuted_claim_pass_or_turn_the_order_round():
    assert fit_passing(outcomes(lambda doubt: doubt < 3, most=5)).limit == 1
    assert fit_passing(outcomes(lambda doubt: doubt > 0.5)) == shipped_passing()


def test_a_refusal_stays_as_it_is():
    refusal = Outcome(None, Answer(id="1", passed=True, refusal=True, risk=0))
    assert decided_by(fit_passing(outcomes(lambda doubt: doubt < 0.2)), refusal) == refusal
