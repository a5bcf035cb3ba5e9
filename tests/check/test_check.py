"""`claimseek check`, `claimseek detect` and `Checker`. A local endpoint gives known verdicts."""

import csv
import io
import json
import os
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import claimseek as library
from claimseek.check import reading
from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import DetectorSettings, VerifierSettings
from claimseek.cli.app import app
from claimseek.datasets.readers import wice
from claimseek.datasets.settings import CHECKABILITY
from claimseek.models.runtime import Runtime
from tests.support.doubles import claim
from tests.support.endpoint import COMPLETIONS, completion, prompt_of
from tests.support.processes import finish
from tests.support.site import Answer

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
    Path("notes/a.txt").write_bytes(b"%PDF-1.7 cut short")
    *_, last = check("--json", status=1)
    assert (last["verdict"], last["evidence"]) == ("failed", [])
    assert [problem["source"] for problem in last["problems"]] == ["notes/a.txt"]


def test_an_open_claim_says_that_a_source_was_not_read_and_fail_on_does_not_pass(check, site):
    site.routes[COMPLETIONS] = completion("not_enough_evidence")
    Path("notes/empty.txt").touch()
    assert "could not be read" not in check("--all", "--fail-on", "refuted")
    Path("notes/scan.pdf").write_bytes(b"%PDF-1.7 cut short")
    assert "1 of its sources could not be read" in check("--all", "--json")[0]["reason"]
    check("--all", "--fail-on", "refuted", status=1)


@pytest.mark.parametrize(
    "text",
    [
        "On Monday the site answered 503 Service Unavailable for an hour.",
        "- Supported (since 2021)\n  The Varno bridge takes lorries.",
        "| source | quote |\n| --- | --- |\n| Ann | The Varno bridge is long. |",
        '{"version": 2, "id": "varno", "name": "The Varno bridge"}',
    ],
)
def test_a_file_that_reads_like_an_error_or_a_report_is_still_read(check, claimseek, text):
    Path("notes/a.txt").write_text(text)
    assert check("--json")[-1]["problems"] == []
    Path("claims.json").write_text(json.dumps([{"claim": "It is long.", "passages": [text]}]))
    assert claimseek("evidence", "claims.json", "--json")[0]["evidence"]


RELEASE = (
    "Norrin opened a mill in Dunmere on Monday. The mill was begun in 1998 by Ann Roth. "
    "It will grind local wheat and rye. Its roof is made of green copper."
)


def test_a_near_copy_can_refute_and_what_it_repeats_stays_open(check):
    Path("notes/a.txt").write_text(RELEASE)
    Path("notes/earlier draft.md").write_text(RELEASE.replace("1998", "2004"))
    Path("speech.md").write_text(RELEASE.replace("1998", "2004"))
    first, changed, *_ = check("--json")
    assert (first["verdict"], first["evidence"]) == ("not_enough_evidence", [])
    assert first["reason"].startswith("A near copy of this text repeats it")
    assert changed["verdict"] == "refuted"
    assert {quote["source"] for quote in changed["evidence"]} == {"notes/a.txt"}


def test_a_file_that_is_just_the_one_sentence_confirms_nothing_but_stands_against_a_denial(
    check, site
):
    site.routes[COMPLETIONS] = lambda request: completion(
        "refuted" if "is not safe" in prompt_of(request) else "supported"
    )
    for path in ("speech.md", "notes/a.txt"):
        Path(path).write_text("Lorvex is safe for children.")
    assert check("--all", "--json")[0]["reason"].startswith("A near copy of this text repeats it")
    Path("notes/b.txt").write_text("Lorvex is not safe for children.")
    (line,) = check("--all", "--json")
    assert line["verdict"] == "conflicting"
    assert {quote["source"] for quote in line["evidence"]} == {"notes/a.txt", "notes/b.txt"}


def test_an_earlier_draft_confirms_nothing_and_hides_no_other_source(check):
    Path("notes/a.txt").write_text(RELEASE.replace("on Monday", "this week") + " Otters swim.")
    Path("speech.md").write_text(RELEASE)
    assert {line["verdict"] for line in check("--json")} == {"not_enough_evidence"}
    Path("notes/b.txt").write_text("Its roof is made of green copper. Bees make honey.")
    *_, last = check("--json")
    assert last["verdict"] == "supported"
    assert {quote["source"] for quote in last["evidence"]} == {"notes/b.txt"}


def test_code_and_the_marks_of_a_list_are_no_sentences(check):
    Path("speech.md").write_text("1. Bees sting.\n\n---\n\n```py\nx = 1\n```\n\n2. Otters swim.\n")
    assert [line["checked_as"] for line in check("--all", "--json")] == [
        "Bees sting.",
        "Otters swim.",
    ]


def test_the_models_see_no_markup_and_every_output_keeps_the_citations(check, claimseek, site):
    text = "## Varno Bridge\n\n- **Opened:** [2004](https://example.org/a) (Harlow, 2021)[^1]\n"
    Path("speech.md").write_text(text + "\n[^1]: Harlow, Bridges, p. 4.")
    (line,) = check("--json", "--html", "report.html")
    assert (line["checked_as"], line["verdict"]) == ("Varno Bridge, Opened: 2004.", "refuted")
    assert text[line["start"] : line["end"]] == line["claim"] == text[19:-1]
    assert line["citations"] == [
        {"mark": "2004", "url": "https://example.org/a", "note": None},
        {"mark": "(Harlow, 2021)", "url": None, "note": None},
        {"mark": "[^1]", "url": None, "note": "Harlow, Bridges, p. 4."},
    ]
    prompts = [prompt_of(request) for request in site.requests]
    assert len(prompts) == 2 and not re.search(r"Harlow|example\.org|\*\*|\[\^", str(prompts))
    assert "<bdi>(Harlow, 2021)</bdi>" in Path("report.html").read_text("utf-8")
    (gathered,) = claimseek("evidence", "speech.md", "--sources", "notes", "--json")
    assert all(gathered[name] == line[name] for name in ("claim", "checked_as", "citations"))


