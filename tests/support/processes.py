"""Our code in a process of its own, which can be killed or capped."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def start(*arguments, cwd=None, **options):
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "src")]), "OMP_NUM_THREADS": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, cwd=cwd, env=os.environ | paths, **pipes | options)


def finish(*arguments, status=0, **options):
    """What it printed, and its errors."""
    process = start(*arguments, **options)
    printed, errors = process.communicate()
    assert process.returncode == status, errors
    return printed, errors
