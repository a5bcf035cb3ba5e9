import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
NEEDED = ["src", "stages", "scripts", "presets", "metrics", "data", ".dvc", ":(glob)*"]
PRIVATE = [
    ".env",
    "draft.md",
    "docs/draft.md",
    "mine/claims.jsonl",
    "src/claimseek/.env",
    "data/sample/draft",
    "data/sample/verification/pages/en-draft.html",
]


def printed(*command, **options):
    done = subprocess.run(command, text=True, capture_output=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.fixture
def unzipped(tmp_path, monkeypatch):
    """The project's files, in a folder that also holds the user's own."""
    names = [n for n in printed("git", "ls-files", *NEEDED, cwd=ROOT) if (ROOT / n).exists()]
    monkeypatch.chdir(tmp_path)
    for name in [*names, *PRIVATE]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(b"secret" if name in PRIVATE else (ROOT / name).read_bytes())
    return set(names)


def test_the_first_commit_has_all_that_experiments_need_and_nothing_of_the_users(unzipped):
    printed("sh", "scripts/ensure_git.sh")
    assert set(printed("git", "ls-tree", "-r", "--name-only", "HEAD")) == unzipped


def test_an_experiment_commits_none_of_the_users_files_that_it_reads(unzipped):
    Path("dvc.lock").unlink()
    Path("dvc.yaml").write_text(
        "stages:\n  read:\n    cmd: echo {} > metrics/detection.json\n"
        "    deps: [data/sample, docs, mine/claims.jsonl]\n"
        "    metrics: [{metrics/detection.json: {cache: false}}]\n"
    )
    printed("sh", "scripts/ensure_git.sh")
    printed(sys.executable, "-m", "dvc", "exp", "run", "--name", "mine", "read")
    ever_committed = set(printed("git", "log", "--all", "--name-only", "--format="))
    assert "dvc.lock" in ever_committed
    assert not ever_committed & set(PRIVATE)


def test_make_help_lists_every_target_for_users():
    targets = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    listed = {line.split()[0] for line in printed("make", "--silent", "help", cwd=ROOT)}
    assert listed == targets - {"git"}


def pip_commands(folder, machine, *command):
    """What is asked of pip on a machine that has a GPU."""
    stand_ins = {
        "bin/nvidia-smi": "echo GPU 0",
        "bin/uname": f'[ -z "$1" ] && echo Linux || echo Linux {machine}',
        ".venv/bin/python": 'echo "$@" >> asked',
        ".venv/bin/pip": 'echo "$@" >> asked',
    }
    for name, script in stand_ins.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    printed(*command, cwd=folder, env=os.environ | {"PATH": f"{folder}/bin:{os.environ['PATH']}"})
    return [line for line in (folder / "asked").read_text().splitlines() if "--constraint" in line]


def test_faiss_gpu_is_not_asked_for_on_arm(tmp_path):
    (install,) = pip_commands(tmp_path, "aarch64", "make", "install")
    assert "faiss-gpu" not in install


def test_the_benchmarks_peers_leave_faiss_gpu_in_place(tmp_path):
    *_, peers, last = pip_commands(tmp_path, "x86_64", "make", "bench")
    assert ("bench]" in peers, last.endswith("faiss-gpu")) == (True, True)


def test_each_package_that_the_library_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    names = ("browser", "ocr", "pipeline", "ray", "serve")
    extras = (project["optional-dependencies"][name] for name in names)
    declared = {
        canonicalize_name(Requirement(each).name) for each in sum(extras, project["dependencies"])
    }
    code = "\n".join(path.read_text() for path in ROOT.glob("src/**/*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", code, re.MULTILINE)) - {"claimseek"}
    undeclared = [
        module
        for module, packages in packages_distributions().items()
        if module in imported and not declared & set(map(canonicalize_name, packages))
    ]
    assert undeclared == []
