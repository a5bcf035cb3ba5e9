"""What any verifier gives."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from claimseek.records import Claim, Findings
from claimseek.results import Quote, Stance, Verdict

STANCES: dict[Verdict, Stance] = {"supported": "supports", "refuted": "refutes"}
"""What the deciding quotes get. For any other verdict they are neutral."""


class Decision(NamedTuple):
    """The part of a result that a verifier decides."""

    verdict: Verdict
    reason: str
    confidence: float | None = None
    evidence: tuple[Quote, ...] = ()
    unsupported_parts: tuple[str, ...] = ()
    label: str | None = None
    leaning: float = 0
    """For another verdict than `supported`: how far the model leaned that way, from 0 to 1."""


NOTHING_FOUND = Decision("not_enough_evidence", "No source had any text to compare it with.")


def conflict(supporting: Decision, refuting: Decision) -> Decision:
    """The verdict on sources that disagree. It is right if both of theirs are."""
    quotes = sorted([*supporting.evidence, *refuting.evidence], key=lambda q: q.stance == "neutral")
    return Decision(
        "conflicting",
        "One source bears it out, and another contradicts it." + _which_is_later(quotes),
        supporting.confidence
        and refuting.confidence
        and supporting.confidence * refuting.confidence,
        tuple(dict.fromkeys(quotes)),
        refuting.unsupported_parts,
    )


def _which_is_later(quotes: Sequence[Quote]) -> str:
    """Nothing, unless all deciding quotes have a date and one side has the latest."""
    deciding = [each for each in quotes if each.stance != "neutral"]
    dates = [each.date for each in deciding if each.date]
    latest = [each for each in deciding if dates and each.date == max(dates)]
    if len(dates) < len(deciding) or len({each.stance for each in latest}) != 1:
        return ""
    says = "bears it out" if latest[0].stance == "supports" else "contradicts it"
    return f" The later one, {latest[0].source} of {latest[0].date}, {says}."


class Verifier(Protocol):
    """Anything that gives verdicts."""

    def decide(self, claims: Sequence[tuple[Claim, Findings]]) -> list[Decision]:
        """One decision for each claim, in order."""
