"""What ContextClaim adds to the classifiers: prompts with examples, tuning, and the threshold."""

import pytest

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, predict
from claimseek.classifiers.folders import load_classifier, train_classifier
from claimseek.classifiers.prompt import around_text, task_prompt
from claimseek.classifiers.settings import DetectorSettings, TuneSettings
from claimseek.classifiers.threshold import apply_threshold, most_accurate_threshold
from claimseek.classifiers.training import search as tuning
from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.records import Prediction
from tests.support.doubles import claim

YES, NO = "checkable", "not_checkable"
ALONE = DetectorSettings().prompt.with_name("checkability_alone.txt")


def sentences(split, count, context=()):
    wordings = {YES: "The bridge cost ${} million.", NO: "We hope for {} better days!"}
    return [
        Example(
            claim(text.format(f"{split}{n}"), id=f"{split}{label}{n}", label=label, split=split),
            context,
        )
        for n in range(count)
        for label, text in wordings.items()
    ]


@pytest.mark.parametrize("kind", ["claim_only", "cross_attention", "wording"])
def test_a_detector_learns_from_claims_that_have_no_context(kind, tiny, runtime, tmp_path):
    settings = DetectorSettings(kind=kind, model=tiny.encoder, learning_rate=3e-3, epochs=10)
    train_classifier(tmp_path, sentences("train", 8), CHECKABILITY, settings, runtime)
    made = predict(load_classifier(tmp_path, runtime), sentences("test", 2))
    assert [each.label for each in made] == [YES, NO, YES, NO]


def test_the_claim_only_encoder_reads_128_tokens_and_no_padding(tiny, runtime, tmp_path, caplog):
    settings = DetectorSettings(kind="claim_only", model=tiny.encoder, epochs=1)
    train_classifier(tmp_path, sentences("train", 2, ("Bees.",)), CHECKABILITY, settings, runtime)
    assert "leaves the gathered texts unread" in caplog.text
    network = load_classifier(tmp_path, runtime)
    short, longer, long = (Example(claim("the " * n), ()) for n in (6, 8, 300))
    assert network.encode(long).tokens == 128
    together = network.score([long, longer, short])
    assert together[0].trimmed_tokens > 170
    assert together[2].probabilities == pytest.approx(
        network.score([short])[0].probabilities, abs=1e-5
    )


def prompt(examples, **settings):
    template = task_prompt(DetectorSettings(kind="chat", **settings), examples, CHECKABILITY)
    return "".join(around_text(template, claim("Mine."), CHECKABILITY))


def test_few_shot_examples_are_seeded_and_from_train_only():
    examples = sentences("train", 9, ("Known.",)) + sentences("dev", 50) + sentences("test", 50)
    shots = {YES: 1, NO: 2}
    text = prompt(examples, shots=shots)
    assert (text.count("cost $train"), text.count("hope for train")) == (1, 2)
    assert (text.count(f"label: {YES}"), text.count(f"label: {NO}")) == (1, 2)
    assert text.count("Known.") == 3
    assert text == prompt(examples, shots=dict(reversed(shots.items())))
    assert text != prompt(examples, shots=shots, seed=1)
    assert "Example" not in prompt(examples)


def test_the_line_on_doubt_is_all_that_its_switch_changes():
    with_line, without = (prompt([], when_in_doubt=label).split("\n") for label in (YES, None))
    with_line.remove("If you cannot decide, the label is checkable.")
    assert with_line == without


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"shots": {YES: 3}}, "asks for 3 examples of checkable, and the split `train` has 2"),
        ({"shots": {"yes": 1}}, "detector.shots names 'yes'"),
        ({"when_in_doubt": "yes"}, "detector.when_in_doubt names 'yes'"),
        ({"prompt": ALONE}, r"has no \$text, so what was gathered would go unread"),
    ],
)
def test_a_prompt_that_cannot_be_made_says_why(settings, message):
    with pytest.raises(ClaimseekError, match=message):
        prompt(sentences("train", 2, ("Known.",)), **settings)


def test_a_users_prompt_must_have_room_for_what_is_switched_on(tmp_path):
    (path := tmp_path / "mine.txt").write_text("Costs $$5: $claim")
    assert prompt([], prompt=path) == "Costs $5: Mine."
    with pytest.raises(ClaimseekError, match=r"has no \$doubt"):
        prompt([], prompt=path, when_in_doubt=YES)


