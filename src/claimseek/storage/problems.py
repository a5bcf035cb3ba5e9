"""Storing what worked apart from what did not, and stopping when too little worked."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from claimseek.errors import ClaimseekError
from claimseek.records import Problem, Record, Skipped, Unread
from claimseek.storage.jsonl import write_json, write_records

log = logging.getLogger(__name__)


class Problems(Record):
    """The sources and parts that gave no text, and how many for each reason, commonest first."""

    counts: dict[str, int]
    problems: list[Problem]


def write_results(
    outcomes: Iterable[Record], results: Path, problems: Path, *, section: str, max_share: float
) -> None:
    """Write results and problems to their files. `section` is where `max_share` is set."""
    failed: list[Problem] = []
    total = 0

    def successes() -> Iterator[Record]:
        nonlocal total
        for outcome in outcomes:
            total += not isinstance(outcome, Unread)
            if isinstance(outcome, Problem):
                failed.append(outcome)
            else:
                yield outcome

    write_records(results, successes())
    counts = Counter(problem.reason for problem in failed).most_common()
    write_json(problems, Problems(counts=dict(counts), problems=failed))
    if unread := sum(isinstance(problem, Unread) for problem in failed):
        log.warning("%d parts of sources were not read (all are in %s).", unread, problems)
        failed = [problem for problem in failed if not isinstance(problem, Unread)]
        counts = Counter(problem.reason for problem in failed).most_common()
    if not failed:
        return
    reasons = "; ".join(f"{reason}: {count}" for reason, count in counts[:3])
    summary = f"{len(failed)} of {total} sources gave no page ({reasons}; all are in {problems})"
    skipped = sum(isinstance(problem, Skipped) for problem in failed)
    if len(failed) - skipped > max_share * (total - skipped):
        raise ClaimseekError(f"{summary}, more than {section}.max_failure_share = {max_share}")
    log.warning("%s.", summary)


def limit_failures(
    reasons: Sequence[str], total: int, things: str, section: str, max_share: float
) -> None:
    """Warn of failed `things`, or stop if they are more than `section` allows."""
    if not reasons:
        return
    commonest = Counter(reasons).most_common(1)[0][0]
    summary = f"{len(reasons)} of {total} {things} failed (most often: {commonest})"
    if len(reasons) > max_share * total:
        raise ClaimseekError(f"{summary}, more than {section}.max_failure_share = {max_share}")
    log.warning("%s.", summary)
