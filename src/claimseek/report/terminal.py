"""Chunks and evidence, as JSON Lines for programs and as tables for people."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import regex
from rich.console import Console
from rich.table import Table
from rich.text import Text

from claimseek.evidence.chunks import Chunk
from claimseek.records import Claim, Findings, Problem, Span

FORMAT_VERSION = 1
_EVIDENCE_FIELDS = {"source", "text_sha256", "date", "start", "end", "quote", "score"}
_CONTROL = regex.compile(r"(?V1)[\p{Cc}--[\n\t]]")


def chunk_json(text: str, chunk: Chunk) -> str:
    """One line of `claimseek chunk --json`."""
    return _line({"start": chunk.span.start, "end": chunk.span.end, "text": chunk.span.of(text)})


def evidence_json(
    claim: Claim, place: Span | None, findings: Findings, problems: Sequence[Problem]
) -> str:
    """One line of `claimseek evidence --json`. Only a document's claim has a `place`."""
    evidence = [
        piece.model_dump(mode="json", include=_EVIDENCE_FIELDS) for piece in findings.evidence
    ]
    return _line(
        {
            "id": claim.id,
            "claim": claim.text,
            "start": place.start if place else None,
            "end": place.end if place else None,
            "language": claim.language,
            "evidence": evidence,
            "problems": [problem.model_dump() for problem in problems],
        }
    )


def print_chunks(text: str, chunks: Iterable[Chunk]) -> None:
    """A row for each chunk."""
    table = Table("start", "end", "ended by", show_lines=True)
    table.add_column("text", overflow="fold")
    for chunk in chunks:
        table.add_row(*map(str, chunk.span), chunk.ended_by, _inert(chunk.span.of(text)))
    Console().print(table)


def print_evidence(claim: Claim, findings: Findings, problems: Sequence[Problem]) -> None:
    """A claim, above a row for each quote and for each source that could not be read."""
    title = _inert(f"{claim.id}: {claim.text}", "bold")
    table = Table(title=title, title_justify="left", show_lines=True, expand=True)
    table.add_column("source", overflow="fold", ratio=1)
    table.add_column("quote", overflow="fold", ratio=3)
    for piece in findings.evidence:
        table.add_row(_inert(f"{piece.source}\n{piece.start}-{piece.end}"), _inert(piece.quote))
    for problem in problems:
        table.add_row(_inert(problem.source), _inert(f"not read: {problem.reason}", "italic"))
    if not table.row_count:
        table.add_row("", Text("no evidence", "italic"))
    Console().print(table)


def print_claim_groups(groups: Mapping[str, Sequence[tuple[str, str, str]]]) -> None:
    """Each group's claims as id, text and context, and then the size of every group."""
    sizes = Table("claims", "count")
    for title, rows in groups.items():
        sizes.add_row(_inert(title), str(len(rows)))
        table = Table(title=_inert(title, "bold"), title_justify="left", show_lines=True)
        for column in ("id", "claim", "context"):
            table.add_column(column, overflow="fold")
        for row in rows:
            table.add_row(*map(_inert, row))
        if rows:
            Console().print(table)
    Console().print(sizes)


def _line(fields: dict[str, Any]) -> str:
    return json.dumps({"version": FORMAT_VERSION} | fields, ensure_ascii=False)


def _inert(text: str, style: str = "") -> Text:
    """Other people's text is neither markup nor a command to the terminal."""
    return Text(_CONTROL.sub("\ufffd", text.replace("\r", "")), style)
