"""The command that checks generated answers."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from claimseek.check.parameters import CHECKING, settings_for
from claimseek.cli.checking import ClassifierName
from claimseek.cli.options import AsJson, Assignments, NoCache, changed_parameters, require_output
from claimseek.console import emit
from claimseek.errors import ClaimseekError

log = logging.getLogger(__name__)


def answers(
    context: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A table with question, answer and passages, or ragas' or deepeval's columns.",
        ),
    ],
    fail_under: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="End with status 1 if fewer pass: 0.9 for 90%."),
    ] = None,
    as_json: AsJson = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report for the browser.")
    ] = None,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a JUnit report.")
    ] = None,
    every_sentence: Annotated[
        bool, typer.Option("--all", help="Check every sentence but talk, without the detector.")
    ] = False,
    detector: ClassifierName = None,
    verifier: ClassifierName = None,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Check each generated answer against its own passages."""
    changes = changed_parameters(context, assignments, False, no_cache, False)
    settings_for(CHECKING, changes)
    if fail_under is not None and not 0 <= fail_under <= 1:
        raise ClaimseekError(f"--fail-under {fail_under:g} should be a share from 0 to 1")
    if html and junit and html.resolve() == junit.resolve():
        raise ClaimseekError(f"--html and --junit both name {html}")
    require_output("--html", html, str(file))
    require_output("--junit", junit, str(file))
    from claimseek.datasets.answers_file import read_answers

    rows = list(read_answers(file))
    from claimseek.check.checker import Checker
    from claimseek.progress import progress
    from claimseek.report.answer_overview import Totals
    from claimseek.report.answers_page import AnswersPage
    from claimseek.report.json_lines import result_json
    from claimseek.report.junit import JunitReport
    from claimseek.report.worst_answers import WorstAnswers

    checker = Checker(detector=detector, verifier=verifier, settings=changes, cache=not no_cache)
    reports: list[AnswersPage | JunitReport | WorstAnswers] = [] if as_json else [WorstAnswers()]
    reports += [AnswersPage(html, file.name)] if html else []
    reports += [JunitReport(junit, file.name)] if junit else []
    totals = Totals()
    for row in progress(rows, "Checking", "answers"):
        answer = checker.check_row(row, detect=not every_sentence)
        totals.add(answer)
        if answer.error:
            log.warning("Answer %s was not checked: %s", answer.id, answer.error)
        if as_json:
            emit(result_json(answer))
        for report in reports:
            report.add(row, answer)
    for report in reports:
        report.close(totals)
    is_too_few = fail_under is not None and totals.share < fail_under
    if is_too_few:
        log.error("%d of %d passed: under --fail-under %g.", totals.passed, len(rows), fail_under)
    raise typer.Exit(int(is_too_few or (fail_under is None and totals.errors > 0)))
