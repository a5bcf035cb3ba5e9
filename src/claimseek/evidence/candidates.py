"""The chunks that are retrieved for a claim, and the stretches that are quoted from them."""

from typing import Literal, NamedTuple

from claimseek.records import Hit, Page, Record, Span

Leak = Literal["fact_check", "later"]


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
