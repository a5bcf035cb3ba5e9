"""What any verifier gives."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from claimseek.records import Claim, Findings
from claimseek.results import Quote, Stance, Verdict

STANCES: dict[Verdict, Stance] = {"supported": "supports", "refuted": "refutes"}
"""What the deciding quotes get. For any other verdict they are neutral."""


class Ruling(NamedTuple):
    """The part of a result that a verifier decides."""

    verdict: Verdict
    reason: str
    confidence: float | None = None
    evidence: tuple[Quote, ...] = ()
    unsupported_parts: tuple[str, ...] = ()
    label: str | None = None


NOTHING_FOUND = Ruling("not_enough_evidence", "No source had any text to compare it with.")


def conflict(supporting: Ruling, refuting: Ruling) -> Ruling:
    """The verdict on sources that disagree. It is right if both of theirs are."""
    quotes = sorted([*supporting.evidence, *refuting.evidence], key=lambda q: q.stance == "neutral")
    return Ruling(
        "conflicting",
        "One source bears it out, and another contradicts it.",
        supporting.confidence
        and refuting.confidence
        and supporting.confidence * refuting.confidence,
        tuple(dict.fromkeys(quotes)),
        refuting.unsupported_parts,
    )


class Verifier(Protocol):
    """Anything that rules on claims."""

    def rule(self, claims: Sequence[tuple[Claim, Findings]]) -> list[Ruling]:
        """One ruling for each claim, in order."""
