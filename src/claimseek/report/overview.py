"""How each verdict is shown to people. A sign stands beside every colour."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from claimseek.records import Evidence, Problem
from claimseek.report.folder_problems import is_summary
from claimseek.results import Quote, Result, Verdict


class Look(NamedTuple):
    """A verdict's name and sign, and its colour in a terminal."""

    name: str
    sign: str
    colour: str


LOOKS: dict[Verdict, Look] = {
    "refuted": Look("Refuted", "✗", "red"),
    "conflicting": Look("Conflicting", "≠", "magenta"),
    "supported": Look("Supported", "✓", "green"),
    "not_enough_evidence": Look("Not enough evidence", "?", "yellow"),
    "failed": Look("Failed", "!", "blue"),
}


def tally(results: Iterable[Result]) -> dict[Verdict, int]:
    """How often each verdict was given, of those that were."""
    counts = Counter(result.verdict for result in results)
    return {verdict: counts[verdict] for verdict in LOOKS if counts[verdict]}


def leading_quotes(result: Result) -> list[Quote]:
    """The quotes that decided or, if none did, the closest."""
    return [q for q in result.evidence if q.stance != "neutral"] or list(result.evidence[:1])


def whereabouts(quote: Quote | Evidence) -> str:
    """Its page and location, as far as it has them."""
    return ", ".join(filter(None, [f"page {quote.page}" if quote.page else "", quote.location]))


def problems(results: Iterable[Result]) -> list[Problem]:
    """Each source that gave no page, and each part that was not read, once."""
    listed = (each for result in results for each in result.problems if not is_summary(each))
    return list(dict.fromkeys(listed))
