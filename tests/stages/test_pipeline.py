"""All stages on the sample with tiny models, and DVC's view of the result.

The stages run in this process, which imports torch once instead of a dozen times.
"""

import contextlib
import csv
import json
import re
import shutil
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest
from dvc.repo import Repo
from dvc.scm import resolve_rev
from dvc.utils.flatten import flatten

from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Findings, Page
from claimseek.report.tables import Format
from claimseek.results import Result
from claimseek.storage.jsonl import read_records
from claimseek.text.sentences import split_sentences
from scripts import compare, dry_run, errors, rating_sheet, ratings, sweep, table
from scripts.presets import read_preset
from scripts.results import read_metrics
from stages._shell import read_yaml
from tests.support.endpoint import COMPLETIONS, completion, prompt_of
from tests.support.project import ROOT, copy_project, set_params, shell, succeed
from tests.support.site import Answer

STAGES = list(read_yaml(ROOT / "dvc.yaml")["stages"])
VERIFICATION = Path("artifacts/verification")


def run_stages(first=STAGES[0], last=STAGES[-1]):
    for stage in STAGES[STAGES.index(first) : STAGES.index(last) + 1]:
        import_module(f"stages.{stage}").main()


def metrics(task):
    return json.loads(Path(f"metrics/details/{task}.json").read_text())


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def changed_stages():
    with Repo() as repo:
        return set(repo.status()) - {"fingerprint_models"}  # It always runs for local models.


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny):
    """A copy of the project in which every stage has run."""
    folder = tmp_path_factory.mktemp("project")
    copy_project(folder)
    with contextlib.chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLAIMSEEK_CACHE", str(tmp_path_factory.mktemp("cache")))
        slots = {"entities.model": tiny.ner, "lookup.embedder": tiny.embedder}
        slots |= {"embedder.model": tiny.embedder, "detector.model": tiny.encoder}
        slots |= {"verifier.model": tiny.nli, "nli.model": tiny.nli}
        slots |= {"verifier.max_tokens": 160}  # The tiny tokenizer needs more than the real one.
        slots |= {"lookup.ranking": "paper"}  # No article fits what a random tagger finds.
        set_params(slots | {"detector.epochs": 1, "runtime.precision": "fp32"})
        assert shell("sh", "scripts/ensure_git.sh").returncode == 0
        run_stages()
        with Repo() as repo:
            repo.commit("check_params", force=True)
            repo.commit(force=True)
        shell("git", "add", "--all"), shell("git", "commit", "-m", "Run")
    return folder


@pytest.fixture
def project(finished, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(finished, tmp_path / "project"))


pytestmark = pytest.mark.usefixtures("project")


def test_both_tracks_end_in_scores_beside_their_size_and_baseline():
    detection, verification = metrics("detection")["test"], metrics("verification")["test"]
    assert (detection["n"], detection["majority"]["accuracy"]) == (30, 0.5667)
    assert verification["n"] == verification["nli"]["n"] == 90
    assert (verification["failed"], verification["model_precision"]) == (0, "fp32")
    assert f"{verification['nli']['f1']:.3f}" in Path("artifacts/report.md").read_text()


def test_detect_gives_a_trained_detector_the_context_that_the_stages_gave_it(claimseek):
    folder = Path("artifacts/detection")
    options = f"--detector={folder}/detector", "--set=runtime.precision=fp32", "--json"
    found = claimseek("detect", "data/sample/detection/claims.csv", *options)
    lines = {line["id"]: line for line in found}
    contexts = {each["claim_id"]: each["text"] for each in read_lines(folder / "summaries.jsonl")}
    assert any(contexts.values())
    assert {id: line["context"] for id, line in lines.items()} == contexts
    for made in read_lines(folder / "predictions.jsonl"):
        expected = pytest.approx(made["probabilities"]["checkable"], abs=2e-4)
        assert lines[made["claim_id"]]["probability"] == expected


def test_the_metrics_keep_the_keys_of_the_last_release():
    shared = "n unlabelled accuracy precision recall f1 majority interval failed seen_in_training"
    shared += " trimmed languages classifier model_precision"
    released = {
        "detection": f"{shared} false_positives false_negatives calibration context",
        "verification": f"{shared} nli",
        "evidence": "n complete recall first_piece lead ceiling similarity cuts pages guarded"
        " without_evidence",
    }
    for task, keys in released.items():
        assert metrics(task)["test"].keys() >= set(keys.split())


