import json
import random
import shutil
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from claimseek import Checker, ClaimseekError
from claimseek.check import answers
from claimseek.claims.detection import Detection
from claimseek.models.pair_states import StateModel
from claimseek.tuning import answer_limit, tuner
from claimseek.verdicts.calibration import Calibration
from claimseek.verdicts.head import Head
from claimseek.verdicts.passing import Passing
from claimseek.verdicts.reader import Weights

WORDS = [
    "bridge",
    "school",
    "market",
    "river",
    "harbour",
    "council",
    "library",
    "garden",
    "tower",
    "bakery",
]
WIDTH = 64


def rows(count, seed=0, labels=("supported", "not supported")):
    """Two to a passage. A word that fills the claim tells its label."""
    shuffler = random.Random(seed)
    for at in range(count):
        words = " ".join(random.Random(f"{seed} {at // 2}").sample(WORDS, 4))
        marker = ("open open open", "closed closed closed")[at % 2]
        claim = f"The {' '.join(shuffler.sample(WORDS, 3))} is {marker}."
        yield {"claim": claim, "passages": [f"The {words} is here."], "label": labels[at % 2]}


def written(lines, name="rows.jsonl"):
    Path(name).write_text("\n".join(map(json.dumps, lines)))
    return name


def head(seed, bias):
    """Random, but for the bias of the statement's logits."""
    generator = np.random.default_rng(seed)
    shapes = (WIDTH + 1, 2), (3, 3), (8, 3), (WIDTH + 1, 1)
    made = Head(*(generator.normal(0, 0.05, shape).astype(np.float32) for shape in shapes))
    made.statement[-1] = bias
    return made


def ship(monkeypatch, own):
    monkeypatch.setattr(Weights, "shipped", lambda _: Weights(own, Calibration()))


@pytest.fixture
def run(claimseek, tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, model=tiny.nli, **options):
        printed = claimseek(*arguments, f"--set=nli.model={model}", **options)
        return printed[0] if "--json" in arguments else " ".join(printed.split())

    return run


def test_score_gives_the_verdicts_of_check_and_leaves_out_a_row_that_failed(run, claimseek, caplog):
    lost = {"claim": "It rains.", "sources": ["lost.txt"], "label": "true"}
    file = written([*rows(12), lost])
    card = run("score", file, "--json", status=1)
    verdicts = [each["verdict"] for each in claimseek("check", file, "--json", status=1)]
    assert +Counter(card["confusion"]["supported"]) == Counter(verdicts[:12:2])
    assert +Counter(card["confusion"]["unsupported"]) == Counter(verdicts[1:12:2])
    assert (card["rows"], card["groups"], card["grouped_by"]) == (12, 6, "source")
    assert "the row 13 failed" in caplog.text


def test_score_prints_the_figures_and_the_errors_as_plain_text(run, monkeypatch):
    ship(monkeypatch, head(0, [9, 0, 0]))
    odd = {"claim": "The [/bold] sign is \x1b[2J here.", "passages": ["A sign."], "label": 0}
    printed = run("score", written([odd, *rows(4)]))
    assert "1: supported (99%), but labelled unsupported The [/bold] sign is \ufffd[2J" in printed
    assert "Balanced accuracy, supported or not: 50.0% (95% interval: " in printed
    assert "│ supported │ 5 │ 100% │ 40% │ 0.60 │" in printed


def test_rows_that_all_share_a_source_are_grouped_by_what_is_left(run):
    own = [each | {"passages": [*each["passages"], "Shared."]} for each in rows(12)]
    assert run("score", written(own), "--json")["grouped_by"] != "source"
    Path("notes.txt").write_text("The bridge is open.")
    bare = written(each | {"passages": []} for each in rows(12))
    assert "too many rows share a source" in run("score", bare, "--sources", "notes.txt")
    with pytest.raises(ClaimseekError, match="nothing to search"):
        run("score", bare)


def test_rows_without_a_source_are_told_of_and_may_fill_a_fold(run, caplog):
    own = list(rows(24))
    run("tune", written([own[0], *(each | {"passages": []} for each in own[1:])]), "--out", "tuned")
    assert caplog.text.count("not enough evidence: 23 of 24 rows, such as 2.") == 1


def test_tune_reads_each_pair_once_and_its_folder_keeps_the_gain(
    run, monkeypatch, caplog, tiny, cache
):
    ship(monkeypatch, head(0, [0, 0, 1]))
    read, states, learn, learned_from = Counter(), StateModel.states, tuner.adapted, []
    monkeypatch.setattr(
        StateModel, "states", lambda *given: read.update(given[1]) or states(*given)
    )
    monkeypatch.setattr(
        tuner, "adapted", lambda old, own: learned_from.append(own) or learn(old, own)
    )
    trial = run("tune", written(rows(90)), "--out", "tuned", "--json", "--no-cache")
    assert trial["has_gained"]
    assert trial["gain"]["supported_or_not"]["low"] > 0.2
    assert set(read.values()) == {1}
    *folds, whole = (Counter(each.group for each in own) for own in learned_from)
    assert all(fold[group] in (0, whole[group]) for fold in folds for group in whole)
    assert all(sum(group not in fold for fold in folds) == 1 for group in whole)

    new = written(rows(20, seed=1), "new.jsonl")
    card = run("score", new, "--verifier", "tuned", "--json", "--no-cache")
    assert card["balanced_accuracy"]["supported_or_not"]["value"] > 0.8
    assert "flatters" not in caplog.text
    assert not any(cache.iterdir())
    ship(monkeypatch, head(1, [9, 0, 0]))
    assert run("score", new, "--verifier", shutil.move("tuned", "moved"), "--json") == card
    run("score", written(list(rows(90))[:3]), "--verifier", "moved")
    assert "moved was tuned on 3 of these rows" in caplog.text

    checker = Checker(verifier="moved", settings={"embedder.model": tiny.embedder})
    plain, with_a_figure = checker.check(
        "The tower garden river is open open open. The tower with 741 doors is open open open.",
        passages=["The tower garden school market is here."],
        detect=False,
    )
    assert (plain.verdict, plain.evidence[0].stance) == ("supported", "supports")
    assert (with_a_figure.verdict, with_a_figure.unsupported_parts) == (
        "not_enough_evidence",
        ("741",),
    )


