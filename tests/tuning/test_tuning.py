import numpy as np
import pytest
from scipy.special import softmax

from claimseek.models.pair_states import StateModel
from claimseek.records import Span
from claimseek.tuning.calibrating import fit_calibration
from claimseek.tuning.lessons import Lesson
from claimseek.tuning.stored_states import stored_features
from claimseek.tuning.training import train_head
from claimseek.verdicts.calibration import Chances
from claimseek.verdicts.features import Features, Pair
from claimseek.verdicts.head import Head

WIDTH, TOKENS, LINES = 12, 5, 3
PLACES = [Span(at, at + 1) for at in range(TOKENS)]


def studied(count, seed):
    """One channel marks a wrong token, one an unstated token, and one the deciding line."""
    generator = np.random.default_rng(seed)
    for _ in range(count):
        verdict, token, line = generator.integers([3, TOKENS, LINES]).tolist()
        states = generator.normal(2, 1, (TOKENS + LINES, WIDTH)).astype(np.float32)
        tokens, lines = states[:TOKENS], states[TOKENS:]
        tokens[token, verdict] += 8 * bool(verdict)
        lines[line, 3] += 8
        flaws = (PLACES[token],) if verdict else ()
        lesson = Lesson(Pair("", ()), Chances._fields[verdict], flaws, (line,))
        logits = generator.normal(size=3).astype(np.float32)
        yield lesson, Features(logits, tokens, PLACES, lines, list(range(LINES)))


def test_a_head_learns_the_verdict_the_failing_word_and_the_deciding_line(tmp_path):
    train_head([[each] for each in studied(300, 0)]).save(tmp_path / "head")
    head, right = Head.load(tmp_path / "head"), []
    for lesson, features in studied(100, 1):
        statement, tokens, lines = head.answer(features)
        worst = PLACES[softmax(tokens, axis=1)[:, 0].argmin()]
        found = Chances.of(statement).verdict, (worst,) * len(lesson.flaws), (lines.argmax(),)
        right.append(found == lesson[1:])
    assert np.mean(right) > 0.9


def test_stored_states_are_read_again_without_the_model(tiny, runtime, tmp_path, monkeypatch):
    model = StateModel(tiny.nli, runtime, 64)
    pairs = [Pair("Bees make honey.", ("Otters eat fish.",) * n) for n in (1, 30)]
    first = stored_features(pairs, model, tmp_path)
    monkeypatch.setattr(model, "_in_torch", None)
    short, long = stored_features(pairs, model, tmp_path)
    assert (len(short), short[0].rows, long[-1].rows[-1]) == (1, [0], 29)
    assert np.array_equal(long[-1].tokens, first[1][-1].tokens)


def test_calibration_undoes_overconfidence_in_each_verdict():
    generator = np.random.default_rng(0)
    true = generator.normal(0, 1, (6000, 3))
    labels = [generator.choice(Chances._fields, p=chances) for chances in softmax(true, axis=1)]
    readings = [Chances.of(each * 3) for each in true]
    calibration = fit_calibration(readings, labels)
    for verdict in Chances._fields:
        sure = [
            (calibration.verdict(each)[1], label == verdict)
            for each, label in zip(readings, labels, strict=True)
            if calibration.verdict(each)[0] == verdict and max(each) > 0.9
        ]
        confidence, share_right = np.mean(sure, axis=0)
        assert confidence == pytest.approx(share_right, abs=0.03)
        assert confidence < 0.8


def test_a_label_that_says_only_unsupported_cannot_fault_a_refutation():
    refuting, labels = [Chances(0.1, 0.8, 0.1)] * 20, ["refuted", "supported"] * 10
    vague = fit_calibration(refuting * 2, labels + ["unsupported"] * 20)
    assert vague == fit_calibration(refuting, labels)
