"""DVC holds the data: it comes when needed, comes back, can be shared, and is never lost."""

import hashlib
import json
import os
import shutil
import time
from pathlib import Path

import pytest
from dvc.repo import Repo

from claimseek.datasets.download import Catalogue, PublicFile
from claimseek.errors import ClaimseekError
from scripts import apply, get_data
from scripts.results import read_file, read_metrics
from stages import get_verification_data
from tests.support.project import ROOT, copy_project, set_params, shell, succeed
from tests.support.site import Answer

ROW = {"claim": "It is old.", "label": "not_supported", "supporting_sentences": [[]]}
META = {"id": "1", "claim_context": ""}
WICE = (json.dumps(ROW | {"evidence": ["It is new."], "meta": META}) + "\n").encode()
ON_WICE = "-S verification.reader=wice -S verification.path=data/wice prepare_verification"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, site):
    """A repository whose public datasets are on `site`."""
    copy_project(tmp_path / "project")
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.delenv("CLAIMSEEK_MIRROR", raising=False)
    site.routes = {"/wice": Answer(WICE)}
    sha256 = hashlib.sha256(WICE).hexdigest()
    datasets = {
        name: [PublicFile(path=f"{name}/dev.jsonl", url=site.url(f"/{name}"), sha256=sha256)]
        for name in ("wice", "ru22fact")
    }
    Path("data/sources.json").write_text(Catalogue(datasets=datasets).model_dump_json())
    succeed("sh scripts/ensure_git.sh")
    Path(".git/info/exclude").unlink()  # A clone has .gitignore alone.


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def ever_in_git():
    return set(succeed("git log --all --name-only --format=").split())


def publish(model, name, hub):
    """Put a model into Hugging Face's cache, as if it had been downloaded."""
    folder, commit = hub / f"models--{name.replace('/', '--')}", "1" * 40
    shutil.copytree(model, folder / "snapshots" / commit)
    (folder / "refs").mkdir()
    (folder / "refs/main").write_text(commit)


def test_own_data_comes_back_after_an_edit_and_a_colleague_reruns_nothing(
    tiny, tmp_path, monkeypatch
):
    # As in a fresh clone, the lock names outputs that no cache holds.
    shutil.copy(ROOT / "dvc.lock", "."), shutil.copytree(ROOT / "metrics", "metrics")
    succeed("git add --all"), succeed("git commit --message Scores")
    publish(tiny.encoder, "tiny/encoder", tmp_path / "hub")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    shutil.copytree("data/sample/detection", "data/mine")
    Path("data/mine/notes.bin").write_bytes(b"\xff\r\n\0")
    original = files_in("data/mine")
    set_params(
        {"detection.path": "data/mine", "detection.limit": 8, "summary.method": "none"}
        | {"entities.model": None, "detector.model": "tiny/encoder", "detector.epochs": 1}
    )
    succeed("dvc add data/mine")
    succeed("dvc exp run --queue --name cut -S detect.threshold=0.0,1.0 report_detection")
    succeed("dvc exp run --run-all")
    recalls = [read_metrics("detection", name)["test"]["recall"] for name in ("cut-1", "cut-2")]
    assert recalls == [1, 0]
    assert json.loads(read_file("metrics/verification.json", "cut-1")) == {}

    with Path("data/mine/claims.csv").open("a") as claims:
        claims.write("\n")
    Path("data/mine/notes.bin").rename("data/mine/other.bin")
    with pytest.raises(ClaimseekError, match="claims.csv would be lost.*`dvc add data/mine`"):
        apply.main("cut-1")
    succeed("dvc add data/mine")
    assert files_in("data/mine") != original
    apply.main("cut-1")
    assert files_in("data/mine") == original

    succeed(add_remote := f"dvc remote add --local --default team {tmp_path / 'storage'}")
    succeed("git add --all"), succeed("git commit --message Mine")
    succeed(f"git clone --bare . {tmp_path / 'origin.git'}")
    succeed("dvc push"), succeed(f"dvc exp push {tmp_path / 'origin.git'} cut-2")
    assert not [path for path in ever_in_git() if path.startswith("data/mine/")]
    report = Path("artifacts/detection/report.md").read_text()

    succeed(f"git clone {tmp_path / 'origin.git'} {tmp_path / 'colleague'}")
    monkeypatch.chdir(tmp_path / "colleague")
    succeed("sh scripts/ensure_git.sh"), succeed(add_remote)
    succeed("dvc pull --allow-missing")
    assert files_in("data/mine") == original
    assert Path("artifacts/detection/report.md").read_text() == report
    with Repo() as repo:
        assert repo.reproduce("report_detection") == []
    succeed("dvc exp pull origin cut-2")
    apply.main("cut-2")
    with Repo() as repo:
        assert repo.reproduce("report_detection") == []
    assert read_metrics("detection", "workspace")["test"]["recall"] == 0


