"""What each command prints with `--json`."""

import json
from collections.abc import Sequence
from typing import Any

from claimseek.claims.drafts import Written
from claimseek.records import Chunk, Claim, Findings, Problem
from claimseek.results import FORMAT_VERSION, Answer, Quote, Result

_EVIDENCE_FIELDS = set(Quote.model_fields) - {"stance"}


def chunk_json(text: str, chunk: Chunk) -> str:
    """A line of `chunk`."""
    return _line({"start": chunk.span.start, "end": chunk.span.end, "text": chunk.span.of(text)})


def claim_json(claim: Claim, written: Written, fields: dict[str, Any]) -> str:
    """A line about a claim."""
    start, end = written.place or (None, None)
    texts = {"id": claim.id, "claim": written.text, "checked_as": claim.text}
    place = {"start": start, "end": end, "language": claim.language}
    citations = [citation.model_dump() for citation in written.citations]
    return _line(texts | place | fields | {"citations": citations})


def evidence_json(
    claim: Claim, written: Written, findings: Findings, problems: Sequence[Problem]
) -> str:
    """A line of `evidence`."""
    evidence = [
        each.model_dump(mode="json", include=_EVIDENCE_FIELDS) for each in findings.evidence
    ]
    unread = [problem.model_dump() for problem in problems]
    return claim_json(claim, written, {"evidence": evidence, "problems": unread})


def result_json(result: Result | Answer) -> str:
    """A line of `check` or `answers`."""
    return _line(result.model_dump(mode="json"))


def _line(fields: dict[str, Any]) -> str:
    return json.dumps({"version": FORMAT_VERSION} | fields, ensure_ascii=False)
