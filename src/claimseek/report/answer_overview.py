"""What every report on answers shows: the totals, the order, and the words at fault."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import regex

from claimseek.report.overview import LOOKS
from claimseek.results import Answer, CheckedCitation, Result


@dataclass
class Totals:
    """Counts over the answers so far."""

    answers: int = 0
    passed: int = 0
    refusals: int = 0
    errors: int = 0
    claims: int = 0
    unsupported: int = 0
    citations: int = 0
    wrong_citations: int = 0

    def add(self, answer: Answer) -> None:
        """Count one more."""
        self.answers += 1
        self.passed += answer.passed
        self.refusals += answer.refusal
        self.errors += answer.error is not None
        self.claims += sum(each.verdict is not None for each in answer.claims)
        self.unsupported += len(answer.unsupported)
        self.citations += len(answer.citations)
        self.wrong_citations += sum(not each.holds for each in answer.citations)

    @property
    def share(self) -> float:
        """That of the answers that passed."""
        return self.passed / self.answers

    def __str__(self) -> str:
        # Rounded down, so that only a perfect run shows 100%.
        percent = 1000 * self.passed // self.answers / 10
        parts = {
            f"Answers that passed: {self.passed:,} of {self.answers:,} ({percent:g}%).": True,
            f"Refusals among them: {self.refusals:,}.": self.refusals,
            f"Not checked: {self.errors:,}.": self.errors,
            f"Unsupported claims: {self.unsupported:,} of {self.claims:,}.": self.claims,
            f"Wrong citations: {self.wrong_citations:,} of {self.citations:,}.": self.citations,
        }
        return " ".join(part for part, is_shown in parts.items() if is_shown)


def badness(answer: Answer) -> tuple[bool, float, int]:
    """The worst answer has the highest. One that was not checked comes after those that fail."""
    wrong_citations = sum(not each.holds for each in answer.citations)
    return not answer.passed, answer.risk or 0, wrong_citations


def marked(claim: Result) -> Iterator[tuple[str, bool]]:
    """The claim in stretches, each with whether it is at fault. Without known parts, all is."""
    words = (regex.escape(part) for part in claim.unsupported_parts)
    found = (
        each for w in words for each in regex.finditer(rf"(?<!\p{{Cased}}|\d){w}", claim.claim)
    )
    faulty = {at for each in found for at in range(*each.span())}
    for is_faulty, run in groupby(enumerate(claim.claim), lambda each: each[0] in faulty):
        yield "".join(character for _, character in run), is_faulty or not faulty


def citation_fault(citation: CheckedCitation) -> str:
    """What is wrong with one that does not hold."""
    fault = "which does not support it" if citation.exists else "and there is no such passage"
    others = ", ".join(citation.supported_by)
    return f"It cites {citation.cites}, {fault}." + f" It is supported by {others}." * bool(others)


def faults(answer: Answer) -> Iterator[tuple[Result, list[str]]]:
    """Each sentence that is unsupported or wrongly cited, with what is wrong."""
    for claim in answer.claims:
        said = [citation_fault(c) for c in answer.citations if c.claim == claim.id and not c.holds]
        if claim.verdict not in (None, "supported"):
            said.insert(0, f"{LOOKS[claim.verdict].name}. {claim.reason}")
        if said:
            yield claim, said
