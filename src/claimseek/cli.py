"""The `claimseek` command. Each command imports what it needs, so that `--help` is quick."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from claimseek.classifiers.settings import DetectSettings
from claimseek.console import emit, run_app
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.evidence.settings import SeekSettings
from claimseek.models.settings import ChatSettings, RuntimeSettings
from claimseek.overrides import Overrides, parse_overrides
from claimseek.parameters import CHECKING, CHUNKING, DETECTING, GATHERING, READING, settings_for
from claimseek.results import Verdict
from claimseek.web.settings import CrawlSettings

if TYPE_CHECKING:
    from claimseek.inputs import Claims, Sources

VerdictChoice = StrEnum("VerdictChoice", get_args(Verdict))  # type: ignore[misc]

_FORMATS = "Text, Markdown, HTML, PDF, docx, a URL, or - for stdin"
_CLASSIFIER = "A folder that the pipeline trained, or chat:MODEL."

Document = Annotated[str, typer.Argument(metavar="INPUT", help=f"{_FORMATS}.")]
DocumentOrTable = Annotated[
    str, typer.Argument(metavar="INPUT", help=f"{_FORMATS}; or a claims file.")
]
SourceNames = Annotated[
    list[str] | None, typer.Option(help="A file, folder or URL to search. May be repeated.")
]
Search = Annotated[
    Literal["wikipedia", "searxng"] | None,
    typer.Option(help="Find pages there too, which sends it the claims' words."),
]
ClassifierName = Annotated[str | None, typer.Option(metavar="DIR", help=_CLASSIFIER)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter: seek.percentile=90."),
]

app = typer.Typer(
    help="Check a text's claims against whole pages in any language, with quotes.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


@app.command()
def check(
    source: DocumentOrTable,
    sources: SourceNames = None,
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
    fail_on: Annotated[
        list[VerdictChoice] | None,
        typer.Option(metavar="VERDICT", help="End with status 1 on it. May be repeated."),
    ] = None,
    assignments: Assignments = None,
) -> None:
    """Find the claims, and give each a verdict with quotes."""
    settings = settings_for(CHECKING, parse_overrides(assignments or []))
    wanted = {"json": as_json, "csv": as_csv, "claimreview": as_reviews}
    forms = [form for form in wanted if wanted[form]] or ["text"]
    if len(forms) > 1:
        raise ClaimseekError(f"--{forms[0]} and --{forms[1]} both print: choose one")
    claims, given = _claims_and_sources(source, sources, search, settings)
    from claimseek.own_text import refuse_to_overwrite
    from claimseek.report.output import Output

    if html:
        own = (claims.folder / name for claim in claims.claims for name in claim.sources)
        refuse_to_overwrite(html, Path(source), [*map(Path, given.names), *own])
    output = Output(forms[0], html, source, claims.document)
    from claimseek.checking import Checking

    detect = bool(claims.document) and not every_sentence
    results = output.write(
        Checking(settings, detector, verifier).check(claims, given, detect=detect)
    )
    unwanted = "failed", *(fail_on or [])
    raise typer.Exit(int(any(result.verdict in unwanted for result in results)))


@app.command()
def detect(
    source: DocumentOrTable,
    detector: ClassifierName = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
) -> None:
    """Tell for each sentence or row whether it can be checked."""
    settings = settings_for(DETECTING, parse_overrides(assignments or []))
    from claimseek.inputs import read_claims

    given = read_claims(source, settings[CrawlSettings], settings[ExtractSettings])
    from claimseek.detecting import Detection, Detector
    from claimseek.models.runtime import Runtime
    from claimseek.report import json_lines, terminal

    runtime = Runtime(settings[RuntimeSettings], settings[ChatSettings])
    found = Detector(detector, settings[DetectSettings], runtime).detect(given.claims)
    failed = {"checkable": None, "verdict": "failed"}
    answers = [f._asdict() if isinstance(f, Detection) else failed | f.model_dump() for f in found]
    if as_json:
        for claim, answer in zip(given.claims, answers, strict=True):
            emit(json_lines.claim_json(claim, given.places.get(claim.id), answer))
    else:
        terminal.print_detections(zip(given.claims, answers, strict=True))
    raise typer.Exit(int(any(answer["checkable"] is None for answer in answers)))


@app.command()
def evidence(
    source: DocumentOrTable,
    sources: SourceNames = None,
    search: Search = None,
    words: Annotated[
        int | None, typer.Option(min=1, help="For each claim; 200 by default.")
    ] = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
) -> None:
    """Quote the evidence for each sentence or row."""
    changes = parse_overrides(assignments or []) | ({"select.words": words} if words else {})
    settings = settings_for(GATHERING, changes)
    claims, given = _claims_and_sources(source, sources, search, settings)
    from claimseek.gathering import Gatherer
    from claimseek.report import json_lines, terminal

    has_failed = False
    for each in Gatherer(settings).gather(claims, given):
        has_failed |= each.has_failed
        if as_json:
            place = claims.places.get(each.claim.id)
            line = json_lines.evidence_json(each.claim, place, each.findings, each.problems)
            emit(line)
        else:
            terminal.print_evidence(each.claim, each.findings, each.problems)
    raise typer.Exit(int(has_failed))


@app.command()
def chunk(
    source: Document,
    plot: Annotated[Path | None, typer.Option(help="Draw the shift scores and the cuts.")] = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
) -> None:
    """Cut a document into chunks where its topic shifts."""
    settings = settings_for(CHUNKING, parse_overrides(assignments or []))
    from claimseek.inputs import read_document

    page = read_document(source, settings[CrawlSettings], settings[ExtractSettings])
    from claimseek.gathering import Gatherer
    from claimseek.report import json_lines, terminal

    ((embedded, chunks),) = Gatherer(settings).chunk([page])
    if plot:
        from claimseek.report.shift_plot import plot_shifts

        plot_shifts(plot, embedded, chunks, settings[SeekSettings])
    if as_json:
        for each in chunks:
            emit(json_lines.chunk_json(page.text, each))
    else:
        terminal.print_chunks(page.text, chunks)


@app.command()
def read(source: Document, assignments: Assignments = None) -> None:
    """Print a document's main text, to which all offsets refer."""
    settings = settings_for(READING, parse_overrides(assignments or []))
    from claimseek.inputs import read_document

    text = read_document(source, settings[CrawlSettings], settings[ExtractSettings]).text
    emit(text, newline=not text.endswith("\n"))


def _claims_and_sources(
    source: str, sources: list[str] | None, search: Search, settings: Overrides
) -> tuple["Claims", "Sources"]:
    from claimseek.inputs import Sources, expand_sources, read_claims

    claims = read_claims(source, settings[CrawlSettings], settings[ExtractSettings])
    given = Sources(expand_sources(sources or [], but_not=source), engine=search)
    if not (any(given) or any(claim.page_ids for claim in claims.claims)):
        raise ClaimseekError(
            "there is nothing to search: give --sources a file, folder or URL other than the "
            "input; or --search wikipedia; or --search searxng --set searxng.url=…; or a claims "
            "file that has the column `sources` or `passages`"
        )
    return claims, given


def main() -> None:
    """Run the command."""
    run_app(app)
