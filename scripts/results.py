"""The tasks that are scored, and what an experiment, a commit or the workspace holds of them."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from dvc import api
from dvc.exceptions import DvcException, FileMissingError, PathMissingError
from dvc.repo import Repo
from networkx import descendants

from claimseek.context.background import Summary
from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.evaluation.outcomes import (
    DetectionOutcome,
    EvidenceOutcome,
    LabelOutcome,
    Outcome,
    parse_outcomes,
)
from claimseek.records import Claim
from claimseek.storage.jsonl import R, parse_record


class Task(NamedTuple):
    """What has a file in `metrics/claims/`."""

    stage: str
    outcome: type[Outcome] = LabelOutcome
    measure: str = "macro-F1"
    positive: str | None = None


TASKS = {
    "detection": Task("score_detection", DetectionOutcome, "F1", CHECKABILITY.positive),
    "evidence": Task("score_evidence", EvidenceOutcome, "complete"),
    "verification": Task("score_verification"),
    "nli": Task("score_verification"),
    "check": Task("check"),
}


class NotInRunError(ClaimseekError):
    """The run exists, but has no such file."""


def chosen_tasks(task: str | None) -> list[str]:
    """The task, or else all."""
    if task and task not in TASKS:
        raise ClaimseekError(f"TASK is one of {', '.join(TASKS)}")
    return [task] if task else list(TASKS)


def tasks_reached(targets: Collection[str], parameter: str | None = None) -> list[str]:
    """The tasks that are scored on the way to `targets`; given a parameter, those it bears on."""
    with Repo(config={"core": {"no_scm": True}}) as repo:
        graph = repo.index.graph
    leading_to = {stage.addressing: {stage, *descendants(graph, stage)} for stage in graph}
    if unknown := set(targets) - leading_to.keys():
        raise ClaimseekError(f"the target {min(unknown)} is no stage of dvc.yaml")
    reached = {stage.addressing for target in targets for stage in leading_to[target]}

    def is_affected(task: Task) -> bool:
        stages = (each for each in leading_to[task.stage] if not is_preliminary(each.addressing))
        keys = (key for stage in stages for file in stage.params for key in file.params)
        return any(f"{parameter}.".startswith(f"{key}.") for key in keys)

    return [
        name
        for name, task in TASKS.items()
        if task.stage in reached and (parameter is None or is_affected(task))
    ]


def is_preliminary(stage: str) -> bool:
    """Whether the stage reads parameters and files that decide nothing through it."""
    return stage.startswith(("check_params", "fingerprint_", "get_"))


def read_file(path: str, revision: str) -> str:
    """A file's text. The revision is an experiment's name, a git revision or `workspace`."""
    try:
        rev = None if revision == "workspace" else revision
        return str(api.read(path, repo=".", rev=rev, encoding="utf-8"))
    except (DvcException, FileNotFoundError) as error:
        is_absent = isinstance(error, FileNotFoundError | FileMissingError | PathMissingError)
        fault = NotInRunError if is_absent else ClaimseekError
        raise fault(f"{path} cannot be read from {revision}: {error}") from None


def read_metrics(task: str, revision: str) -> dict[str, Any]:
    """All of a task's metrics, by split."""
    try:
        return dict(json.loads(read_file(f"metrics/details/{task}.json", revision)))
    except NotInRunError:  # The first release kept them in one file, and had no task `check`.
        with suppress(NotInRunError):
            return dict(json.loads(read_file(f"metrics/{task}.json", revision)))
    return {}


def read_outcomes(task: str, revision: str) -> list[Outcome]:
    """How each claim fared. There are none if the run did not score the task."""
    try:
        text = read_file(f"metrics/claims/{task}.csv", revision)
    except NotInRunError:
        return []
    return parse_outcomes(text, TASKS[task].outcome)


def claim_texts(revision: str) -> dict[str, str]:
    """The detection track's claims, by id."""
    claims = stored_records("artifacts/detection/claims.jsonl", revision, Claim)
    return {claim.id: claim.text for claim in claims}


def summary_texts(revision: str) -> dict[str, str]:
    """The detection track's contexts, by their claim's id."""
    summaries = stored_records("artifacts/detection/summaries.jsonl", revision, Summary)
    return {summary.claim_id: summary.text for summary in summaries}


def stored_records(path: str, revision: str, kind: type[R]) -> list[R]:
    """The records of a stage's output, which DVC's cache must still hold."""
    lines = read_file(path, revision).encode().splitlines()
    return [parse_record(line, kind, f"a line of {path} in {revision}") for line in lines]
