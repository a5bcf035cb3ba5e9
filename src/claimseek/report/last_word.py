"""What a person has decided, as a report shows it beside the machine's verdicts."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from claimseek.records import Record
from claimseek.results import Quote, Result

DECISION_COLUMNS = (
    *("decided_by", "decided_on", "note", "attached_quotes"),
    *("machine_verdict", "machine_confidence", "machine_reason", "signed_off_by", "signed_off_on"),
)


class SignOff(Record):
    """Who answers for a review, and since when."""

    name: str
    date: datetime.date


class LastWord(NamedTuple):
    """Each mapping is by a result's id."""

    dates: Mapping[str, datetime.date]
    """Those of a person's decisions. Any other verdict is the machine's."""
    notes: Mapping[str, str]
    quotes: Mapping[str, Sequence[Quote]]
    """Those that a person has attached."""
    machine: Mapping[str, Result]
    sign_off: SignOff | None

    def is_on(self, result: Result) -> bool:
        """Whether a person has done anything with it."""
        return bool(result.id in self.dates or result.id in self.notes or self.quotes[result.id])

    def cells(self, result: Result) -> list[object]:
        """Those of `DECISION_COLUMNS`."""
        date, machine, signed = self.dates.get(result.id), self.machine[result.id], self.sign_off
        return [
            *("person" if date else "machine", date, self.notes.get(result.id)),
            "\n".join(f"{q.source}: {' '.join(q.quote.split())}" for q in self.quotes[result.id]),
            *(machine.verdict, machine.confidence, machine.reason),
            *((signed.name, signed.date) if signed else (None, None)),
        ]

    def credit(self, result: Result) -> dict[str, Any]:
        """What a ClaimReview says of a person's decision. Notes are not for publication."""
        if result.id not in self.dates:
            return {}
        name = {"name": self.sign_off.name} if self.sign_off else {}
        return {
            "author": {"@type": "Person"} | name,
            "dateCreated": self.dates[result.id].isoformat(),
            "creditText": "Made by claimseek, a program, and decided by a person.",
            "digitalSourceType": "https://schema.org/CompositeWithTrainedAlgorithmicMediaDigitalSource",
        }