def test_our_own_outputs_among_the_sources_are_no_evidence(check, claimseek):
    outputs = {
        "old.csv": check("--csv", "--html", "notes/old.html"),
        "old.txt": json.dumps(check("--json")[0], indent=2),
        "shown.txt": "Loading a model.\n" + check(),
        "review.txt": check("--claimreview"),
        "evidence.txt": claimseek("evidence", "speech.md", "--sources", "notes"),
        "chunks.txt": claimseek("chunk", "speech.md"),
    }
    for name, text in outputs.items():
        Path("notes", name).write_text(text, "utf-8")
    Path("notes/powershell.txt").write_text(outputs["shown.txt"], "utf-16")
    *_, last = results = check("--json", "--html", "notes/old.html", "--fail-on", "conflicting")
    assert {quote["source"] for quote in last["evidence"]} == {"notes/a.txt"}
    reasons = [p["reason"] for each in results for p in each["problems"] if p["source"] != "notes"]
    assert reasons == ["a report by claimseek"] * 8


def test_a_second_run_parses_only_the_file_that_changed(check, monkeypatch):
    Path("notes/b.txt").write_text("Copper conducts heat.")
    check()
    parsed, extract = [], reading.extract_page
    monkeypatch.setattr(
        reading,
        "extract_page",
        lambda raw, how, **more: parsed.append(raw.source) or extract(raw, how, **more),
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


@pytest.mark.parametrize(
    "target", ["speech.md", "notes", "notes/a.txt", "speech.md/a.html", "ch1.md"]
)
def test_a_report_that_cannot_be_written_is_refused_before_any_work(check, site, target):
    Path("ch1.md").write_text("The first chapter.")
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
    with pytest.raises(library.ClaimseekError, match="a file that claimseek did not write"):
        claimseek("check", "notes/claims.csv", "--html", "notes/a.txt")


@pytest.mark.parametrize("name", ["plot.pdf", "plot.png", "plot.svg"])
def test_a_plot_replaces_only_an_earlier_plot(claimseek, name):
    claimseek("chunk", "speech.md", "--plot", name)
    claimseek("chunk", "notes/a.txt", "--plot", name)
    Path(name).write_text("A paper.")
    for document in ("speech.md", name):
        with pytest.raises(library.ClaimseekError, match="would overwrite"):
            claimseek("chunk", document, "--plot", name)
    assert Path(name).read_text() == "A paper."


def test_reports_for_others_hold_no_path_and_claim_reviews_quote_a_file_only_if_asked(
    check, tmp_path
):
    Path("notes/deep").mkdir()
    Path("notes/a.txt").rename("notes/deep/a.txt")
    Path("notes/scan.pdf").write_bytes(b"%PDF-1.7 cut short")
    named = "--sources", str(tmp_path / "notes"), "--claimreview"
    review, quoting = check(*named, "--html", "report.html"), check(*named, "--quote-files")
    for shared in (review, quoting, Path("report.html").read_text("utf-8")):
        assert "deep/a.txt" in shared
        assert "notes" not in shared
    assert "1998" not in review
    assert "opened in 1998" in quoting


def test_a_url_is_fetched_anew_on_request_and_each_output_says_when(check, site):
    site.routes["/page"] = [Answer(f"<p>The Varno bridge opened in {y}.") for y in (1998, 1999)]
    web = "--sources", site.url("/page"), "--set=crawl.private_hosts=[127.0.0.1]"
    web += ("--set=crawl.host_delay_seconds=0", "--set=crawl.snapshot=2")
    Path("notes/a.txt").unlink()
    (quote,) = check(*web, "--json")[-1]["evidence"]
    assert quote["fetched"].endswith("Z")
    assert f"fetched {quote['fetched'][:10]}" in " ".join(check(*web).split())
    assert "1999" not in check(*web)
    assert "1999" in check(*web, "--refresh")


def test_without_the_cache_nothing_is_left_and_clear_removes_only_ours(check, cache):
    uncached = check("--json", "--no-cache")
    assert list(cache.iterdir()) == []
    assert check("--json") == uncached
    (cache / "mine.sqlite").touch()
    listing = CliRunner().invoke(app, ["cache"]).stdout
    assert (str(cache) in listing, "texts" in listing, "mine" in listing) == (True, True, False)
    CliRunner().invoke(app, ["cache", "--clear", "texts"])
    assert ((cache / "texts.sqlite").exists(), (cache / "chat.sqlite").exists()) == (False, True)
    CliRunner().invoke(app, ["cache", "--clear"])
    assert [path.name for path in cache.iterdir()] == ["mine.sqlite"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_checker_that_was_used_works_in_a_forked_child(tiny):
    script = f"""
import os, signal, sys, torch, claimseek
torch.set_num_threads(2)
models = {{"embedder.model": {tiny.embedder!r}, "nli.model": {tiny.nli!r}}}
checker = claimseek.Checker(settings=models | {{"runtime.threads": 2}}, cache=False)
def check():
    torch.ones(10**6).exp()  # The host's own work starts OpenMP's threads too.
    return checker.check("Bees make honey.", passages="Otters swim. " * 99, detect=False)
before = check()
if not os.fork():
    signal.alarm(120)
    after = checker.check("Bees make honey.", passages="Otters swim. " * 99, detect=False)
    sys.exit(after != before)
print(os.wait()[1], check() == before)
"""
    assert finish("-c", script)[0] == "0 True\n"