def test_labels_of_whole_answers_change_which_answers_pass(run, monkeypatch, tiny):
    """The model is sure of all. Only an unstated figure tells the label, and it passes."""
    ship(monkeypatch, head(0, [9, 0, 0]))
    passes_all = SimpleNamespace(detect=lambda own: [Detection(True, 1)] * len(own))
    monkeypatch.setattr(Checker, "_detector", passes_all)
    lenient = Passing(slope=1, limit=5)
    for module in (answers, answer_limit):
        monkeypatch.setattr(module, "shipped_passing", lambda: lenient)
    labelled = [
        {
            "response": each["claim"] + " The tower has 741 doors." * (each["label"] == "fail"),
            "retrieved_contexts": each["passages"],
            "label": each["label"],
        }
        for each in rows(30, labels=("pass", "fail"))
    ]
    trial = run("tune", written(labelled), "--out", "tuned", "--json")
    assert trial["before"]["confusion"]["unsupported"] == {"supported": 15}
    assert (trial["has_gained"], trial["after"]["errors"]) == (True, [])
    checker = Checker(verifier="tuned", settings={"embedder.model": tiny.embedder})
    learned = Path("tuned/tuned.json").read_bytes()
    twins = [each | {"label": label} for each in rows(12) for label in ("yes", "no")]
    assert not run("tune", written(twins), "--out", "tuned", "--json")["has_gained"]
    assert Path("tuned/tuned.json").read_bytes() == learned
    texts = "The tower is open.", "The tower is open. The tower has 52 doors."
    assert [checker.check_answer(t, passages="A tower.").passed for t in texts] == [True, False]


def test_tune_says_when_it_gained_nothing_and_then_changes_nothing(run, monkeypatch):
    ship(monkeypatch, head(0, [0, 0, 9]))
    twins = [each | {"label": label} for each in rows(15) for label in ("yes", "no")]
    printed = run("tune", written(twins), "--out", "tuned")
    assert "│ supported or not │ 50.0% │ 50.0% │ +0.0 " in printed
    assert "gained nothing" in printed
    assert run("score", "rows.jsonl", "--verifier", "tuned") == run("score", "rows.jsonl")


def test_labels_that_seem_reversed_are_not_learned(run, claimseek, monkeypatch, caplog):
    ship(monkeypatch, head(0, [9, 0, 0]))
    flagged = [
        each | {"claim": each["claim"] + " It has 741 doors." * (each["label"] == 1)}
        for each in rows(24, labels=(1, 0))
    ]
    with pytest.raises(ClaimseekError, match="may mean the opposite"):
        run("tune", written(flagged), "--out", "tuned")
    card = run("score", "rows.jsonl", "--label=1=unsupported", "--label=0=supported", "--json")
    assert card["balanced_accuracy"]["supported_or_not"]["value"] == 1


def test_labels_need_not_be_surely_reversed_to_be_asked_about(run, monkeypatch):
    ship(monkeypatch, head(0, [9, 0, 0]))
    own = list(rows(24, labels=(1, 0)))
    for each in own[:6:2]:
        each["claim"] += " It has 741 doors."
    with pytest.raises(ClaimseekError, match="may mean the opposite"):
        run("tune", written(own), "--out", "tuned")


def test_another_programs_files_of_the_same_names_are_not_replaced(run):
    Path("tuned.json").write_text('{"rate": 0.1}')
    Path("weights.safetensors").write_text("A week's training.")
    with pytest.raises(ClaimseekError, match="did not write: name a new folder"):
        run("tune", written(rows(24)), "--out", ".", model="no/such-model")


def test_a_claims_row_that_reads_like_talk_still_gets_a_verdict(run):
    said = "I don't know.", "Sure!", "Yes.", "No.", "1992", "???", "According to the passage:"
    row = {"question": "Is it open?", "passages": ["It is open."], "label": "yes"}
    assert run("score", written(row | {"claim": s} for s in said), "--json")["rows"] == len(said)


def test_a_folder_whose_model_or_weights_changed_is_refused(run, tiny):
    model = shutil.copytree(tiny.nli, "model")
    file = written(rows(24))
    run("tune", file, "--out", "tuned", model=model)
    Path("model/notes.txt").write_text("Another revision.")
    with pytest.raises(ClaimseekError, match="tuned on other files than .*model now holds"):
        run("score", file, "--verifier", "tuned")
    Path("tuned/weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(ClaimseekError, match="tuned is damaged"):
        run("score", file, "--verifier", "tuned")


@pytest.mark.parametrize(
    ("count", "out", "message"),
    [
        (20, "tuned", "needs 12 rows that are supported and 12 that are not, and there are 10 and"),
        (24, ".", "holds files that `claimseek tune` did not write"),
        (24, "rows.jsonl/tuned", "no folder can be written there"),
    ],
)
def test_tune_refuses_before_it_loads_a_model(run, count, out, message):
    with pytest.raises(ClaimseekError, match=message):
        run("tune", written(rows(count)), "--out", out, model="no/such-model")
