"""What each command prints with `--json`."""

import json
from collections.abc import Sequence
from typing import Any

from claimseek.records import Chunk, Claim, Findings, Problem, Span
from claimseek.results import FORMAT_VERSION, Quote, Result

_EVIDENCE_FIELDS = set(Quote.model_fields) - {"stance"}


def chunk_json(text: str, chunk: Chunk) -> str:
    """A line of `chunk`."""
    return _line({"start": chunk.span.start, "end": chunk.span.end, "text": chunk.span.of(text)})


def claim_json(claim: Claim, place: Span | None, fields: dict[str, Any]) -> str:
    """A line about a claim. Only a document's claim has a `place`."""
    start, end = place or (None, None)
    known = {"id": claim.id, "claim": claim.text, "start": start, "end": end}
    return _line(known | {"language": claim.language} | fields)


def evidence_json(
    claim: Claim, place: Span | None, findings: Findings, problems: Sequence[Problem]
) -> str:
    """A line of `evidence`."""
    evidence = [
        each.model_dump(mode="json", include=_EVIDENCE_FIELDS) for each in findings.evidence
    ]
    unread = [problem.model_dump() for problem in problems]
    return claim_json(claim, place, {"evidence": evidence, "problems": unread})


def result_json(result: Result) -> str:
    """A line of `check`."""
    return _line(result.model_dump(mode="json"))


def _line(fields: dict[str, Any]) -> str:
    return json.dumps({"version": FORMAT_VERSION} | fields, ensure_ascii=False)
