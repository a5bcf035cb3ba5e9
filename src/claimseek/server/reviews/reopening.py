"""When a person's decision stops standing. It stands again once the cause is undone."""

from collections.abc import Collection

from claimseek.report.overview import leading_quotes
from claimseek.results import Result
from claimseek.server.reviews.records import Sentence


def why_reopened(sentence: Sentence, outdated: Collection[str]) -> str | None:
    """A new source that only agrees with the person reopens nothing."""
    decision, result = sentence.work.decision, sentence.result
    if decision is None:
        return None
    if decision.meaning != sentence.meaning:
        return "The sentence has changed."
    if decision.verdict == "no_claim":
        return None
    quotes = *leading_quotes(decision.seen), *sentence.work.quotes
    if any(quote.text_sha256 in outdated for quote in quotes):
        return "A source that it rests on has changed, or is gone."
    if result.verdict != decision.verdict and _deciding(result) - _deciding(decision.seen):
        return "There is new evidence."
    return None


def _deciding(result: Result) -> set[tuple[str, str]]:
    return {(each.quote, each.stance) for each in result.evidence if each.stance != "neutral"}
