"""What is stored of a review. The JSON of these records is a stored format."""

import datetime
from typing import Literal, Self

from claimseek.errors import ClaimseekError
from claimseek.records import Problem, Record
from claimseek.report.last_word import SignOff
from claimseek.results import Quote, Result

LONGEST_TEXT = 300_000

Choice = Literal["supported", "refuted", "conflicting", "not_enough_evidence", "no_claim"]


class MissingError(ClaimseekError):
    """There is no such review, or no such part of it."""


class ConflictError(ClaimseekError):
    """The review is no longer as the page that asks has shown it."""


class Review(Record):
    """All but a review's draft, sentences and sources."""

    title: str
    server_sources: str | None = None
    """If it uses the server's sources: their fingerprint, when they were last looked at."""
    draft_version: int = 0
    sources_version: int = 0
    outdated: tuple[str, ...] = ()
    """The hashes of quoted texts whose sources have since changed or gone."""
    problems: tuple[Problem, ...] = ()
    """Those of the sources that all claims share. A run tells them with its first claim only."""
    sign_off: SignOff | None = None


class Upload(Record):
    """A source of one review, as a file or a URL, less its bytes."""

    name: str
    words: int
    content_type: str = ""
    url: str | None = None
    fetched: datetime.datetime | None = None
    unread: tuple[str, ...] = ()


class Decision(Record):
    """A person's verdict, and what it was given on."""

    verdict: Choice
    at: datetime.datetime
    meaning: str
    seen: Result
    """The machine's result at the time."""


class Work(Record):
    """What a person has done with a sentence."""

    decision: Decision | None = None
    note: str = ""
    quotes: tuple[Quote, ...] = ()
    is_marked: bool = False
    """Whether it is checked whatever the detector says."""


class Sentence(Record):
    """A sentence or row of the draft. Its `key` stays with it through edits."""

    key: int
    said: str
    text: str
    """With its lead-in, as the detector reads it."""
    context: str
    meaning: str
    """While this stays the same, so do its verdict and its decision."""
    result: Result
    is_waiting: bool = True
    """Whether `result` is still blank, or is from before a change of the sources."""
    is_removed: bool = False
    history: tuple[Work, ...] = ()
    """Each step, so that it can be undone. The last is in force."""
    version: int = 0
    """The revision at which a person last changed it, or its wording."""
    result_version: int = 0
    """The revision at which it was last checked, or its sources changed."""
    reopened: str | None = None
    """Why its decision no longer stands."""

    @property
    def work(self) -> Work:
        """What is in force."""
        return self.history[-1] if self.history else Work()

    @property
    def decision(self) -> Decision | None:
        """The one that stands, if any."""
        return None if self.reopened else self.work.decision

    @property
    def is_claim(self) -> bool:
        """Whether the machine or a person has taken it up."""
        return bool(self.result.verdict or self.work.is_marked or self.work.decision)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)
