"""What the user docs of the last release show still works.

The names here are theirs. Change one only together with an upgrade step in CHANGELOG.md.
"""

import csv
import inspect
import json
import re
import shlex
import subprocess
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
import typer
from dvc.utils.flatten import flatten
from pydantic import ValidationError

import claimseek as library
from scripts.presets import Run, read_preset
from stages._shell import read_yaml
from stages.check_params import check
from tests.support.endpoint import COMPLETIONS, completion, prompt_of
from tests.support.project import ROOT, shell
from tests.support.site import Answer

PARAMS = read_yaml(Path(__file__).with_name("released") / "params.yaml")
CLASSIFIERS = ROOT / "tests/stored/1/classifiers"
SPEECH = "Thank you! The Varno bridge is long. It opened in 2004."
NOTE = "Bees make honey. The Varno bridge opened in 1998."

SENTENCE = {"version", "id", "claim", "start", "end", "language"}
RESULT = SENTENCE | {"checked_as", "checkable", "verdict", "label", "confidence", "reason"}
RESULT |= {"unsupported_parts", "evidence", "problems"}
QUOTE = {"source", "text_sha256", "date", "start", "end", "quote", "score", "stance"}
CHECKS_SECTIONS = (
    "runtime chat crawl extract wikipedia embedder seek index retrieve guard select detect nli"
)
CHOICES = {
    "runtime.device": "auto cpu cuda mps",
    "runtime.precision": "auto fp32 bf16",
    "runtime.engine": "plain ray",
    "chat.limit_field": "max_tokens max_completion_tokens",
    "detection.reader": "claims_file ct22 policlaim",
    "verification.reader": "claims_file wice xfact xfact_passages ru22fact",
    "verification.evidence": "own whole none",
    "lookup.source": "leads wikipedia",
    "summary.method": "none raw extractive causal chat neighbours",
    "detector.kind": "cross_attention claim_only probe wording causal_lora causal chat",
    "verifier.kind": "causal_lora encoder_lora cross_attention wording nli causal chat",
    "detect.threshold": "dev",
    "extract.extractor": "trafilatura crawl4ai",
    "translate.method": "seq2seq chat",
    "embedder.pooling": "cls mean",
    "seek.chunker": "seek semantic packing",
    "index.vectors": "whole pooled",
    "retrieve.scope": "own_pages pool",
    "select.method": "top_k cover",
    "judge.kind": "chat causal",
    "nli.method": "plain check",
}
STAGES = """
    check_params prepare_detection entities lookup summarize tune_detector train_detector detect
    score_detection prepare_verification crawl extract translate embed chunk plot_shifts index
    retrieve select judge score_evidence train_verifier verify verify_nli score_verification report
"""
OUTPUTS = {
    "metrics": "detection.json evidence.json verification.json",
    "metrics/claims": "detection.csv evidence.csv verification.csv nli.csv",
    "artifacts": "report.md report.html",
    "artifacts/detection": """
        claims.jsonl entities.jsonl background.jsonl summaries.jsonl trials.json detector
        predictions.jsonl""",
    "artifacts/verification": """
        claims.jsonl raw_pages.jsonl pages.jsonl sentences chunks.jsonl index evidence.jsonl
        verifier predictions.jsonl crawl_problems.json extract_problems.json""",
}
PRESETS = """
    policlaim ct22 policlaim-bert policlaim-context ct22-dutch contextclaim-table2-encoders
    contextclaim-table2-decoders contextclaim-table3 contextclaim-table5-tuned
    contextclaim-table5-prompted contextclaim-table8 sample-check wice wice-evidence xfact-passages
    seek-table2 seek-table3 seek-table4 seek-table5
"""


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/a.txt").write_text(NOTE)
    Path("notes/b.png").write_bytes(b"\x89PNG")
    Path("speech.md").write_text(SPEECH)


@pytest.fixture
def in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def chat_check(claimseek, site, notes):
    """`check` with an endpoint that takes thanks for no claim, and refutes the year."""

    def answer(request):
        kind, text = re.search(r"(Statement|Claim): (.*)", prompt_of(request)).groups()
        if kind == "Statement":
            return completion("not_checkable" if "Thank" in text else "checkable")
        return completion("refuted" if "2004" in text else "supported")

    site.routes[COMPLETIONS] = answer
    chat = "--detector", "chat:any", "--verifier", "chat:any"
    options = "--sources", "notes", *chat, "--set", f"chat.base_url={site.url('/v1')}"
    return lambda *more, **rest: claimseek("check", "speech.md", *options, *more, **rest)


def test_check_prints_its_fields_and_offsets_into_what_read_prints(chat_check, claimseek):
    thanks, _, opened = lines = chat_check("--json")
    assert all(line.keys() >= RESULT and line["version"] == 1 for line in lines)
    assert (thanks["checkable"], thanks["verdict"]) == (False, None)
    assert (opened["id"], opened["verdict"], opened["language"]) == ("3", "refuted", "en")
    assert opened["checked_as"] == "The Varno bridge opened in 2004."
    assert claimseek("read", "speech.md")[opened["start"] : opened["end"]] == opened["claim"]
    quote = opened["evidence"][0]
    assert quote.keys() >= QUOTE and quote["stance"] == "refutes"
    assert claimseek("read", quote["source"])[quote["start"] : quote["end"]] == quote["quote"]
    assert opened["problems"][0].keys() >= {"source", "reason"}
    assert library.Result.model_validate_json(json.dumps(opened)).verdict == "refuted"


