"""What DVC runs again and what it keeps, on the stages that need no model."""

import json
import re
import shutil
from pathlib import Path

import pytest
from dvc import api
from dvc.repo import Repo

from claimseek.models.settings import EmbedderSettings
from stages._shell import params
from tests.support.project import ROOT, copy_project, set_params, shell

MODELS = Path("artifacts/fingerprints/models")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    copy_project(tmp_path / "project")
    monkeypatch.chdir(tmp_path / "project")
    assert shell("sh", "scripts/ensure_git.sh").returncode == 0


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def repro(*targets):
    """The stages that ran, or were restored."""
    done = shell("dvc", "repro", *targets)
    assert done.returncode == 0, done.stderr
    return {
        "".join(names)
        for names in re.findall(r"Running stage '(\w+)'|'(\w+)' is cached", done.stdout)
    }


def fingerprints():
    return {path.name: path.read_text() for path in MODELS.iterdir()}


def test_a_changed_page_is_read_again_wherever_it_lies():
    claim = {"claim": "It is old.", "split": "test", "sources": ["a.txt", "../far/b.txt", "c.txt"]}
    write("data/mine/mine.jsonl", json.dumps(claim))
    write("data/mine/a.txt", "It is old.")
    write("data/far/b.txt", "It is old.")
    set_params({"verification.path": "data/mine/mine.jsonl", "crawl.more_folders": ["data/far"]})
    repro("crawl")
    for page in ("data/mine/a.txt", "data/far/b.txt", "data/mine/c.txt"):
        write(page, "It is new.")
        assert repro("crawl") == {"fingerprint_pages", "crawl"}, page
    write("data/mine/unread.txt", "No claim names this.")
    assert repro("crawl") == {"fingerprint_pages"}


def test_without_local_inputs_a_second_run_has_nothing_to_do():
    write("models/mine/model.safetensors", "weights")
    set_params({"nli.model": "models/mine"})
    repro("fingerprint_models")
    shutil.copy(ROOT / "params.yaml", "params.yaml")
    repro("fingerprint_models", "crawl")
    assert repro("fingerprint_models", "crawl") == set()
    assert shell("git", "status", "--short", "stages").stdout == ""


def test_a_changed_model_changes_its_own_fingerprint_alone_and_alike_in_every_clone():
    for name in ("one", "two"):
        write(f"models/{name}/model.safetensors", "weights")
    write("models/two/.cache/download.metadata", "today")
    set_params({"embedder.model": "models/one", "nli.model": str(Path("models/two").resolve())})
    repro("fingerprint_models")
    before = fingerprints()
    assert before["embedder.model"] == before["nli.model"] != before["verifier.model"]
    assert shell("dvc", "commit", "--force", "fingerprint_models").returncode == 0
    write("models/two/model.safetensors", "WEIGHTS")
    assert repro("fingerprint_models") == {"fingerprint_models"}
    assert [slot for slot, text in fingerprints().items() if text != before[slot]] == ["nli.model"]


def test_a_model_that_comes_after_its_name_is_watched_too():
    set_params({"embedder.model": "models/mine"})
    repro("fingerprint_models")
    write("models/mine/model.safetensors", "weights")
    params(EmbedderSettings)
    as_read = fingerprints()
    assert "model.safetensors" in as_read["embedder.model"]
    assert repro("fingerprint_models") == {"fingerprint_models"}
    assert fingerprints() == as_read


def test_no_experiment_is_lost_to_one_with_other_settings():
    write("presets/mine.yaml", "targets: [prepare_detection]")

    def limits_after(*arguments):
        done = shell("python", "-m", "scripts.experiment", "mine", *arguments)
        assert done.returncode == 0, done.stderr
        with Repo() as repo:
            names = [name for found in repo.experiments.ls().values() for name, _ in found]
        return {
            name: api.params_show("params.yaml", rev=name)["detection"]["limit"] for name in names
        }

    (first,) = limits_after("detection.limit=1")
    assert sorted(limits_after("detection.limit=2").values()) == [1, 2]
    assert sorted(limits_after("detection.limit=2").values()) == [1, 2]
    limits = limits_after("detection.limit=3", f"--name={first}")
    assert (limits[f"{first}-old1"], limits[first]) == (1, 3)
