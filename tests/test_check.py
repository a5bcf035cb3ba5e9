"""`claimseek check`, `claimseek detect` and `Checker`. A local endpoint gives known verdicts."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

import claimseek as library
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import DetectorSettings, VerifierSettings
from claimseek.datasets.readers import wice
from claimseek.datasets.settings import CHECKABILITY
from claimseek.detecting import DEFAULT_DETECTOR
from claimseek.documents import remembered
from claimseek.models.runtime import Runtime
from tests.support.doubles import claim
from tests.support.endpoint import COMPLETIONS, completion, prompt_of

SPEECH = "Thank you! The Varno bridge is long. It opened in 2004."
NOTE = "Bees make honey. The Varno bridge is long. The Varno bridge opened in 1998. Otters swim."


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/a.txt").write_text(NOTE)
    Path("speech.md").write_text(SPEECH)


@pytest.fixture
def endpoint(site):
    def answer(request):
        kind, text = re.search(r"(Statement|Claim): (.*)", prompt_of(request)).groups()
        if "Perhaps" in text:
            return completion("maybe?")
        if kind == "Statement":
            return completion("not_checkable" if "Thank" in text else "checkable")
        return completion("refuted" if "2004" in text else "supported")

    site.routes[COMPLETIONS] = answer
    return f"--set=chat.base_url={site.url('/v1')}"


@pytest.fixture
def check(claimseek, endpoint):
    chat = "--detector", "chat:any", "--verifier", "chat:any", endpoint
    return lambda *more, **options: claimseek(
        "check", "speech.md", "--sources", "notes", *chat, *more, **options
    )


def test_each_sentence_comes_out_in_order_and_a_claim_is_checked_with_its_subject(check):
    thanks, long, opened = check("--json")
    assert (thanks["checkable"], thanks["verdict"], thanks["evidence"]) == (False, None, [])
    assert (long["verdict"], long["evidence"][0]["stance"]) == ("supported", "supports")
    assert SPEECH[opened["start"] : opened["end"]] == opened["claim"] == "It opened in 2004."
    assert opened["checked_as"] == "The Varno bridge opened in 2004."
    assert (opened["verdict"], opened["label"], opened["version"]) == ("refuted", None, 1)
    assert all(NOTE[q["start"] : q["end"]] == q["quote"] for q in opened["evidence"])
    assert library.Result.model_validate(opened).model_dump(mode="json") == opened


def test_the_terminal_shows_verdicts_quotes_and_a_count(check):
    shown = check("--fail-on", "conflicting")
    assert "✗ Refuted  It opened in 2004." in shown
    assert "Checked as: The Varno bridge opened in 2004." in shown
    assert shown.endswith("1 refuted, 1 supported, 1 not checkable.\n")
    check("--fail-on", "conflicting", "--fail-on", "refuted", status=1)


def test_all_skips_the_detector(check, site):
    assert [line["checkable"] for line in check("--all", "--json")] == [True] * 3
    assert not any("Statement" in prompt_of(request) for request in site.requests)


@pytest.mark.parametrize("more", [(), ("--all",)])
def test_a_reply_that_is_no_label_fails_one_claim(check, more):
    Path("speech.md").write_text("Perhaps bees sting. Otters swim.")
    failed, other = check("--json", *more, status=1)
    assert (failed["verdict"], other["verdict"]) == ("failed", "supported")
    assert "'maybe?' is no label" in failed["reason"]


def test_a_claim_whose_sources_cannot_be_read_has_failed(check):
    Path("notes/a.txt").write_text(f"Speech\n\n{SPEECH}")
    *_, last = check("--json", status=1)
    assert (last["verdict"], last["evidence"]) == ("failed", [])
    assert last["problems"] == [
        {"source": "notes/a.txt", "reason": "a copy of the document itself"}
    ]


def test_a_draft_of_a_long_document_is_a_copy_but_a_short_source_that_differs_is_not(check):
    long = " ".join(f"Pier {number} carries lamp {number + 50}." for number in range(40))
    Path("notes/draft.txt").write_text(long.replace("lamp 60", "lamp 5"))
    Path("speech.md").write_text(long)
    assert [problem["source"] for problem in check("--json")[0]["problems"]] == ["notes/draft.txt"]
    Path("speech.md").write_text(NOTE.replace("1998", "2004"))
    assert check("--json")[2]["problems"] == []


def test_code_and_the_marks_of_a_list_are_no_sentences(check):
    Path("speech.md").write_text("1. Bees sting.\n\n---\n\n```py\nx = 1\n```\n\n2. Otters swim.\n")
    assert [line["checked_as"] for line in check("--all", "--json")] == [
        "Bees sting.",
        "Otters swim.",
    ]


def test_earlier_reports_among_the_sources_are_no_evidence(check):
    Path("notes/old.csv").write_text(check("--csv", "--html", "notes/old.html"))
    Path("notes/old.txt").write_text(json.dumps(check("--json")[0]))
    Path("notes/shown.txt").write_text(check())
    *_, last = check("--json", "--html", "notes/old.html")
    assert {quote["source"] for quote in last["evidence"]} == {"notes/a.txt"}
    assert [problem["reason"] for problem in last["problems"]] == ["a report by claimseek"] * 4


def test_a_second_run_parses_only_the_file_that_changed(check, monkeypatch):
    Path("notes/b.txt").write_text("Copper conducts heat.")
    check()
    parsed, extract = [], remembered.extract_page
    monkeypatch.setattr(
        remembered, "extract_page", lambda raw, how: parsed.append(raw.source) or extract(raw, how)
    )
    Path("notes/b.txt").write_text("Silver conducts heat.")
    assert "Silver" in json.dumps(check("--json"))
    assert parsed == ["notes/b.txt"]


def test_csv_holds_no_formula(check):
    Path("speech.md").write_text("=SUM(A1) was 2004.")
    (row,) = csv.DictReader(io.StringIO(check("--csv").removeprefix("\ufeff")))
    assert (row["claim"], row["verdict"]) == ("'=SUM(A1) was 2004.", "refuted")
    assert (row["quotes"], row["quoted_sources"]) == (NOTE, "notes/a.txt")


def test_claim_reviews_say_that_a_machine_made_them_and_cannot_end_a_script(check):
    Path("speech.md").write_text("Thank you! The </script> tag dates from 2004.")
    printed = check("--claimreview")
    (review,) = json.loads(printed)["@graph"]
    assert "<" not in printed
    assert review["claimReviewed"] == "The </script> tag dates from 2004."
    assert review["reviewRating"]["alternateName"] == "Refuted"
    assert review["digitalSourceType"].endswith("TrainedAlgorithmicMediaDigitalSource")


@pytest.mark.parametrize("target", ["speech.md", "notes", "notes/a.txt", "speech.md/report.html"])
def test_a_report_that_cannot_be_written_is_refused_before_any_work(check, site, target):
    with pytest.raises(library.ClaimseekError, match=f"--html {target}"):
        check("--html", target)
    assert (Path("speech.md").read_text(), site.requests) == (SPEECH, [])


def test_every_row_of_a_table_is_a_claim(claimseek):
    Path("claims.csv").write_text("id,claim,sources\nx,Thank you!,notes/a.txt\n")
    (row,) = claimseek("check", "claims.csv", "--json")
    assert (row["id"], row["checkable"], row["start"]) == ("x", True, None)
    assert row["evidence"]


def test_detect_takes_a_trained_folder_and_a_threshold(claimseek, tiny, runtime):
    texts = {"The bridge opened in 1998.": "checkable", "Thank you!": "not_checkable"}
    examples = [Example(claim(t, label=label, split="train"), ()) for t, label in texts.items()]
    settings = DetectorSettings(kind="probe", model=tiny.encoder)
    train_classifier(Path("mine"), examples, CHECKABILITY, settings, runtime)

    def detect(*more):
        lines = claimseek(
            "detect", "-", "--detector", "mine", "--json", *more, input=" ".join(texts)
        )
        return [line["checkable"] for line in lines]

    assert detect("--set=runtime.precision=fp32") == [True, False]
    assert detect("--set=detect.threshold=0") == [True, True]
    with pytest.raises(library.ClaimseekError, match="give a verifier"):
        claimseek("check", "speech.md", "--sources", "notes", "--verifier", "mine")


def test_a_verifier_with_other_classes_puts_its_own_in_the_label(claimseek, tiny, runtime):
    texts = {"Bees sting.": "not_supported", "Otters swim.": "supported"}
    examples = [
        Example(claim(t, label=label, split="train"), (NOTE,)) for t, label in texts.items()
    ]
    settings = VerifierSettings(kind="wording")
    train_classifier(Path("mine"), 3 * examples, wice.LABELS, settings, runtime)
    arguments = "-", "--sources", "notes", "--all", "--json", "--verifier", "mine"
    lines = claimseek("check", *arguments, input=" ".join(texts))
    assert [(line["verdict"], line["label"]) for line in lines] == [
        ("not_enough_evidence", "not_supported"),
        ("supported", None),
    ]


def test_the_detector_that_ships_is_pinned_and_leans_to_recall():
    card = Card.read(DEFAULT_DETECTOR)
    assert card.model.endswith(f"@{card.revision}")
    assert card.threshold < 0.5


def test_a_checker_loads_its_models_once_and_a_passage_may_equal_the_text(tiny, monkeypatch):
    loaded, load = [], Runtime.load
    monkeypatch.setattr(Runtime, "load", lambda *a, **k: loaded.append(a[2].name) or load(*a, **k))
    checker = library.Checker(settings={"embedder.model": tiny.embedder, "nli.model": tiny.nli})
    for text in ("Bees make honey.", "Otters eat fish."):
        (result,) = checker.check(text, passages=["", text], detect=False)
        assert [(quote.source, quote.quote) for quote in result.evidence] == [("passage:1", text)]
        assert result.problems == (library.Problem(source="passage:0", reason="no text"),)
    assert loaded == [tiny.nli]
    assert checker.check(" ", sources=Path("notes"), detect=False) == []
    with pytest.raises(library.ClaimseekError, match="nothing to search"):
        checker.check("Bees make honey.")
    with pytest.raises(library.ClaimseekError, match="must be a str, not dict"):
        checker.check("Bees make honey.", passages=[{"text": NOTE}])


def test_chunks_from_python_cover_the_text(tiny):
    settings = {"embedder.model": tiny.embedder, "seek.max_tokens": 40, "seek.overlap": 0}
    chunks = library.chunk(NOTE, settings=settings)
    assert len(chunks) > 1
    assert " ".join(NOTE[each.start : each.end] for each in chunks) == NOTE


@pytest.mark.parametrize("text", ["Lake Orvan is 40 metres deep", "青川桥建于1987年。"])
def test_a_lone_sentence_reaches_the_detector_whole(claimseek, site, text):
    site.routes = {COMPLETIONS: completion("checkable")}
    options = "--detector=chat:model", f"--set=chat.base_url={site.url('/v1')}", "--json"
    (only,) = claimseek("detect", "-", *options, input=text)
    assert (only["claim"], only["checkable"]) == (text, True)
    assert text in site.requests[0].body["messages"][0]["content"]


def test_a_report_never_replaces_a_page_that_a_claims_file_names(claimseek):
    Path("notes/claims.csv").write_text("claim,sources\nBees make honey.,a.txt")
    with pytest.raises(library.ClaimseekError, match="would overwrite a source"):
        claimseek("check", "notes/claims.csv", "--html", "notes/a.txt")