def test_dvc_compares_a_few_figures_which_the_details_have_under_the_same_keys():
    of_a_split = []
    for task in ("detection", "evidence", "verification", "check"):
        headline = json.loads(Path(f"metrics/{task}.json").read_text())
        assert "train" not in headline
        assert flatten(headline).items() <= flatten(metrics(task)).items()
        of_a_split += [f"{task} {key}" for key in flatten(headline["test"])]
    can_move = [key for key in of_a_split if not re.search("detection| n$|majority", key)]
    assert "evidence complete" in can_move
    assert (2 * len(of_a_split), 2 * len(can_move)) == (28, 12)


def test_verdicts_are_scored_by_class():
    for scores in (metrics("verification")["test"], metrics("check")["test"]):
        classes = scores["classes"]
        assert list(classes) == ["supported", "refuted", "not_enough_evidence"]
        right = sum(each["n"] * each["recall"] for each in classes.values())
        assert right / scores["n"] == pytest.approx(scores["accuracy"], abs=1e-3)
        assert sum(c["f1"] for c in classes.values()) / 3 == pytest.approx(scores["f1"], abs=1e-3)


def test_each_track_reports_alone():
    detection, verification = (
        Path(f"artifacts/{track}/report.md").read_text() for track in ("detection", "verification")
    )
    assert set(re.findall(r"^\| (\w+)", detection, re.M)) == {"task", "detection"}
    assert "detection" not in verification and "| evidence" in verification


def test_an_experiment_has_no_scores_but_its_own_and_the_others_come_back_unrun():
    before = {path: path.read_bytes() for path in Path("metrics").rglob("*.*") if path.is_file()}
    succeed("dvc exp run --name part -S detection.limit=5 prepare_detection")
    with Repo() as repo:
        files = repo.metrics.show(revs=["part"])["part"]["data"]
    assert [file["data"] for file in files.values()] == [{}] * 4
    with pytest.raises(ClaimseekError, match="have not both scored any one task"):
        compare.main("HEAD", "part")
    succeed("git checkout params.yaml")
    scoring = "score_detection score_evidence score_verification check"
    ran = re.findall(r"Running stage '(\w+)'", succeed(f"dvc repro {scoring}"))
    assert not set(ran) & set(scoring.split())
    assert {path: path.read_bytes() for path in before} == before


def test_an_edit_to_the_data_withdraws_the_scores_that_an_experiment_does_not_reach():
    with Path("data/sample/verification/claims.jsonl").open("a") as claims:
        claims.write('{"claim": "It is new.", "split": "test"}\n')
    succeed("dvc exp run --single-item prepare_verification")
    assert metrics("verification") == metrics("evidence") == metrics("check") == {}


def test_the_errors_of_verdicts_and_evidence_are_listed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    set_params({"select.top_k": 1})
    run_stages("select", "score_evidence")
    errors.main("workspace")
    listed = capsys.readouterr().out
    for task in ("verification", "check"):
        scores = metrics(task)["test"]
        counts = re.findall(rf"{task}, test: \w+ taken for \w+ +│ (\d+) ", listed)
        assert sum(map(int, counts)) == round(scores["n"] * (1 - scores["accuracy"]))
    scores = metrics("evidence")["test"]
    missed = round(scores["n"] * (1 - scores["complete"]))
    assert re.search(rf"evidence, test: misses +│ {missed} ", listed)
    claims = {claim.id: claim for claim in read_records(VERIFICATION / "claims.jsonl", Claim)}
    id_, needed = re.search(r"│ (en-\S+) .* needed: (.{20})", listed).groups()
    assert claims[id_].gold[0][0].quote.startswith(needed)


def test_the_verdicts_of_check_can_be_scored_in_place_of_plain_nli():
    set_params({"nli.method": "check"})
    run_stages("verify_nli", "score_verification")
    scores = metrics("verification")["test"]["nli"]
    assert (scores["classifier"], scores["n"], scores["failed"]) == ("check", 90, 0)


def test_the_scores_of_check_reach_both_reports():
    scores = metrics("check")["test"]
    assert (scores["classifier"], scores["n"], scores["failed"]) == ("check", 90, 0)
    for measure, key in (("accuracy", "accuracy"), ("macro-F1", "f1")):
        row = rf"\bcheck test 90 {measure} {scores[key]:.3f} "
        for report in ("artifacts/report.md", "artifacts/report.html"):
            assert re.search(row, re.sub(r"(<[^>]*>|[|\s])+", " ", Path(report).read_text()))


