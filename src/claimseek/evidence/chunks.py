"""Chunks, and chunks as found for a claim."""

from typing import Literal

from claimseek.records import Record, Span

Cut = Literal["threshold", "budget", "end"]


class Chunk(Record):
    """A stretch of a page, and the reason why it ends where it does."""

    page_id: str
    span: Span
    ended_by: Cut


class Hit(Record):
    """A chunk, and how well it matches a claim."""

    chunk: Chunk
    score: float


class Candidates(Record):
    """The chunks retrieved for a claim, best first."""

    claim_id: str
    hits: tuple[Hit, ...]
