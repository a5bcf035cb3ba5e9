"""Checking labelled rows as `check` and `answers` do, and setting verdicts beside labels."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from claimseek.check.checker import Checker
from claimseek.check.inputs import Claims, Sources
from claimseek.datasets.labelled_file import LabelledFile, LabelledRow
from claimseek.errors import ClaimseekError
from claimseek.evaluation.scorecard import Graded, Scorecard
from claimseek.progress import progress
from claimseek.records import AnswerRow, Claim, Problem
from claimseek.results import Answer, Result
from claimseek.text.language import detect_language

REVERSED = (
    "the verdicts are worse than chance, so the labels may mean the opposite: "
    "say what each means, as in --label 1=unsupported --label 0=supported, or the other way round"
)

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    """A row, and what became of it."""

    row: LabelledRow
    given: Result | Answer

    @property
    def claims(self) -> list[Result]:
        """The row itself, or those sentences of an answer that have a verdict."""
        own = self.given.claims if isinstance(self.given, Answer) else [self.given]
        return [each for each in own if each.verdict]

    @property
    def failure(self) -> str | None:
        """Why it could not be judged."""
        if isinstance(self.given, Answer):
            return self.given.error
        return self.given.reason if self.given.verdict == "failed" else None

    @property
    def graded(self) -> Graded:
        """For a row that did not fail."""
        row, given = self
        known = {"id": given.id, "text": row.as_claim.text, "label": row.label}
        if isinstance(given, Result):
            said = {"verdict": given.verdict, "confidence": given.confidence}
            return Graded.model_validate(known | said | _grounds(given))
        verdict = "supported" if given.passed else "unsupported"
        confidence = None if given.risk is None else round(abs(given.passed - given.risk), 3)
        grounds = _grounds(given.unsupported[0]) if given.unsupported and not given.passed else {}
        if grounds:
            grounds["reason"] = f"“{given.unsupported[0].claim}” {grounds['reason']}"
        return Graded.model_validate(
            known | {"verdict": verdict, "confidence": confidence} | grounds
        )


def require_sources(rows: Sequence[LabelledRow], sources: Sources) -> None:
    """A claim without any stays open whatever the verifier is, which the figures would hide."""
    claims = [row.subject for row in rows if isinstance(row.subject, Claim)]
    if sources.names and len(claims) < len(rows):
        raise ClaimseekError("--sources is for claims: an answer has only its own passages")
    if not sources.names and (bare := [claim.id for claim in claims if not claim.page_ids]):
        if len(bare) == len(claims):
            raise ClaimseekError(
                "there is nothing to search: give --sources a file, folder or URL, "
                "or give the claims the column `sources` or `passages`"
            )
        log.warning(
            "No source or passage, and so not enough evidence: %d of %d rows, such as %s.",
            *(len(bare), len(claims), bare[0]),
        )


def outcomes_of(
    checker: Checker, rows: Sequence[LabelledRow], sources: Sources, folder: Path
) -> Iterator[Outcome]:
    """In order, as they come. The claims' own sources are relative to `folder`."""
    subjects = [row.subject for row in rows]
    results: Iterable[Result | Answer]
    if answers := [each for each in subjects if isinstance(each, AnswerRow)]:
        results = map(checker.check_row, answers)
    else:
        claims = [_with_language(each) for each in subjects if isinstance(each, Claim)]
        checked = checker.check_claims(Claims.of_rows(claims, folder), sources, detect=False)
        results = (each.result for each in checked)
    return (Outcome(row, given) for row, given in zip(rows, results, strict=True))


def judged(checker: Checker, file: LabelledFile, sources: Sources) -> Iterator[Outcome]:
    """The rows that did not fail. Each of the others gets a warning, as does an unused source."""
    outcomes = outcomes_of(checker, file.rows, sources, file.path.parent)
    told: set[Problem] = set()
    failures = 0
    for each in progress(outcomes, "Checking", "rows", len(file.rows)):
        for problem in (problem for claim in each.claims for problem in claim.problems):
            if problem not in told:
                told.add(problem)
                log.warning("Not used: %s: %s", problem.source, problem.reason)
        if each.failure:
            failures += 1
            log.warning("Left out: the row %s failed. %s", each.given.id, each.failure)
        else:
            yield each
    if failures == len(file.rows):
        raise ClaimseekError("none of the labelled rows could be checked")


def looks_reversed(file: LabelledFile, card: Scorecard) -> bool:
    """Whether its 1, true or yes is more likely to mark what is unsupported.

    No certainty is asked for, as a fit to reversed labels would show as a gain.
    """
    accuracy = card.balanced_accuracy.supported_or_not
    return file.may_be_reversed and accuracy is not None and accuracy.value < 0.5


def _with_language(claim: Claim) -> Claim:
    return claim.model_copy(update={"language": claim.language or detect_language(claim.text)})


def _grounds(result: Result) -> dict[str, str | None]:
    return {"reason": result.reason, "quote": result.evidence[0].quote if result.evidence else None}