def test_the_stage_check_says_what_the_command_said_when_the_pages_were_crawled(
    claimseek, site, tmp_path, monkeypatch
):
    path = Path("data/sample/verification/claims.jsonl")
    claims = [claim for claim in read_lines(path) if claim["split"] == "test"][::3]
    claims[0]["sources"] += [site.url("/gone"), site.url("/page")]
    claims[1] |= {"claim": "It opened in 1998.", "context": "The Varno bridge is long.", "gold": []}
    claims[1] |= {"sources": [site.url("/page")], "passages": ["It is closed."], "language": "en"}
    claims[2]["sources"] = ["pages/gone.html"]
    path.write_text("\n".join(map(json.dumps, claims)))
    site.routes = {"/page": Answer("<p>The Varno bridge opened in 1998.")}
    changes = {"crawl.private_hosts": ["127.0.0.1"], "crawl.host_delay_seconds": 0}
    changes |= {"seek.max_tokens": 60, "runtime.precision": "fp32"}
    set_params(changes)
    run_stages("prepare_verification", "crawl")
    options = (f"--set={name}={json.dumps(value)}" for name, value in changes.items())
    said = claimseek("check", str(path), "--json", *options, status=1)
    assert said[1]["checked_as"] == "The Varno bridge opened in 1998."
    assert site.url("/page") in [quote["source"] for quote in said[1]["evidence"]]

    monkeypatch.setenv("CLAIMSEEK_CACHE", str(tmp_path / "empty"))
    shutil.rmtree(path.with_name("pages"))
    site.requests.clear()
    run_stages("check", "check")
    assert not site.requests
    results = read_records(VERIFICATION / "check.jsonl", Result)
    for quote in (quote for line in said for quote in line["evidence"]):
        quote["fetched"] = None  # A stage's outputs hold no time of their making.
    assert [result.model_dump(mode="json") for result in results] == said
    assert (metrics("check")["test"]["n"], metrics("check")["test"]["failed"]) == (30, 1)


def test_every_quote_is_exact_and_from_the_claims_own_pages():
    pages = {page.id: page for page in read_records(VERIFICATION / "pages.jsonl", Page)}
    claims = read_records(VERIFICATION / "claims.jsonl", Claim)
    for claim, found in zip(
        claims, read_records(VERIFICATION / "evidence.jsonl", Findings), strict=True
    ):
        assert found.evidence
        for piece in found.evidence:
            assert piece.source in claim.sources
            assert pages[piece.page_id].text[piece.start : piece.end] == piece.quote


def test_the_sample_is_sound():
    claims = list(read_records(VERIFICATION / "claims.jsonl", Claim))
    assert len({(s, c.split) for c in claims for s in c.sources}) == 44, "each page in one split"
    cells = Counter((claim.split, claim.id[:2], claim.label) for claim in claims)
    sizes = {(split, count) for (split, *_), count in cells.items()}
    assert (len(cells), sizes) == (45, {("train", 10), ("dev", 2), ("test", 6)})
    assert all(2 <= len(claim.sources) <= 5 for claim in claims)
    assert {claim.language for claim in claims} == {"en", "es", "hi", "ar", "zh"}
    assert [scores["ceiling"]["complete"] for scores in metrics("evidence").values()] == [1, 1, 1]


def test_the_verifier_reads_whole_sentences_and_none_is_trimmed():
    assert [scores["trimmed"] for scores in metrics("verification").values()] == [0, 0]
    pages = {page.id: page for page in read_records(VERIFICATION / "pages.jsonl", Page)}
    for found in read_records(VERIFICATION / "evidence.jsonl", Findings):
        for piece in found.evidence:
            page = pages[piece.page_id]
            assert piece.end in [span.end for span in split_sentences(page.text, page.language)]


@pytest.mark.parametrize("trains_on", ["pages", "selected"])
def test_other_chunks_change_the_evidence_and_by_default_train_nothing(trains_on):
    set_params({"seek.percentile": 70, "verifier.trains_on": trains_on})
    run_stages("chunk", "select")
    set_params({"verifier.trains_on": "pages"})
    stale = changed_stages()
    assert ("verify" in stale, "train_verifier" in stale) == (True, trains_on == "selected")


