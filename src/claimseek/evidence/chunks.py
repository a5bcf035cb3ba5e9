"""Chunks, and chunks as found for a claim."""

from typing import Literal, NamedTuple

from claimseek.records import Page, Record, Span

Cut = Literal["threshold", "budget", "end"]
Leak = Literal["fact_check", "later"]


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
    dropped: dict[str, Leak] = {}
    """The pages that the leakage guard kept from the claim."""


class Excerpt(NamedTuple):
    """A stretch of a page that is to be quoted."""

    page: Page
    span: Span
    score: float
