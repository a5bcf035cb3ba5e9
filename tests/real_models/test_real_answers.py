"""The default models on plain answers."""

import pytest

from claimseek import Checker

MUSEUM = (
    "The Orvan Maritime Museum opened in 1987. It is closed on Mondays. An adult ticket costs 12 "
    "euros. The museum's director is Ilsa Brenholt. It was renovated in 1993 by the architect Piet "
    "Harlow. It has 14 rooms."
)


@pytest.fixture(scope="module")
def checker():
    return Checker()


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("When did the museum open?", "1987", "1993"),
        ("Who directs the museum?", "Ilsa Brenholt", "Piet Harlow"),
        ("Is the museum open on Mondays?", "No.", "Yes."),
        ("Does the museum have a café?", "The passages do not say.", "No."),
    ],
)
def test_only_the_right_short_answer_passes(checker, question, right, wrong):
    assert checker.check_answer(right, passages=MUSEUM, question=question).passed
    assert not checker.check_answer(wrong, passages=MUSEUM, question=question).passed