def test_dvc_plots_compares_how_two_runs_learned_and_dvclive_leaves_no_other_trace():
    shutil.copy(ROOT / "metrics/histogram.vl.json", "metrics")
    shell("git", "add", "--force", "metrics"), shell("git", "commit", "-m", "A template")
    set_params({"verifier.epochs": 2})
    run_stages("train_verifier", "train_verifier")
    plots = json.loads(shell("dvc", "plots", "diff", "--json", "--split").stdout)["data"]
    for curve in ("detector/plots/metrics/loss.tsv", "verifier/plots/metrics/loss.tsv"):
        assert set(plots[f"metrics/curves/{curve}"][0]["revisions"]) == {"HEAD", "workspace"}
    (on_dev,) = plots["metrics/curves/verifier/plots/metrics/dev_f1.tsv"]
    points = on_dev["anchor_definitions"]["<DVC_METRIC_DATA>"]
    assert [int(each["step"]) for each in points if each["rev"] == "workspace"] == [0, 150, 300]
    changed = shell("git", "status", "--short", "--", ":!metrics/curves").stdout
    assert changed == " M params.yaml\n"
    assert "curves" not in shell("dvc", "metrics", "show", "--json").stdout
    assert shell("git", "for-each-ref", "refs/exps").stdout == ""


def test_a_model_is_taken_away_with_a_card_that_later_commits_leave_as_it_is(tmp_path):
    trained_at = shell("git", "rev-parse", "HEAD~").stdout.strip()
    assert shell("dvc", "remote", "add", "-d", "mine", tmp_path / "remote").returncode == 0
    assert shell("dvc", "push").returncode == 0
    shell("git", "commit", "-am", "A remote")
    taken = shell("dvc", "get", ".", "artifacts/models/verifier", "-o", tmp_path / "taken")
    assert taken.returncode == 0, taken.stderr
    card = (tmp_path / "taken/README.md").read_text()
    accuracy = f"{metrics('verification')['test']['accuracy']:.3f}"
    for fact in (trained_at, accuracy, "150 train, 30 dev, 90 test", '"learning_rate": 0.001'):
        assert fact in card
    search = re.search(r"`(git log .*?)`", card)[1]
    assert "Run" in shell(*search.split()).stdout
    run_stages("export_verifier", "export_verifier")
    assert Path("artifacts/models/verifier/README.md").read_text() == card
    with Repo() as repo:
        assert repo.artifacts.read()["dvc.yaml"].keys() == {"detector", "verifier"}


def test_a_second_run_gives_the_same_bytes():
    run_stages()
    assert changed_stages() == set()


def test_dvc_sees_what_a_change_touches_and_no_more():
    set_params({"runtime.threads": 1, "runtime.batch_tokens": 64})
    assert changed_stages() == {"check_params"}
    set_params({"seek.percentile": 90})
    assert changed_stages() == {"check_params", "chunk", "plot_shifts", "check"}
    set_params({"seek.percentile": 95, "select.method": "cover", "nli.method": "check"})
    assert changed_stages() == {"check_params", "select", "verify_nli"}
    shell("git", "checkout", "params.yaml")
    with Path("src/claimseek/evidence/chunkers/seek.py").open("a") as file:
        file.write("# An edit.\n")
    assert {"chunk", "check"} <= changed_stages() <= set(STAGES[STAGES.index("chunk") :])


def test_a_bad_parameter_stops_dvc_before_any_work():
    done = shell("dvc", "exp", "run", "-S", "seek.percentile=120")
    assert done.returncode != 0
    assert "error: seek.percentile = 120: should be less than or equal to 100\n" in done.stderr
    assert done.stdout.count("Running stage") == 1


def test_switched_off_stages_load_no_model():
    set_params({"nli.model": None, "verifier.kind": "nli", "verifier.model": "no/such-model"})
    set_params({"embedder.model": "no/such-model"})
    for stage in ("train_verifier", "verify_nli", "score_verification", "check", "report"):
        import_module(f"stages.{stage}").main()
    assert "nli" not in metrics("verification")["test"]
    assert (metrics("check"), (VERIFICATION / "check.jsonl").read_text()) == ({}, "")
    assert "check" not in Path("artifacts/report.md").read_text()


def test_a_stage_runs_the_source_beside_it():
    Path("src/claimseek/errors.py").write_text("raise SystemExit('the copy was used')")
    assert shell("python", "-m", "stages.check_params").stderr == "the copy was used\n"


