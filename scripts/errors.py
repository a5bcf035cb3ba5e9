"""`make errors`: a run's errors, or what a second one fixed and broke, claim by claim."""

from collections.abc import Iterator
from typing import Annotated

import typer

from claimseek.errors import ClaimseekError
from claimseek.evaluation.outcomes import claim_hash
from claimseek.evaluation.transitions import errors, transitions
from claimseek.records import Claim, Findings, GoldSpan, Page
from claimseek.report.terminal import print_claim_groups
from claimseek.results import Result
from scripts.results import TASKS, chosen_tasks, read_outcomes, stored_records, summary_texts
from stages._shell import run

_VERIFICATION = "artifacts/verification"


def main(
    a: Annotated[str, typer.Argument(help="An experiment, a git revision, or `workspace`.")],
    b: Annotated[str | None, typer.Argument(help="Another, such as one with context.")] = None,
    task: Annotated[str | None, typer.Option(help=", ".join(TASKS))] = None,
) -> None:
    """List each task's claims with what the last run read, and end with their counts."""
    if not a:
        raise ClaimseekError("give A=…, and to see what another run changed, B=…")
    faults, tasks = [], chosen_tasks(task)
    for name in tasks:
        try:
            _print_task(name, [a, b] if b else [a])
        except ClaimseekError as error:
            faults.append(f"{name}: {error}")
    if len(faults) == len(tasks):
        raise ClaimseekError("; ".join(faults))
    for fault in faults:
        typer.echo(f"Not listed, {fault}")


def _print_task(task: str, names: list[str]) -> None:
    runs = [read_outcomes(task, name) for name in names]
    for name, outcomes in zip(names, runs, strict=True):
        if not outcomes:
            raise ClaimseekError(f"{name} did not score it")
    positive = TASKS[task].positive
    groups = transitions(runs[0], runs[1], positive) if runs[1:] else errors(runs[0], positive)
    folder = "artifacts/detection" if task == "detection" else _VERIFICATION
    claims = {each.id: each for each in stored_records(f"{folder}/claims.jsonl", names[-1], Claim)}
    if any(
        row.id not in claims or row.claim_hash != claim_hash(claims[row.id]) for row in runs[-1]
    ):
        raise ClaimseekError(f"the scores in {names[-1]} are those of other claims")
    read = _texts_read(task, names[-1], claims)
    print_claim_groups(
        {
            f"{task}, {split}: {kind}": [
                (row.id, claims[row.id].text, read[row.id]) for row in rows if row.split == split
            ]
            for split in dict.fromkeys(row.split for row in runs[0])
            for kind, rows in groups.items()
        },
        "context" if task == "detection" else "evidence",
    )


def _texts_read(task: str, name: str, claims: dict[str, Claim]) -> dict[str, str]:
    """What led to each claim's outcome."""
    if task == "detection":
        return summary_texts(name)
    if task == "check":
        return {
            result.id: "\n".join(
                [result.reason or ""]
                + [f"{q.stance}: {q.quote}" for q in result.evidence if q.stance != "neutral"]
            )
            for result in stored_records(f"{_VERIFICATION}/check.jsonl", name, Result)
        }
    findings = stored_records(f"{_VERIFICATION}/evidence.jsonl", name, Findings)
    found = {each.claim_id: each.failure or "\n".join(each.texts) for each in findings}
    if task != "evidence":
        return found
    pages = {p.id: p.text for p in stored_records(f"{_VERIFICATION}/pages.jsonl", name, Page)}
    return {
        id_: "\n".join([*_gold_lines(claim, pages), f"found: {found[id_]}"])
        for id_, claim in claims.items()
    }


def _gold_lines(claim: Claim, pages: dict[str, str]) -> Iterator[str]:
    def text(span: GoldSpan) -> str:
        page = pages.get(claim.page_ids.get(span.source, span.source), "")
        return span.quote or page[span.start : span.end] or f"(in {span.source})"

    for number, spans in enumerate(filter(None, claim.gold)):
        yield f"{'or' if number else 'needed'}: {' … '.join(map(text, spans))}"


if __name__ == "__main__":
    run(main)
