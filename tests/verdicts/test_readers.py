import numpy as np
import pytest
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from claimseek.classifiers.settings import NliSettings
from claimseek.models.pair_states import StateModel
from claimseek.models.settings import LARGE_NLI, SMALL_NLI
from claimseek.storage.jsonl import read_record
from claimseek.tuning.training import deferring
from claimseek.verdicts import readers
from claimseek.verdicts.calibration import Calibration, Chances
from claimseek.verdicts.features import Features, Pair, features_of
from claimseek.verdicts.head import Head
from claimseek.verdicts.reader import FITTED_MODELS, Reader, calibration_file, head_file
from tests.support.tiny_models import NLI_LABELS

PAIR = Pair("Bees make honey.", ("Otters eat fish in winter.", "Copper conducts heat well."))


def test_features_are_the_states_of_the_statement_and_of_each_line(tiny, runtime):
    network = AutoModelForSequenceClassification.from_pretrained(tiny.nli)
    tokenizer = AutoTokenizer.from_pretrained(tiny.nli)
    inputs = tokenizer(" ".join(PAIR.lines), PAIR.statement, return_tensors="pt")
    expected = network(**inputs, output_hidden_states=True)
    top = expected.hidden_states[-1][0].detach().numpy()
    own = [at for at, side in enumerate(inputs.sequence_ids()) if side == 1]
    first_line = slice(1, 1 + len(tokenizer.tokenize(PAIR.lines[0])))
    refuting = expected.logits[
        0, [each.lower() for each in NLI_LABELS].index("contradiction")
    ].item()

    (done,) = features_of([PAIR], StateModel(tiny.nli, runtime, 64), "")
    (features,), width = done[PAIR], top.shape[1]
    assert features.logits[1] == pytest.approx(refuting, abs=1e-4)
    assert features.tokens[:, -width:] == pytest.approx(top[own], abs=1e-4)
    assert features.lines[0, -width:] == pytest.approx(top[first_line].mean(0), abs=1e-4)
    assert (features.places[0].start, features.places[-1].end) == (0, len(PAIR.statement))


def test_every_line_of_a_long_text_is_in_some_window(tiny, runtime):
    long = PAIR._replace(lines=PAIR.lines * 12)
    (done,) = features_of([long], StateModel(tiny.nli, runtime, 64), "")
    assert len(done[long]) > 1
    assert {row for each in done[long] for row in each.rows} == set(range(24))


def test_a_cached_reading_needs_no_model_and_takes_a_new_calibration(tiny, runtime, monkeypatch):
    model = StateModel(tiny.nli, runtime, 64)
    (first,) = Reader(model, None, Calibration()).read([PAIR])
    monkeypatch.delattr(StateModel, "states")
    assert Reader(model, None, Calibration()).read([PAIR]) == [first]
    (even,) = Reader(model, None, Calibration(lines={first.chances.verdict: (0, 0)})).read([PAIR])
    assert (even.chances, even.confidence) == (first.chances, 0.5)


@pytest.mark.parametrize(
    ("size", "statement", "line", "model"),
    [
        ("large", "It rains.", "Es regnet.", LARGE_NLI),
        ("large", "It rains.", "Идёт дождь.", SMALL_NLI),
        ("large", "下雨了。", "It rains.", SMALL_NLI),
        ("small", "It rains.", "It rains.", SMALL_NLI),
    ],
)
def test_only_the_model_for_the_script_is_fetched(
    tiny, runtime, monkeypatch, size, statement, line, model
):
    fetched = []

    def stand_in(name, *rest):
        fetched.append(name)
        return StateModel(tiny.nli, *rest)

    monkeypatch.setattr(readers, "StateModel", stand_in)
    readers.load_readers(NliSettings(size=size), runtime).read([Pair(statement, (line,))])
    assert fetched == [model]


def test_another_model_reads_everything_and_gets_a_warning(tiny, runtime, caplog):
    (reading,) = readers.load_readers(NliSettings(model=tiny.nli), runtime).read([PAIR]).values()
    assert (reading.tokens, "not calibrated" in caplog.text) == ((), True)


@pytest.mark.parametrize(
    ("chances", "verdict", "confidence"),
    [
        ((0.5, 0.3, 0.2), "supported", 0.5),
        ((0.1, 0.2, 0.7), "not_enough_evidence", 0.7),
        ((0.25, 0.45, 0.3), "not_enough_evidence", None),
        ((0.1, 0.6, 0.3), "refuted", 0.6),
    ],
)
def test_a_verdict_must_be_likelier_than_not(chances, verdict, confidence):
    assert Calibration().verdict(Chances(*chances)) == (verdict, pytest.approx(confidence))


def test_the_shipped_weights_are_whole_and_small():
    for size in FITTED_MODELS:
        assert all(np.isfinite(each).all() for each in Head.load(head_file(size)))
        assert read_record(calibration_file(size), Calibration) != Calibration()
    weights = head_file("large").parents[1]
    assert sum(file.stat().st_size for file in weights.rglob("*")) < 20e6


def test_a_head_that_defers_mixes_its_logits_with_the_models_own():
    generator = np.random.default_rng(0)
    head = Head(*(generator.normal(size=shape) for shape in ((5, 2), (3, 3), (8, 3), (5, 1))))
    states = generator.normal(size=(3, 4))
    features = Features(np.array([1.0, 3.0, -2.0]), states, [], states, [])
    mixed = 0.75 * head.answer(features).statement + 0.25 * np.array([0, 2, -3])
    assert deferring(head, 0.25).answer(features).statement == pytest.approx(mixed)