def test_a_preset_runs_on_ignored_data_apart_from_the_workspace_and_outlives_a_failure():
    Path("presets").mkdir()
    Path("data/mine").mkdir()
    Path("data/mine/claims.csv").write_text("claim,split\nThe bridge is old.,test\n")
    Path("data/wiki").mkdir()
    shutil.copy("data/sample/leads.jsonl", "data/wiki")
    Path("presets/mine.yaml").write_text(
        "targets: [prepare_detection]\n"
        "set: {detection.path: data/mine, lookup.leads: data/wiki/leads.jsonl}"
    )
    for limit in (1, 2):
        done = shell(
            "python", "-m", "scripts.experiment", "mine", f"detection.limit={limit}", "--name=mine"
        )
        assert done.returncode == 0, done.stderr
    assert "Claims: 1 test." in done.stderr
    failing = "mine", "detection.reader=ct22", "--name=mine"
    assert "mine failed" in shell("python", "-m", "scripts.experiment", *failing).stderr
    with Repo() as repo:
        revision = repo.params.show(revs=["mine"])["mine"]
        assert revision["data"]["params.yaml"]["data"]["detection"]["limit"] == 2
        assert (
            "data/mine" not in shell("git", "ls-tree", "-r", resolve_rev(repo.scm, "mine")).stdout
        )
    assert changed_stages() == set()
    for command in ("dvc exp apply mine", "git checkout .", "dvc checkout --force"):
        assert shell(*command.split()).returncode == 0
        assert Path("data/mine/claims.csv").is_file(), command


def test_the_claim_alone_and_a_corpus_are_evidence_to_compare_with():
    set_params({"verification.evidence": "none", "verifier.kind": "cross_attention"})
    set_params({"verifier.model": read_yaml(Path("params.yaml"))["detector"]["model"]})
    run_stages("prepare_verification")
    assert (
        metrics("evidence")["test"]["without_evidence"],
        metrics("verification")["test"]["n"],
        metrics("verification")["test"]["failed"],
    ) == (90, 90, 0)
    assert metrics("check") == {}
    Path("data/sample/verification/corpus.jsonl").write_text('{"text": "Bees make honey."}')
    set_params({"verification.evidence": "corpus", "retrieve.scope": "pool"})
    run_stages("prepare_verification")
    found = read_records(VERIFICATION / "evidence.jsonl", Findings)
    assert {tuple(each.texts) for each in found} == {("Bees make honey.",)}


@pytest.mark.parametrize("method", ["plain", "check"])
def test_a_claim_left_without_pages_fails_and_is_not_trained_on(method, site, caplog):
    path = Path("data/sample/verification/claims.jsonl")
    claims = read_lines(path)
    train, test = ([claim for claim in claims if claim["split"] == s] for s in ("train", "test"))
    train[0]["sources"] = test[0]["sources"] = ["pages/gone.html"]
    test[1]["date"], test[1]["sources"] = "2001-01-01", ["pages/en-harrowmere-week.html"]
    test[2]["sources"], test[3]["sources"] = [], [*test[3]["sources"], "pages/gone.html"]
    path.write_text("\n".join(map(json.dumps, train[:4] + test[:6])))
    site.routes = {COMPLETIONS: completion("complete")}
    set_params({"nli.method": method, "judge.model": "model", "chat.base_url": site.url("/v1")})
    run_stages("prepare_verification", "score_verification")
    scores = metrics("verification")["test"]
    assert (scores["n"], scores["failed"], scores["nli"]["failed"]) == (6, 2, 2)
    assert metrics("evidence")["test"]["judged"]["failed"] == 0.3333
    outcomes = Path("metrics/claims/nli.csv").read_text().splitlines()
    assert outcomes[1].endswith(",,,none of its sources could be read")
    assert "the guard dropped all of its pages" in outcomes[2]
    assert "1 train claims are left out (the first, en-train-1: none of its" in caplog.text


def test_whole_pages_are_evidence_without_a_search():
    set_params({"verification.evidence": "whole"})
    run_stages("prepare_verification", "score_evidence")
    scores = metrics("evidence")["test"]
    assert (scores["chunks"], scores["complete"], scores["without_evidence"]) == (0, 1, 0)


