"""The commands that work on a user's labels."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimseek.check.parameters import CHECKING, settings_for
from claimseek.classifiers.settings import NliSettings
from claimseek.cli.checking import SourceNames, named_sources
from claimseek.cli.options import Assignments, Exclude, NoCache, Ocr, Refresh, changed_parameters
from claimseek.console import emit
from claimseek.errors import ClaimseekError

if TYPE_CHECKING:
    from claimseek.check.inputs import Sources
    from claimseek.datasets.labelled_file import LabelledFile
    from claimseek.verdicts.tuned import Tuned

File = Annotated[
    Path, typer.Argument(metavar="FILE", help="A claims or answers file with the column `label`.")
]
LabelMeanings = Annotated[
    list[str] | None,
    typer.Option("--label", metavar="SPELLING=MEANING", help="Say what a label means: 2=refuted."),
]
AsObject = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

log = logging.getLogger(__name__)


def score(
    context: typer.Context,
    path: File,
    sources: SourceNames = None,
    exclude: Exclude = None,
    verifier: Annotated[
        str | None, typer.Option(metavar="DIR", help="A tuned or trained folder, or chat:MODEL.")
    ] = None,
    meanings: LabelMeanings = None,
    as_json: AsObject = False,
    ocr: Ocr = False,
    refresh: Refresh = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Compare the verdicts with your labels."""
    changes = changed_parameters(context, assignments, refresh, no_cache, ocr)
    file, given = _file_and_sources(path, meanings, sources or [], exclude or [])

    from claimseek.check.checker import Checker
    from claimseek.evaluation.scorecard import scorecard
    from claimseek.report.scorecards import print_scorecard
    from claimseek.tuning.grading import REVERSED, judged, looks_reversed
    from claimseek.tuning.grouping import groups_of
    from claimseek.verdicts.tuned import tuned_in

    checker = Checker(verifier=verifier, settings=changes, cache=not no_cache)
    outcomes = list(judged(checker, file, given))
    card = scorecard([each.graded for each in outcomes], groups_of(outcomes))
    emit(card.model_dump_json()) if as_json else print_scorecard(card)
    if looks_reversed(file, card):
        log.warning("Take care: %s.", REVERSED)
    tuned = tuned_in(verifier)
    if tuned and (seen := sum(each.row.fingerprint in tuned.learned for each in outcomes)):
        log.warning("%s was tuned on %d of these rows, which flatters it.", verifier, seen)
    raise typer.Exit(int(len(outcomes) < file.labelled))


def tune(
    context: typer.Context,
    path: File,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for --verifier.")],
    sources: SourceNames = None,
    exclude: Exclude = None,
    meanings: LabelMeanings = None,
    as_json: AsObject = False,
    ocr: Ocr = False,
    refresh: Refresh = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Adapt the verifier to your labels, and measure that on rows which were held out."""
    changes = changed_parameters(context, assignments, refresh, no_cache, ocr)
    nli = settings_for(CHECKING, changes)[NliSettings]
    if nli.method != "check":
        raise ClaimseekError(f"nli.method = {nli.method!r} has nothing to tune: leave it out")
    file, given = _file_and_sources(path, meanings, sources or [], exclude or [])

    from claimseek.check.checker import Checker
    from claimseek.report.scorecards import print_trial
    from claimseek.tuning.tuner import Tuner, require_enough

    require_enough(file.rows)
    earlier = _earlier_result(out)
    tuned, trial = Tuner(Checker(settings=changes, cache=not no_cache), nli).tune(file, given)
    if earlier and earlier.learned and not trial.has_gained:
        log.warning("%s keeps the weights of an earlier run, which were not measured here.", out)
    else:
        tuned.save(out)
    emit(trial.model_dump_json()) if as_json else print_trial(trial, str(out))
    raise typer.Exit(int(trial.before.rows < file.labelled))


def _earlier_result(out: Path) -> "Tuned | None":
    """What the folder holds. Anything else in it must not be written over."""
    from claimseek.verdicts.tuned import require_replaceable, tuned_in

    require_replaceable(out)
    try:
        return tuned_in(out)
    except ClaimseekError as error:
        raise ClaimseekError(
            f"--out {out} holds files that are damaged, or that this `claimseek tune` did not "
            "write: name a new folder"
        ) from error


def _file_and_sources(
    path: Path, meanings: list[str] | None, sources: list[str], exclude: list[str]
) -> tuple["LabelledFile", "Sources"]:
    from claimseek.datasets.label_spellings import parse_meanings
    from claimseek.datasets.labelled_file import read_labelled
    from claimseek.tuning.grading import require_sources

    file = read_labelled(path, parse_meanings(meanings or []))
    given = named_sources(sources, exclude, str(path))
    require_sources(file.rows, given)
    return file, given
