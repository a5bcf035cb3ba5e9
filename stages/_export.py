"""A trained model with its card, in a folder that DVC hands out as an artifact."""

import shutil
import subprocess
from pathlib import Path

from dvc_data.hashfile.hash_info import HashInfo
from dvc_data.hashfile.tree import Tree

from claimseek.report.model_card import Origin
from stages._fingerprints import file_hashes


def copy_model(trained: Path, exported: Path) -> Origin:
    """Copy the folder, and say where it comes from."""
    shutil.copytree(trained, exported, dirs_exist_ok=True)
    tree = Tree()  # type: ignore[no-untyped-call]
    for name, md5 in file_hashes(trained).items():
        tree.add(tuple(name.split("/")), None, HashInfo("md5", md5))
    tree.digest()
    return Origin(commit=_trained_at(tree.oid), md5=tree.oid)


def _trained_at(md5: str) -> str:
    """The parent of the commit whose lock first had this hash, or else HEAD.

    HEAD alone would give the same model another card, and so another lock, at each later commit.
    """
    recorded = _git("log", "--reverse", "--format=%P", f"-S{md5}", "--", "dvc.lock")
    return (recorded.split() or [_git("rev-parse", "--verify", "--quiet", "HEAD")])[0]


def _git(*arguments: str) -> str:
    """Nothing, where there is no commit."""
    return subprocess.run(["git", *arguments], capture_output=True, text=True).stdout.strip()
