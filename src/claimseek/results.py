"""What users get back. These records are public, and their JSON is a stored format."""

import datetime
from typing import Any, Literal

from pydantic import model_validator

from claimseek.errors import check_version
from claimseek.records import Problem, Record

FORMAT_VERSION = 1

Verdict = Literal["supported", "refuted", "conflicting", "not_enough_evidence", "failed"]
Stance = Literal["supports", "refutes", "neutral"]


class TextChunk(Record):
    """A stretch of a text that keeps to one topic."""

    start: int
    end: int
    text: str


class Quote(Record):
    """`text[start:end]` of the source's main text, whose hash is `text_sha256`."""

    source: str
    text_sha256: str
    date: datetime.date | None
    fetched: datetime.datetime | None = None
    """When a URL's server last gave or confirmed the page."""
    start: int
    end: int
    quote: str
    score: float
    """How close it is to the claim in meaning, as a cosine."""
    stance: Stance
    page: int | None = None
    """The 1-based page of a PDF, or slide of a deck, on which it starts."""
    location: str | None = None
    """For people: its heading, or its sheet and row."""


class Citation(Record):
    """A mark or a link in a claim, which was set aside."""

    mark: str
    """As a reader sees it: `[1]`, `(Harlow, 2021)`, or a link's words."""
    url: str | None = None
    note: str | None = None
    """The text of the footnotes or entries that it refers to."""


class _Versioned(Record):
    version: int = FORMAT_VERSION

    @model_validator(mode="before")
    @classmethod
    def _is_of_a_known_version(cls, data: Any) -> Any:
        stored = data.get("version") if isinstance(data, dict) else None
        check_version("this result", stored if isinstance(stored, int) else 0, FORMAT_VERSION)
        return data


class Result(_Versioned):
    """A sentence of a document or a row of a claims file, and what became of it."""

    id: str
    claim: str
    checked_as: str | None = None
    """What was searched and judged: the claim without markup, with its lead-in and subject."""
    start: int | None = None
    end: int | None = None
    language: str
    checkable: bool | None
    """None if the detector failed."""
    verdict: Verdict | None = None
    label: str | None = None
    """The class of a verifier that was trained on others than the verdicts."""
    confidence: float | None = None
    reason: str | None = None
    unsupported_parts: tuple[str, ...] = ()
    evidence: tuple[Quote, ...] = ()
    """The quotes that decided come first."""
    problems: tuple[Problem, ...] = ()
    citations: tuple[Citation, ...] = ()


class CheckedCitation(Record):
    """Whether the passage that a claim of an answer cites bears it out."""

    claim: str
    """The claim's id."""
    cites: str
    """The passage's id or, if there is no such passage, what the answer calls it."""
    holds: bool
    exists: bool = True
    """Whether the answer was given such a passage."""
    supported_by: tuple[str, ...] = ()


class Answer(_Versioned):
    """A generated answer, checked against its own passages."""

    id: str
    passed: bool
    """The decision that nothing in it is unsupported."""
    score: float | None = None
    """The share of its claims that are supported. None if it has no claims."""
    refusal: bool = False
    claims: tuple[Result, ...] = ()
    """Its sentences. Those that are only talk have no verdict."""
    citations: tuple[CheckedCitation, ...] = ()
    risk: float | None = None
    """The chance that something in it is unsupported. It passes below a half."""
    error: str | None = None
    """Why it could not be checked."""

    @property
    def unsupported(self) -> list[Result]:
        """The claims that got another verdict than `supported`."""
        return [each for each in self.claims if each.verdict not in (None, "supported")]