def test_a_prompted_detectors_folder_keeps_its_examples(tiny, runtime, tmp_path):
    settings = DetectorSettings(
        kind="causal", model=tiny.causal, shots={NO: 2}, max_tokens=512, prompt=ALONE
    )
    train_classifier(tmp_path, sentences("train", 2), CHECKABILITY, settings, runtime)
    assert Card.read(tmp_path).prompt.count("We hope") == 2
    assert all(
        each.label for each in predict(load_classifier(tmp_path, runtime), sentences("test", 1))
    )


def made(claim_id, chance):
    answer = {"label": YES if chance > 0.5 else NO, "probabilities": {NO: 1 - chance, YES: chance}}
    return Prediction(claim_id=claim_id, classifier="x", precision=None, **answer)


def test_the_threshold_is_chosen_on_dev_and_applied_everywhere():
    rows = [("dev", NO, 0.6), ("dev", NO, 0.7), ("dev", YES, 0.9), *[("test", YES, 0.65)] * 5]
    claims = [
        claim(id=str(n), split=split, label=label) for n, (split, label, _) in enumerate(rows)
    ]
    predictions = [made(str(n), chance) for n, (*_, chance) in enumerate(rows)]
    failed = Prediction(claim_id="0", classifier="x", precision=None, failure="no")
    decided = apply_threshold([*predictions, failed], claims, CHECKABILITY, "dev")
    assert [each.label for each in decided] == [NO, NO, YES, *[NO] * 5, None]
    assert {each.threshold for each in decided} == {0.8}
    fixed = apply_threshold(predictions[:3], claims, CHECKABILITY, 0.7)
    assert [each.label for each in fixed] == [NO, YES, YES]
    with pytest.raises(ClaimseekError, match="both classes in the split `dev`"):
        apply_threshold(predictions[2:], claims, CHECKABILITY, "dev")


def test_the_threshold_stays_at_a_half_unless_another_is_better():
    assert most_accurate_threshold([0.1, 0.7], [False, True]) == 0.5
    assert most_accurate_threshold([0.1, 0.2, 0.4], [False, True, True]) == 0.15


def search(tiny, runtime, trials, examples=None):
    settings = DetectorSettings(kind="claim_only", model=tiny.encoder, patience=9)
    space = TuneSettings(trials=trials, learning_rate=[1e-6, 1e-2], epochs=[3, 4], dropout=None)
    examples = examples or sentences("train", 4) + sentences("dev", 3) + sentences("test", 1)
    return tuning.tune(examples, CHECKABILITY, settings, space, runtime)


def test_a_stopped_search_continues_to_the_same_result(tiny, runtime, monkeypatch, tmp_path):
    trained_on = []

    def scripted(folder, examples, labels, settings, runtime, goes_on):
        trained_on.append({example.claim.split for example in examples})
        if len(trained_on) == 33:
            raise KeyboardInterrupt
        scores = []
        while goes_on(scores) and len(scores) < settings.epochs:
            scores.append(settings.warmup + len(scores) / 100)

    monkeypatch.setattr(tuning, "train_classifier", scripted)
    whole = search(tiny, runtime, 20)
    monkeypatch.setenv("CLAIMSEEK_CACHE", str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        search(tiny, runtime, 20)
    assert search(tiny, runtime, 20) == whole
    assert trained_on == [{"train", "dev"}] * 41, "only the interrupted trial is repeated"
    pruned = [trial for trial in whole.trials if trial.is_pruned]
    assert pruned
    assert all(len(trial.dev_f1s) < trial.settings["epochs"] for trial in pruned)
    assert whole.best == max(whole.trials, key=lambda trial: trial.score).settings
    assert set(whole.best) == {"learning_rate", "batch_size", "epochs", "warmup"}


def test_a_trial_trains_and_is_scored_on_dev(tiny, runtime):
    for trial in search(tiny, runtime, 2).trials:
        assert len(trial.dev_f1s) == trial.settings["epochs"]
    with pytest.raises(ClaimseekError, match="needs labelled claims in the split `dev`"):
        search(tiny, runtime, 2, sentences("train", 2) + sentences("test", 2))
