"""The commands that work on claims."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from claimseek.check.parameters import (
    CHECKING,
    DETECTING,
    GATHERING,
    settings_for,
)
from claimseek.classifiers.settings import DetectSettings
from claimseek.cli.options import (
    AsJson,
    Assignments,
    DocumentOrTable,
    Exclude,
    NoCache,
    Ocr,
    Refresh,
    changed_parameters,
    require_output,
)
from claimseek.config.overrides import Overrides
from claimseek.console import emit
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.records import Page, Problem
from claimseek.results import Result, Verdict
from claimseek.web.settings import CrawlSettings

if TYPE_CHECKING:
    from claimseek.check.inputs import Claims, Sources

VerdictChoice = StrEnum("VerdictChoice", get_args(Verdict))  # type: ignore[misc]
_CLASSIFIER = "A trained or tuned folder, or chat:MODEL."
SourceNames = Annotated[
    list[str] | None, typer.Option(help="A file, folder or URL to search. May be repeated.")
]
Search = Annotated[
    Literal["wikipedia", "searxng"] | None,
    typer.Option(help="Find pages there too, which sends it the claims' words."),
]
ClassifierName = Annotated[str | None, typer.Option(metavar="DIR", help=_CLASSIFIER)]


def check(
    context: typer.Context,
    source: DocumentOrTable,
    sources: SourceNames = None,
    exclude: Exclude = None,
    search: Search = None,
    every_sentence: Annotated[
        bool, typer.Option("--all", help="Check every sentence, without the detector.")
    ] = False,
    detector: ClassifierName = None,
    verifier: ClassifierName = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report for the browser.")
    ] = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_reviews: Annotated[
        bool, typer.Option("--claimreview", help="Print schema.org ClaimReview.")
    ] = False,
    quotes_files: Annotated[
        bool, typer.Option("--quote-files", help="Let ClaimReview quote local files too.")
    ] = False,
    fail_on: Annotated[
        list[VerdictChoice] | None,
        typer.Option(
            metavar="VERDICT",
            help="End with status 1 on it, or on an unreadable source. May be repeated.",
        ),
    ] = None,
    ocr: Ocr = False,
    refresh: Refresh = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Find the claims, and give each a verdict with quotes."""
    changes = changed_parameters(context, assignments, refresh, no_cache, ocr)
    settings = settings_for(CHECKING, changes)
    wanted = {"json": as_json, "csv": as_csv, "claimreview": as_reviews}
    forms = [form for form in wanted if wanted[form]] or ["text"]
    if len(forms) > 1:
        raise ClaimseekError(f"--{forms[0]} and --{forms[1]} both print: choose one")
    require_output("--html", html, source)
    claims, given = _claims_and_sources(source, sources, exclude or [], search, settings)

    from claimseek.check.checker import Checker
    from claimseek.report.output import Output
    from claimseek.report.sharing import for_sharing

    checker = Checker(detector=detector, verifier=verifier, settings=changes)
    folders = [*(sources or []), *([] if claims.draft else ["."])]
    share = partial(for_sharing, folders=folders, encoder=checker.finder.embedder)
    output = Output(forms[0], html, source, claims.draft, share, folders, quotes_files=quotes_files)
    has_failed = False

    def checked() -> Iterator[tuple[Result, Mapping[str, Page]]]:
        nonlocal has_failed
        detect = bool(claims.draft) and not every_sentence
        for result, pages, unread in checker.check_claims(claims, given, detect=detect):
            has_failed |= result.verdict in ("failed", *(fail_on or [])) or bool(fail_on and unread)
            yield result, pages

    output.write(checked())
    raise typer.Exit(int(has_failed))


def detect(
    context: typer.Context,
    source: DocumentOrTable,
    detector: ClassifierName = None,
    as_json: AsJson = False,
    ocr: Ocr = False,
    refresh: Refresh = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Tell for each sentence or row whether it can be checked."""
    settings = settings_for(
        DETECTING, changed_parameters(context, assignments, refresh, no_cache, ocr)
    )
    from claimseek.check.inputs import read_claims

    given = read_claims(source, settings[CrawlSettings], settings[ExtractSettings])
    from claimseek.claims.detection import Detection, Detector
    from claimseek.models.runtime import Runtime
    from claimseek.report import json_lines, terminal

    runtime = Runtime(settings[RuntimeSettings], settings[ChatSettings])
    model = Detector(detector, settings[DetectSettings], runtime, parameters=settings)
    found = model.detect(given.claims)
    failed = {"checkable": None, "verdict": "failed"}
    answers = [f._asdict() if isinstance(f, Detection) else failed | f.model_dump() for f in found]
    if as_json:
        for claim, answer in zip(given.claims, answers, strict=True):
            emit(json_lines.claim_json(claim, given.written[claim.id], answer))
    else:
        terminal.print_detections(zip(given.claims, answers, strict=True))
    raise typer.Exit(int(any(answer["checkable"] is None for answer in answers)))


def evidence(
    context: typer.Context,
    source: DocumentOrTable,
    sources: SourceNames = None,
    exclude: Exclude = None,
    search: Search = None,
    words: Annotated[
        int | None, typer.Option(min=1, help="For each claim; 200 by default.")
    ] = None,
    as_json: AsJson = False,
    ocr: Ocr = False,
    refresh: Refresh = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Quote the evidence for each sentence or row."""
    changes = changed_parameters(context, assignments, refresh, no_cache, ocr)
    changes |= {"select.words": words} if words else {}
    settings = settings_for(GATHERING, changes)
    claims, given = _claims_and_sources(source, sources, exclude or [], search, settings)
    from claimseek.check.evidence_finder import EvidenceFinder
    from claimseek.report import json_lines, terminal
    from claimseek.report.folder_problems import is_summary

    has_failed, shown = False, set[Problem]()
    for each in EvidenceFinder(settings).find(claims, given):
        has_failed |= each.has_failed
        if as_json:
            written = claims.written[each.claim.id]
            line = json_lines.evidence_json(each.claim, written, each.findings, each.problems)
            emit(line)
        else:
            new = [p for p in each.problems if each.has_failed or not (p in shown or is_summary(p))]
            shown.update(new)
            terminal.print_evidence(each.claim, each.findings, new)
    raise typer.Exit(int(has_failed))


def named_sources(
    sources: list[str] | None, exclude: list[str], but_not: str, search: Search = None
) -> "Sources":
    """What `--sources`, `--exclude` and `--search` name, less the input itself."""
    from claimseek.check.inputs import Sources, usable_sources

    names = usable_sources(sources or [], exclude, but_not=but_not)
    return Sources(names, engine=search, exclude=exclude, but_not=but_not)


def _claims_and_sources(
    source: str, sources: list[str] | None, exclude: list[str], search: Search, settings: Overrides
) -> tuple["Claims", "Sources"]:
    from claimseek.check.inputs import read_claims

    claims = read_claims(source, settings[CrawlSettings], settings[ExtractSettings])
    given = named_sources(sources, exclude, source, search)
    if not (given.names or search or any(claim.page_ids for claim in claims.claims)):
        raise ClaimseekError(
            "there is nothing to search: give --sources a file, folder or URL other than the "
            "input; or --search wikipedia; or --search searxng --set searxng.url=…; or a claims "
            "file that has the column `sources` or `passages`"
        )
    return claims, given
