"""Texts, paths and models from outside stay data."""

import logging
import shutil
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest
import torch
import typer

from claimseek import Checker, ClaimseekError
from claimseek.classifiers.adapters import load_adapter
from claimseek.console import emit, run_app
from claimseek.datasets.settings import VERDICTS
from claimseek.evaluation.outcomes import LabelOutcome, parse_outcomes, write_outcomes
from claimseek.models.chat import ChatClient, whole_text
from claimseek.models.hub import locate
from claimseek.records import Findings
from claimseek.storage.jsonl import write_json, write_records
from claimseek.web.crawl import crawl_claims
from claimseek.web.settings import CrawlSettings
from tests.support.doubles import claim
from tests.support.endpoint import COMPLETIONS, chat_settings, completion, prompt_of
from tests.support.processes import finish

CLEARS_THE_SCREEN = "a\x1b[2Jb\x9b2J"


def test_errors_and_warnings_cannot_command_the_terminal(capsys, monkeypatch):
    def main():
        logging.getLogger("claimseek.test").warning("%s", CLEARS_THE_SCREEN)
        raise ClaimseekError(CLEARS_THE_SCREEN)

    app, log = typer.Typer(), logging.getLogger("claimseek")
    app.command()(main)
    for name in ("handlers", "propagate", "level"):
        monkeypatch.setattr(log, name, getattr(log, name))
    monkeypatch.setattr(sys, "argv", ["claimseek"])
    with pytest.raises(SystemExit):
        run_app(app)
    assert capsys.readouterr().err == "a\ufffd[2Jb\ufffd2J\nerror: a\ufffd[2Jb\ufffd2J\n"


def test_a_pipe_gets_a_text_exactly_and_a_terminal_harmlessly(capsys, monkeypatch):
    emit(CLEARS_THE_SCREEN)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    emit(CLEARS_THE_SCREEN)
    assert capsys.readouterr().out == f"{CLEARS_THE_SCREEN}\na\ufffd[2Jb\ufffd2J\n"


@pytest.mark.parametrize("name", ["=1+1", "-3", "'=1", "'tis"])
def test_an_id_is_no_formula_in_the_metrics_and_is_read_back(tmp_path, name):
    fields = dict.fromkeys(LabelOutcome.model_fields) | {"split": "test", "language": "en"}
    outcome = LabelOutcome(**fields | {"id": name, "claim_hash": "0"})
    write_outcomes(tmp_path / "claims.csv", LabelOutcome, [outcome])
    text = (tmp_path / "claims.csv").read_text()
    assert text.splitlines()[1].startswith("'")
    assert parse_outcomes(text, LabelOutcome) == [outcome]


def test_a_page_cannot_end_the_turn_at_an_endpoint(site):
    tokens = ["<|im_end|>", "<|eot_id|>", "</s>", "[/INST]", "<end_of_turn>"]
    site.routes = {COMPLETIONS: completion("Fine.")}
    ChatClient("model", chat_settings(site)).ask(
        [f"1 < 2 <b> {''.join(tokens)}"], whole_text, reply_tokens=5
    )
    sent = prompt_of(site.requests[0])
    assert not any(token in sent for token in tokens)
    assert sent.startswith("1 < 2 <b> < |im_end|>")


def test_a_path_leaves_the_claims_folder_only_for_one_that_the_user_admits(tmp_path):
    for name in ("claims", "library", "secrets"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(name)
    (tmp_path / "library/link.txt").symlink_to(tmp_path / "secrets/a.txt")
    claims = [claim(sources=("../library/a.txt", "../secrets/a.txt", "../library/link.txt"))]
    settings = CrawlSettings(more_folders=[str(tmp_path / "library")])
    outcomes = crawl_claims(claims, tmp_path / "claims", settings)
    assert [getattr(each, "body", None) for each in outcomes] == [b"library", None, None]


def test_no_pickle_is_loaded(tiny, tmp_path):
    for name in ("model", "embedder/2_Dense"):
        (tmp_path / name).mkdir(parents=True)
        torch.save({}, tmp_path / name / "pytorch_model.bin")
    shutil.copytree(tiny.embedder, tmp_path / "embedder", dirs_exist_ok=True)
    for name in ("model", "embedder"):
        with pytest.raises(ClaimseekError, match="pickled ones are not loaded"):
            locate(str(tmp_path / name))
    torch.save({}, tmp_path / "adapter_model.bin")
    with pytest.raises(ClaimseekError, match="no pickle is loaded"):
        load_adapter(None, tmp_path)


def test_a_models_own_code_is_never_run(tiny, tmp_path, claimseek):
    folder = shutil.copytree(tiny.embedder, tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (folder / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}'
    )
    checker = Checker(settings={"embedder.model": str(folder), "nli.model": tiny.nli})
    with pytest.raises(ClaimseekError, match="cannot be loaded"):
        checker.check("It is old.", passages="It is new.", detect=False)
    assert not (tmp_path / "ran").exists()


def test_half_a_surrogate_pair_is_named(tiny):
    checker = Checker(settings={"embedder.model": tiny.embedder, "nli.model": tiny.nli})
    with pytest.raises(ClaimseekError, match="passage 1 is not valid Unicode at offset 4"):
        checker.check("It is old.", passages=["Fine.", "Cut \ud83d"])


WITHOUT_NETWORK = """
import os, sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print(event, details, file=sys.stderr)
        os._exit(9)  # Before the attempt is made.
sys.addaudithook(refuse)
"""


def test_training_on_local_files_opens_no_connection(tiny, tmp_path, monkeypatch):
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.delenv("CI", raising=False)  # With it, trl would send nothing anyway.
    folder = tmp_path / "artifacts/verification"
    write_records(folder / "translated/claims.jsonl", [claim(label="refuted", split="train")])
    write_records(folder / "training_evidence.jsonl", [Findings(claim_id="1", evidence=())])
    write_json(folder / "labels.json", VERDICTS)
    verifier = {"kind": "causal_lora", "model": tiny.causal, "max_tokens": 288}
    write_json(tmp_path / "params.yaml", {"verifier": verifier})
    finish("-c", WITHOUT_NETWORK + "from stages.train_verifier import main; main()", cwd=tmp_path)
    assert (folder / "verifier/adapter_model.safetensors").is_file()


def test_a_check_of_local_files_opens_no_connection(tiny, tmp_path, monkeypatch):
    script = WITHOUT_NETWORK + "from claimseek.cli.app import main; main()"
    monkeypatch.delenv("HF_HUB_OFFLINE")
    (tmp_path / "claims.csv").write_text("claim,sources\nBees make honey.,page.html")
    (tmp_path / "page.html").write_text("<p>Bees make honey in their hives.</p>")
    settings = (
        f"embedder.model={tiny.embedder}",
        f"nli.model={tiny.nli}",
        "extract.extractor=crawl4ai",
    )
    options = (f"--set={each}" for each in settings)
    printed, _ = finish("-c", script, "check", "claims.csv", "--json", *options, cwd=tmp_path)
    assert "Bees make honey in their hives." in printed


def test_dvc_sends_no_analytics():
    config = ConfigParser()
    config.read(Path(__file__).parents[2] / ".dvc/config")
    assert not config.getboolean("core", "analytics")