def test_detection_with_live_context_tuning_and_its_analyses(site, capsys, monkeypatch):
    stage, trained_with = import_module("stages.train_detector"), []
    train = stage.train_classifier
    monkeypatch.setattr(
        stage, "train_classifier", lambda *a: (trained_with.append(a[3]), train(*a))
    )
    lead = {"pageid": 1, "index": 1, "title": "Varno", "extract": "A river."}
    site.routes = {
        "/api": Answer({"query": {"pages": [lead]}}),
        COMPLETIONS: completion("Written."),
    }
    set_params(
        {"entities.model": None, "entities.lexicon": {"LOC": ["the"]}, "lookup.source": "wikipedia"}
    )
    set_params({"wikipedia.api_url": site.url("/api"), "wikipedia.requests_per_minute": 60_000})
    set_params(
        {"summary.method": "chat", "summary.model": "model", "chat.base_url": site.url("/v1")}
    )
    set_params({"tune.trials": 2, "tune.epochs": None, "detect.threshold": "dev"})
    run_stages("entities", "score_detection")
    scores = metrics("detection")["dev"]
    assert scores["context"]["with_context"] == scores["context"]["with_entities"] > 0
    assert scores["accuracy"] >= scores["without_threshold"]["accuracy"]
    search = json.loads(Path("artifacts/detection/trials.json").read_text())
    assert len(search["trials"]) == 2
    assert trained_with[0].learning_rate == search["best"]["learning_rate"]

    errors.main("workspace", task="detection")
    wrong = metrics("detection")["test"]["false_positives"]
    assert re.search(rf"test: false positives +│ {wrong} ", capsys.readouterr().out)
    errors.main("HEAD", "workspace", task="detection")
    changes = dict(re.findall(r"test: (\w+) false positives +│ (\d+) ", capsys.readouterr().out))
    before = read_metrics("detection", "HEAD")["test"]["false_positives"]
    assert before - int(changes["fixed"]) + int(changes["new"]) == wrong

    rating_sheet.main(["HEAD", "workspace"], claims=2)
    with pytest.raises(ClaimseekError, match="holds a study already"):
        rating_sheet.main(["workspace"], claims=2)
    Path("mine.csv").write_text(
        "item,relevance,signal_clarity,usefulness\n" + "".join(f"{n},3,2,1\n" for n in range(1, 5))
    )
    ratings.main([Path("mine.csv")])
    assert re.search(r"signal_clarity +\| workspace +\| +2.000", capsys.readouterr().out)


def test_test_can_stay_unseen_while_choosing_and_costs_no_second_training():
    set_params({"detect.splits": ["dev"]})
    assert changed_stages() == {"check_params", "detect"}
    run_stages("detect", "score_detection")
    assert list(metrics("detection")) == ["dev"]


def test_one_endpoint_translates_judges_and_verifies(site):
    def answer(request):
        prompt = prompt_of(request)
        if prompt.startswith("Translate"):
            return completion(f"Sentence {len(prompt)} in English.")
        return completion("complete" if "irrelevant" in prompt else "refuted")

    site.routes = {COMPLETIONS: answer}
    models = {f"{section}.model": "model" for section in ("translate", "judge", "verifier")}
    options = {
        "chat.base_url": site.url("/v1"),
        "translate.method": "chat",
        "verifier.kind": "chat",
    }
    set_params(
        models | options | {"verification.limit": 3, "select.method": "cover", "nli.model": None}
    )
    run_stages("prepare_verification")
    assert metrics("evidence")["test"]["judged"]["complete"] == 1
    assert metrics("verification")["test"]["accuracy"] == 0.3333
    pages = {page.id: page for page in read_records(VERIFICATION / "pages.jsonl", Page)}
    pieces = [
        p for each in read_records(VERIFICATION / "evidence.jsonl", Findings) for p in each.evidence
    ]
    assert any(piece.translation for piece in pieces)
    assert all(pages[p.page_id].text[p.start : p.end] == p.quote for p in pieces)


def record_run(name, overrides):
    set_params(overrides)
    with Repo() as repo:
        repo.commit(force=True)
    shell("git", "commit", "-am", "A run"), shell("git", "tag", "--force", name)


