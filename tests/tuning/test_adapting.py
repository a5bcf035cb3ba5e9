import numpy as np
import pytest
from scipy.special import softmax

from claimseek.tuning.adapting import Example, adapted
from claimseek.tuning.folds import folds_of
from claimseek.verdicts.calibration import Calibration, Chances
from claimseek.verdicts.correction import corrected
from claimseek.verdicts.reader import Weights

DEFAULT = Weights(None, Calibration(lines=dict.fromkeys(Chances._fields, (0.9, 0.1))))
WIDTH = 20


def examples(count, seed, *, strictness=0, in_states=0, names=Chances._fields, share=0.5):
    """The odds know the verdict, but are too strict. One state may know it better."""
    generator = np.random.default_rng(seed)
    for group, verdict in enumerate(generator.choice(3, count, p=[share, *[(1 - share) / 2] * 2])):
        logits = generator.normal(size=3) + 2 * np.eye(3)[verdict] - [strictness, 0, 0]
        states = generator.normal(size=WIDTH) + in_states * np.eye(WIDTH)[verdict]
        signals = np.hstack([logits[1:] - logits[0], states], dtype=np.float32)
        yield Example(signals, names[verdict], group)


def verdicts(weights, rows):
    return [
        weights.calibration.verdict(
            Chances(*softmax([0, *each.signals[:2]]))
            if weights.correction is None
            else corrected(each.signals, weights.correction)
        )
        for each in rows
    ]


def accuracy(weights, **kind):
    rows = list(examples(1500, 99, **kind))
    both = zip(verdicts(weights, rows), rows, strict=True)
    return np.mean([(said == "supported") == (row.label == "supported") for (said, _), row in both])


def test_a_few_dozen_rows_move_the_threshold():
    tuned = adapted(DEFAULT, list(examples(40, 0, strictness=2.5)))
    assert len(tuned.correction) == 3
    assert accuracy(tuned, strictness=2.5) > accuracy(DEFAULT, strictness=2.5) + 0.15


def test_several_hundred_rows_find_what_the_states_know_and_the_confidence_holds():
    tuned = adapted(DEFAULT, list(examples(300, 0, in_states=3)))
    assert accuracy(tuned, in_states=3) > accuracy(DEFAULT, in_states=3) + 0.08
    rows = list(examples(1500, 1, in_states=3))
    both = zip(verdicts(tuned, rows), rows, strict=True)
    sure, right = np.mean([(c, said == row.label) for (said, c), row in both if c], axis=0)
    assert sure == pytest.approx(right, abs=0.04)


def test_rare_supported_rows_are_still_confirmed_with_an_honest_confidence():
    tuned = adapted(DEFAULT, list(examples(400, 0, share=0.2)))
    rows = list(examples(2000, 1, share=0.2))
    both = zip(verdicts(tuned, rows), rows, strict=True)
    confirmed = [(c, row.label == said) for (said, c), row in both if said == "supported"]
    sure, right = np.mean(confirmed, axis=0)
    assert right * len(confirmed) > 0.8 * 0.2 * len(rows)
    assert sure == pytest.approx(right, abs=0.08)


def test_states_that_know_nothing_do_no_harm():
    assert accuracy(adapted(DEFAULT, list(examples(300, 0)))) > accuracy(DEFAULT) - 0.02


@pytest.mark.parametrize("other", ["unsupported", "refuted", "not_enough_evidence"])
def test_two_labels_leave_the_default_to_tell_false_from_unstated(other):
    tuned = adapted(DEFAULT, list(examples(200, 0, names=("supported", other, other))))
    rows = [each for each in examples(300, 1) if each.label != "supported"]
    right = [said == row.label for (said, _), row in zip(verdicts(tuned, rows), rows, strict=True)]
    assert np.mean(right) > 0.7
    assert tuned.calibration.lines["refuted"] == DEFAULT.calibration.lines["refuted"]


@pytest.mark.parametrize("names", [Chances._fields, ("supported", "unsupported", "unsupported")])
def test_strange_states_can_leave_a_supported_claim_open_but_never_refute_it(names):
    tuned = adapted(DEFAULT, list(examples(200, 0, in_states=3, names=names)))
    strange = Example(np.hstack([[-1, -4], 30 * np.eye(WIDTH)[1]]), "supported", 0)
    assert verdicts(DEFAULT, [strange])[0][0] == "supported"
    assert verdicts(tuned, [strange])[0][0] == "not_enough_evidence"


def test_a_model_that_read_too_few_rows_keeps_its_weights():
    assert adapted(DEFAULT, list(examples(10, 0))) is adapted(DEFAULT, []) is DEFAULT


def test_a_group_stays_in_one_fold_and_each_fold_has_both_labels():
    groups, labels = [at // 3 for at in range(60)], [at < 15 for at in range(60)]
    folds = folds_of(labels, groups)
    assert sorted(at for fold in folds for at in fold) == list(range(60))
    assert [len({groups[at] for at in fold}) for fold in folds] == [4] * 5
    assert [sum(labels[at] for at in fold) for fold in folds] == [3] * 5