def test_a_public_dataset_is_got_once_when_needed_and_spares_the_users_files(site):
    succeed("dvc repro prepare_verification")
    assert not site.requests
    succeed(f"dvc exp run --temp --name first {ON_WICE}")
    assert site.asked_for() == ["/wice"]
    assert read_file("data/wice/dev.jsonl", "first").encode() == WICE

    own = ["data/wice/mine.txt", "data/sample/mine/a.txt", "data/sample/detection/mine.txt"]
    for path in map(Path, [*own, ".env"]):
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    succeed(f"dvc exp run --name adopted {ON_WICE}")
    assert site.asked_for() == ["/wice"]
    Path("data/wice/dev.jsonl").unlink()
    shell("dvc", "exp", "apply", "first")
    assert Path("data/wice/dev.jsonl").read_bytes() == WICE
    apply.main("HEAD")
    succeed("dvc checkout --force --allow-missing")
    assert Path("data/wice/dev.jsonl").read_bytes() == WICE
    assert [Path(path).read_text() for path in own] == ["mine"] * 3
    assert "data/wice.dvc" in ever_in_git()
    assert not ever_in_git() & {*own, ".env", "data/wice/dev.jsonl"}


def test_a_dataset_comes_from_a_mirror_and_one_that_cannot_be_got_is_named(site, monkeypatch):
    set_params({"verification.reader": "ru22fact", "verification.path": "data/ru22fact"})
    with pytest.raises(ClaimseekError, match="ru22fact could not be got .*download failed"):
        get_verification_data.main()
    Path("../mirror/ru22fact").mkdir(parents=True)
    Path("../mirror/ru22fact/dev.jsonl").write_bytes(WICE)
    monkeypatch.setenv("CLAIMSEEK_MIRROR", "../mirror")
    get_verification_data.main()
    assert site.asked_for() == ["/ru22fact"]
    assert succeed("git status --short data").split() == ["A", "data/ru22fact.dvc"]


def test_a_dataset_that_the_user_has_added_stays_as_it_is():
    get_data.main()
    Path("data/wice/dev.jsonl").write_bytes(WICE * 2)
    succeed("dvc add data/wice")
    before = files_in("data")
    set_params({"verification.reader": "wice", "verification.path": "data/wice"})
    get_verification_data.main()
    assert files_in("data") == before


def test_a_copy_of_the_repository_finds_added_data_and_says_to_add_other_data():
    shutil.copytree("data/sample/detection", "data/mine")
    set_params({"detection.path": "data/mine"})
    assert "run `dvc add data/mine`" in shell("dvc", "repro", "prepare_detection").stderr
    apart = "dvc exp run --temp -S detection.limit=2 prepare_detection"
    failed = shell(*apart.split())
    assert failed.returncode
    assert "data/mine is not in this experiment's copy" in failed.stderr
    succeed("dvc add data/mine")
    succeed(f"{apart} --name added")
    assert read_file("data/mine/claims.csv", "added") == Path("data/mine/claims.csv").read_text()


def test_a_queued_experiment_never_runs_on_data_that_changed_while_it_waited():
    shutil.copytree("data/sample/detection", "data/mine")
    succeed("dvc add data/mine")
    succeed("dvc exp run --queue --name early -S detection.path=data/mine prepare_detection")
    os.utime("data/mine/claims.csv", (time.time() + 9,) * 2)
    assert "data/mine has changed since" in succeed("dvc exp run --run-all")
