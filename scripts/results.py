"""Reading what an experiment, a commit or the workspace holds."""

import json
from typing import Any

from dvc import api
from dvc.exceptions import DvcException

from claimseek.context.background import Summary
from claimseek.errors import ClaimseekError
from claimseek.records import Claim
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


def claim_texts(revision: str) -> dict[str, str]:
    """The detection track's claims, by id."""
    claims = _stored_records("artifacts/detection/claims.jsonl", revision, Claim)
    return {claim.id: claim.text for claim in claims}


def summary_texts(revision: str) -> dict[str, str]:
    """The detection track's contexts, by their claim's id."""
    summaries = _stored_records("artifacts/detection/summaries.jsonl", revision, Summary)
    return {summary.claim_id: summary.text for summary in summaries}


def _stored_records(path: str, revision: str, kind: type[R]) -> list[R]:
    """The records of a stage's output, which DVC's cache must still hold."""
    lines = read_file(path, revision).encode().splitlines()
    return [parse_record(line, kind, f"a line of {path} in {revision}") for line in lines]
