"""A copy of the repository, in which DVC can be run."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from ruamel.yaml import YAML

from scripts.presets import Run

ROOT = Path(__file__).parents[2]


def copy_project(folder):
    for name in ("src", "stages", "scripts", "data/sample"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / ".dvc").mkdir()
    files = "dvc.yaml params.yaml data.dvc data/sources.json .dvcignore .gitignore .dvc/config"
    for name in [*files.split(), ".dvc/.gitignore"]:
        shutil.copy(ROOT / name, folder / name)


def shell(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": path})


def set_params(overrides):
    YAML().dump(Run("test", {}, overrides).params(), Path("params.yaml"))


def succeed(line):
    """What a command prints, which must not fail."""
    done = shell(*shlex.split(line))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
