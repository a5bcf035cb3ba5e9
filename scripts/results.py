"""Reading what an experiment, a commit or the workspace holds."""

import json
from typing import Any

from dvc import api
from dvc.exceptions import DvcException

from claimseek.errors import ClaimseekError
from claimseek.storage.jsonl import R, parse_record

TASK_OF_STAGE = {
    "score_detection": "detection",
    "score_evidence": "evidence",
    "score_verification": "verification",
    "check": "check",
}


def read_file(path: str, revision: str) -> str:
    """A file's text. The revision is an experiment's name, a git revision or `workspace`."""
    try:
        rev = None if revision == "workspace" else revision
        return str(api.read(path, repo=".", rev=rev, encoding="utf-8"))
    except (DvcException, FileNotFoundError) as error:
        raise ClaimseekError(f"{path} cannot be read from {revision}: {error}") from None


def read_metrics(task: str, revision: str) -> dict[str, Any]:
    """A task's metrics, by split."""
    return dict(json.loads(read_file(f"metrics/{task}.json", revision)))


def stored_records(path: str, revision: str, kind: type[R]) -> list[R]:
    """The records of a stage's output, which DVC's cache must still hold."""
    lines = read_file(path, revision).encode().splitlines()
    return [parse_record(line, kind, f"a line of {path} in {revision}") for line in lines]