def test_a_table_refuses_runs_on_other_data_code_or_parameters():
    def refusal(overrides):
        record_run("mine-2", overrides)
        with pytest.raises(ClaimseekError) as raised:
            table.main("mine")
        return str(raised.value)

    Path("presets").mkdir()
    Path("presets/mine.yaml").write_text(
        "targets: [score_verification]\ngrid: {verifier.seed: [42, 2]}"
    )
    shell("git", "tag", "mine-42")
    assert "mine-2 and its preset differ in verifier.seed (7 and 2)" in refusal(
        {"verifier.seed": 7}
    )
    assert "differ in seek.window (3 and 2):" in refusal({"verifier.seed": 2, "seek.window": 2})
    for path in (
        "artifacts/fingerprints/models/nli.model",
        "artifacts/verification/pages.jsonl",
        "data/sample/verification/claims.jsonl",
        "src/claimseek/evidence/guard.py",
    ):
        Path(path).write_bytes(Path(path).read_bytes() + b"\n")
    assert re.match(
        "mine-42 and mine-2 .* differ in .*nli.model, .*pages.jsonl, data/sample/verification, src",
        refusal({"seek.window": 3}),
    )


def test_runs_are_compared_and_gathered_into_a_table(capsys):
    Path("presets").mkdir()
    Path("presets/mine.yaml").write_text(
        "targets: [score_verification]\ngrid: {verifier.seed: [1, 2, 3]}\n"
        "paper: {mine: {test: 0.67}}"
    )
    for seed, f1 in ((1, 0.5), (2, 0.7)):
        scores = {"test": metrics("verification")["test"] | {"f1": f1}}
        Path("metrics/details/verification.json").write_text(json.dumps(scores))
        record_run(f"mine-{seed}", {"verifier.seed": seed})
        set_params({"runtime.threads": 1, "detector.epochs": 2})  # Neither bears on a verdict.
    table.main("mine")
    assert re.search(
        r"test .* 90 .* 2 of 3 .* 0.600 ± 0.141 .* 0.167 .* 0.67", capsys.readouterr().out
    )
    changed = read_preset("mine").name_for("mine", {"seek.window": 2})
    record_run(f"{changed}-1", {"verifier.seed": 1, "seek.window": 2})
    table.main("mine", ["seek.window=2"])
    assert re.search(r"test .* 1 of 3 .* 0.700 ", capsys.readouterr().out)
    shutil.copy("metrics/claims/nli.csv", "metrics/claims/verification.csv")
    compare.main("mine-1", "workspace")
    rows = [line.split("|")[1:5] for line in capsys.readouterr().out.splitlines()[4:]]
    assert [" ".join("".join(row).split()) for row in rows] == [
        "verification dev 30 accuracy",
        "verification dev 30 macro-F1",
        "verification test 90 accuracy",
        "verification test 90 macro-F1",
    ]
    with pytest.raises(ClaimseekError, match="cannot be read from mine-3"):
        compare.main("mine-1", "mine-3")
    compare.main("majority", "workspace", task="detection", form=Format.CSV)
    rows = {
        (r["split"], r["measure"]): r for r in csv.DictReader(capsys.readouterr().out.splitlines())
    }
    scores = metrics("detection")["test"]
    assert float(rows["test", "accuracy"]["A"]) == scores["majority"]["accuracy"]
    linked = round(scores["context"]["with_articles"] * scores["n"])
    assert int(rows["test, with an article", "accuracy"]["n"]) == linked


def test_a_judges_agreement_has_a_table_of_its_own(site, capsys):
    site.routes = {COMPLETIONS: completion("complete")}
    judge = {"judge.model": "model", "chat.base_url": site.url("/v1")}
    Path("presets").mkdir()
    Path("presets/mine.yaml").write_text(json.dumps({"targets": ["score_evidence"], "set": judge}))
    set_params(judge)
    run_stages("judge", "score_evidence")
    record_run("mine", {})
    capsys.readouterr()
    table.main("mine", task="judge", form=Format.CSV)
    *_, row = csv.DictReader(capsys.readouterr().out.splitlines())
    assert float(row["same as gold"]) == metrics("evidence")["test"]["complete"]
    assert (float(row["complete"]), float(row["kappa"])) == (1, 0)


def test_a_run_from_before_the_stage_check_can_be_compared(capsys):
    shell("git", "rm", "--cached", "metrics/claims/check.csv"), shell("git", "commit", "-m", "Old")
    compare.main("HEAD", "workspace")
    assert "differ in no claim" in capsys.readouterr().out