def test_the_other_outputs_of_check(chat_check, cache):
    assert "✗ Refuted" in chat_check("--html", "report.html")
    page = Path("report.html").read_text()
    assert "It opened in 2004." in page and "<script" not in page
    rows = csv.DictReader(chat_check("--csv", "--all").splitlines(keepends=True))
    assert [row["verdict"] for row in rows] == ["supported", "supported", "refuted"]
    assert chat_check("--claimreview").count('"ClaimReview"') == 2
    assert {"texts.sqlite", "findings.sqlite"} <= {path.name for path in cache.iterdir()}


def test_the_exit_statuses(chat_check, claimseek):
    Path("notes/b.png").unlink()
    others = "conflicting", "not_enough_evidence", "failed"
    chat_check(*(f"--fail-on={verdict}" for verdict in others), status=0)
    chat_check("--fail-on", "refuted", status=1)
    Path("claims.csv").write_text("claim,sources\nBees make honey.,gone.txt")
    assert claimseek("check", "claims.csv", "--json", status=1)[0]["verdict"] == "failed"
    assert shell("claimseek", "read", "gone.txt").returncode == 2


def test_detect_evidence_and_chunk(claimseek, notes):
    detector = "--detector", str(CLASSIFIERS / "wording_detector"), "--set", "detect.threshold=0.5"
    line, *_ = claimseek("detect", "-", "--json", *detector, input=SPEECH)
    assert line.keys() >= SENTENCE | {"checkable", "probability"}
    line, *_ = claimseek("evidence", "speech.md", "--json", "--sources", "notes", "--words", "6")
    assert line.keys() >= SENTENCE | {"evidence", "problems"}
    assert line["evidence"][0].keys() >= QUOTE - {"stance"}
    assert sum(len(quote["quote"].split()) for quote in line["evidence"]) <= 6
    options = "--plot", "cuts.png", "--set", "seek.percentile=90"
    (line, *_) = claimseek("chunk", "speech.md", "--json", *options)
    assert line["text"] == SPEECH[line["start"] : line["end"]]
    assert Path("cuts.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("command", ["check", "evidence"])
@pytest.mark.parametrize("engine", ["wikipedia", "searxng"])
def test_a_search_adds_pages_to_a_claims_own(claimseek, site, notes, command, engine):
    url = site.url("/page")
    article = {"pageid": 1, "index": 1, "title": "Varno", "extract": NOTE, "fullurl": url}
    found = {"query": {"pages": [article]}, "results": [{"url": url}]}
    site.routes = {"/search": Answer(found), "/page": Answer("<p>The Varno bridge is long.")}
    row = {"id": "007", "claim": "The Varno bridge is long.", "language": "English"}
    row |= {"date": "25/03/2021", "context": "Hello.", "label": "supported", "split": "test"}
    row |= {"sources": ["a.txt"], "passages": ["The Varno bridge is short."]}
    row |= {"gold": [[{"source": "a.txt", "quote": "Bees make honey."}]]}
    Path("notes/claims.jsonl").write_text(json.dumps(row))
    settings = [f"{name}={site.url('/search')}" for name in ("searxng.url", "wikipedia.api_url")]
    settings += ["searxng.snapshot=other", "shortlist.factor=null", "select.method=top_k"]
    settings += ["crawl.private_hosts=[127.0.0.1]", "crawl.host_delay_seconds=0"]
    options = "--json", "--search", engine, *(f"--set={each}" for each in settings)
    (line,) = claimseek(command, "notes/claims.jsonl", *options)
    assert (line["id"], line["language"], line["start"]) == ("007", "en", None)
    assert {quote["source"] for quote in line["evidence"]} == {"a.txt", "passage:0", url}


def test_the_public_names_and_signatures():
    def parameters(function):
        return {p.name: p for p in inspect.signature(function).parameters.values()}

    assert parameters(library.Checker).keys() >= {"detector", "verifier", "settings"}
    of_check = parameters(library.Checker.check)
    assert of_check.keys() >= {"text", "sources", "passages", "search", "detect"}
    assert of_check["detect"].default is True
    assert parameters(library.chunk).keys() >= {"text", "settings"}
    assert library.Result.model_fields.keys() >= RESULT
    assert library.Quote.model_fields.keys() >= QUOTE
    assert library.Problem.model_fields.keys() >= {"source", "reason"}
    assert library.TextChunk.model_fields.keys() >= {"start", "end", "text"}


def test_python_takes_every_parameter_of_check_and_gives_frozen_records(tiny, notes, monkeypatch):
    models = {"embedder.model": tiny.embedder, "nli.model": tiny.nli}
    settings = flatten({section: PARAMS[section] for section in CHECKS_SECTIONS.split()}) | models
    detector = CLASSIFIERS / "wording_detector"
    checker = library.Checker(detector=detector, settings=settings)
    *_, result = checker.check(SPEECH, sources=["notes"], passages=["It is old."], detect=False)
    assert {quote.source for quote in result.evidence} == {"notes/a.txt", "passage:0"}
    (chunk, *_) = library.chunk(NOTE, settings={"embedder.model": tiny.embedder})
    records = {"Result": result, "Quote": result.evidence[0], "Problem": result.problems[0]}
    for name, record in (records | {"TextChunk": chunk}).items():
        assert isinstance(record, getattr(library, name))
        with pytest.raises(ValidationError, match="frozen"):
            setattr(record, next(iter(type(record).model_fields)), None)
    with pytest.raises(library.ClaimseekError, match="gone.txt"):
        checker.check(SPEECH, sources=["gone.txt"])
    monkeypatch.chdir(CLASSIFIERS.parent)
    checker = library.Checker(detector=detector, verifier="classifiers/wording", settings=models)
    assert checker.check("The bridge opened in 1998.", passages=[NOTE])[0].confidence


def test_the_released_parameters_still_serve_the_pipeline(in_the_repository):
    check(PARAMS)
    released = flatten(PARAMS)
    assert released.keys() <= flatten(read_yaml(Path("params.yaml"))).keys()
    stages = read_yaml(Path("dvc.yaml"))["stages"].values()
    wanted = {name for stage in stages for name in stage.get("params", ()) if isinstance(name, str)}
    for added in wanted - released.keys() - PARAMS.keys():
        assert f"`{added}" in Path("CHANGELOG.md").read_text("utf-8")
    paths = [released[name] for name in released if name.endswith((".prompt", ".path", ".leads"))]
    paths.append(Path(released["detector.prompt"]).with_name("checkability_alone.txt"))
    assert [path for path in paths if not Path(path).exists()] == []


@pytest.mark.parametrize("name", CHOICES)
def test_a_parameter_keeps_its_choices(name, in_the_repository):
    for choice in CHOICES[name].split():
        overrides = {"summary.model": "any", "detector.model": "any", name: choice}
        assert flatten(Run("any", {}, overrides).params())[name] == choice


def test_the_stages_and_what_they_leave():
    stages = read_yaml(ROOT / "dvc.yaml")["stages"]
    assert stages.keys() >= set(STAGES.split())
    outs = [out for stage in stages.values() for out in stage["outs"] + stage.get("metrics", [])]
    paths = {out if isinstance(out, str) else next(iter(out)) for out in outs}
    assert paths >= {f"{folder}/{name}" for folder in OUTPUTS for name in OUTPUTS[folder].split()}


def test_the_presets_and_the_names_of_their_runs(in_the_repository):
    runs = {run.name for name in PRESETS.split() for run in read_preset(name).runs(name)}
    assert runs >= {"wice-evidence-seek-top_k", "wice-evidence-seek-cover", "policlaim-bert"}
    assert runs >= {"policlaim", "policlaim-context-none-42", "policlaim-context-raw-42"}
    for name, extra in {
        "seek-table2": {"model": "gemma", "verifier.seed": 42},
        "contextclaim-table2-encoders": {"tune.trials": 20, "data": "ct22"},
        "policlaim-context": {"lookup.leads": "data/my-leads.jsonl"},
        "wice-evidence": {"verification.limit": 50, "seek.window": 2},
    }.items():
        assert read_preset(name).runs(name, extra)[0].params()


@pytest.mark.parametrize(
    "line",
    [
        "data MIRROR=folder",
        "dry-run PRESET=wice-evidence",
        "experiment PRESET=wice SET='verification.limit=50 seek.window=2' CALLED=mine",
        "table PRESET=wice CALLED=mine",
        "compare A=one B=other TASK=evidence SEEDS='42 123 456'",
        "errors A=one",
        "errors A=one TASK=check",
        "table PRESET=wice TASK=evidence FORMAT=latex",
        "sweep PARAM=seek.window VALUES='2 3' PRESET=wice SET=a=1 TASK=nli SEEDS='7 8' CALLED=mine",
        "apply RUN=one",
        "errors A=one B=other",
        "rating-sheet RUNS='first second' CLAIMS=30",
        "ratings SHEETS='ana.xlsx bo.xlsx chen.csv'",
    ],
)
def test_make_hands_every_variable_to_a_script_that_takes_it(line):
    _, _, module, *arguments = shlex.split(recipe(line).splitlines()[-1])
    script = typer.Typer()
    script.command()(import_module(module).main)
    taken = str(typer.main.get_command(script).make_context(module, arguments).params)
    assert all(
        variable.partition("=")[2].split()[-1] in taken for variable in shlex.split(line)[1:]
    )


def test_installing_running_and_testing():
    assert "dvc repro" in recipe("run") and "artifacts/report.md" in recipe("run")
    assert "pytest" in recipe("test")
    assert "install" in recipe("--always-make install")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"].keys() >= {"pipeline", "browser"}


def recipe(line):
    command = ["make", "--dry-run", "--no-print-directory", *shlex.split(line)]
    return subprocess.check_output(command, cwd=ROOT, text=True)
