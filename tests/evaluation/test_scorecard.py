import pytest

from claimseek.evaluation.scorecard import Graded, Groups, gain, scorecard

YES, NO, FALSE, OPEN = "supported", "unsupported", "refuted", "not_enough_evidence"


def graded(*kinds):
    """From a count, a label, a verdict and a confidence each."""
    rows = [row for count, *row in kinds for _ in range(count)]
    return [
        Graded(id=str(at), text="", label=label, verdict=verdict, confidence=confidence)
        for at, (label, verdict, confidence) in enumerate(rows)
    ]


def in_groups(rows, size=1):
    return Groups("source", [range(at, at + size) for at in range(0, len(rows), size)])


def test_each_figure_can_be_worked_out_by_hand():
    rows = graded(
        (6, YES, YES, 0.9),
        (2, YES, OPEN, None),
        (1, FALSE, FALSE, 0.8),
        (1, FALSE, OPEN, 0.6),
        (2, OPEN, YES, 0.9),
    )
    card = scorecard(rows, in_groups(rows))
    assert card.balanced_accuracy.supported_or_not.value == (6 / 8 + 2 / 4) / 2
    assert card.balanced_accuracy.by_label.value == pytest.approx((6 / 8 + 1 / 2) / 3, abs=1e-4)
    assert card.confusion[FALSE] == {YES: 0, FALSE: 1, OPEN: 1}
    assert dict(card.calibration[YES]) == {
        "rows": 8,
        "confidence": 0.9,
        "right": 0.75,
        "error": 0.15,
    }
    assert [each.confidence for each in card.errors] == [0.9, 0.9, 0.6, None, None]


def test_the_label_unsupported_allows_either_objection_and_rates_neither():
    rows = graded((2, YES, YES, 0.9), (1, NO, FALSE, 0.7), (1, NO, OPEN, 0.7))
    card = scorecard(rows, in_groups(rows))
    assert (card.errors, list(card.calibration), card.balanced_accuracy.by_label) == (
        (),
        [YES],
        None,
    )


def test_a_few_right_rows_give_no_certainty():
    rows = graded((4, YES, YES, 0.9), (4, NO, OPEN, 0.7))
    accuracy = scorecard(rows, in_groups(rows)).balanced_accuracy.supported_or_not
    assert (accuracy.value, accuracy.low < 0.8) == (1, True)


def test_the_interval_is_the_usual_one_and_widens_if_groups_err_together():
    rows = graded(*[(n, label, said, 0.9) for n, label, said in [(160, YES, YES), (40, YES, OPEN)]])
    rows += graded((160, NO, OPEN, 0.9), (40, NO, YES, 0.9))
    alone, grouped = (
        scorecard(rows, in_groups(rows, size)).balanced_accuracy.supported_or_not
        for size in (1, 20)
    )
    assert alone.high - alone.low == pytest.approx(2 * 1.96 * (0.8 * 0.2 / 400) ** 0.5, rel=0.1)
    assert grouped.high - grouped.low > 3 * (alone.high - alone.low)


def test_labels_on_one_side_have_no_balanced_accuracy():
    rows = graded((3, YES, YES, 0.9))
    assert dict(scorecard(rows, in_groups(rows)).balanced_accuracy) == dict.fromkeys(
        ["supported_or_not", "by_label"]
    )


def test_a_gain_is_measured_in_pairs():
    others = [(30, NO, OPEN, 0.9), (20, NO, YES, 0.9)]
    before = graded((20, YES, YES, 0.9), (30, YES, OPEN, 0.9), *others)
    after = graded((26, YES, YES, 0.9), (24, YES, OPEN, 0.9), *others)
    gained = gain(before, after, in_groups(before)).supported_or_not
    assert (gained.value, gained.low > 0) == (0.06, True)
    assert set(dict(gain(after, after, in_groups(after)).supported_or_not).values()) == {0}