def test_a_run_of_the_last_release_stands_in_a_table_with_todays(capsys):
    Path("presets").mkdir()
    Path("presets/mine.yaml").write_text("targets: [report]\ngrid: {age: {old: {}, new: {}}}")
    shell("git", "tag", "mine-new")
    succeed("git rm -r metrics/details metrics/check.json metrics/claims/check.csv")
    for path in (ROOT / "tests/stored/1/run").glob("*.json"):
        shutil.copy(path, "metrics")
    succeed("git commit -am Old"), shell("git", "tag", "mine-old")
    table.main("mine", task="verification", form=Format.CSV)
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    scores = {row["setting"]: float(row["macro-F1"]) for row in rows if row["split"] == "test"}
    old, new = (read_metrics("verification", f"mine-{age}")["test"]["f1"] for age in scores)
    assert (scores, round(old, 3)) == ({"old": old, "new": new}, 0.343)


def test_a_sweep_ends_in_a_table_a_conclusion_and_a_plot(capsys, monkeypatch):
    def run_here(runs, targets, name):
        assert targets == ["score_detection"]
        for each in runs:
            set_params(each.overrides)
            run_stages("detect", "score_detection")
            record_run(each.name, {})

    monkeypatch.setattr(sweep, "run_experiments", run_here)
    sweep.main("detect.threshold", ["1.0", "0.0"])
    said = "detection: 0.0 is chosen on dev. On test, it is really better than 1.0."
    assert said in capsys.readouterr().out
    files = {path.suffix: path for path in Path("artifacts/sweeps").iterdir()}
    assert files.keys() == {".md", ".csv", ".tex", ".png"}
    *_, row = csv.DictReader(files[".csv"].read_text().splitlines())
    scores = metrics("detection")["test"]
    ends = [float(row[f"95% interval {end}"]) for end in ("low", "high")]
    assert float(row["score"]) == scores["f1"]
    assert ends == list(scores["interval"]["f1"].values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("seek.percentil", ["80", "90"]), "did you mean seek.percentile"),
        (("seek.percentile", ["80", "120"]), "should be less than or equal to 100"),
        (("seek.percentile", ["80"]), "two or more values"),
        (("runtime.threads", ["1", "2"]), "bears on no score"),
    ],
)
def test_a_sweep_that_makes_no_sense_runs_nothing(arguments, message):
    with pytest.raises(ClaimseekError, match=message):
        sweep.main(*arguments)


def test_a_dry_run_of_check_asks_for_its_models_alone(capsys):
    Path("presets").mkdir()
    Path("presets/mine.yaml").write_text("targets: [check]")
    with pytest.raises(ClaimseekError, match="cannot run"):
        dry_run.main("mine", ["nli.model=no/model", "verifier.model=no/model"])
    assert re.findall(r"NO  (\S+):", capsys.readouterr().out) == ["nli.model"]


def test_a_dry_run_counts_tokens_and_names_all_that_is_missing(capsys):
    Path("presets").mkdir()
    Path("presets/mine.yaml").write_text("targets: [report]")
    dry_run.main("mine")
    assert f"up to {150 * 160:,} tokens to train" in capsys.readouterr().out
    faults = [
        "verification.path=data/none",
        "nli.model=no/model",
        "judge.model=gpt-4o",
        "detector.kind=causal",
        "detector.when_in_doubt=yes",
        "chat.key_variable=NO_KEY",
    ]
    with pytest.raises(ClaimseekError, match="cannot run"):
        dry_run.main("mine", faults)
    assert re.findall(r"NO  (\S+):", capsys.readouterr().out) == [
        "detector.model",
        "verification.path",
        "judge.model",
        "nli.model",
    ]


@pytest.mark.usefixtures("ray_cluster", "restored_threads")
def test_ray_gives_the_same_bytes_as_one_process_with_as_many_threads(monkeypatch):
    def outputs(engine):
        # On some processors, the last bit of a matrix product depends on the number of threads.
        set_params({"runtime.engine": engine, "runtime.workers": 2, "runtime.threads": 1})
        for stage in ("entities", "extract", "embed", "verify"):
            import_module(f"stages.{stage}").main()
        return {path: path.read_bytes() for path in Path("artifacts").rglob("*.*")}

    monkeypatch.setattr("stages.entities._CLAIMS_PER_BLOCK", 30)
    monkeypatch.setattr("stages.extract._BYTES_PER_BLOCK", 20_000)
    monkeypatch.setattr("claimseek.blocks._CHARACTERS_PER_BLOCK", 10_000)
    monkeypatch.setattr("claimseek.classifiers.examples._EXAMPLES_PER_BLOCK", 8)
    assert outputs("ray") == outputs("plain")
