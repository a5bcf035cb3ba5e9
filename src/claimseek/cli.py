"""The `claimseek` command. Each command imports what it needs, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from claimseek.console import run_app
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.evidence.settings import (
    GuardSettings,
    IndexSettings,
    RetrieveSettings,
    SeekSettings,
    SelectSettings,
)
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.overrides import Overrides, parse_overrides
from claimseek.web.settings import CrawlSettings, SearxngSettings, WikipediaSettings

_READING = (CrawlSettings, ExtractSettings)
_CHUNKING = (*_READING, RuntimeSettings, EmbedderSettings, SeekSettings)
_GATHERING = (*_CHUNKING, IndexSettings, RetrieveSettings, GuardSettings, SelectSettings)
_SEARCHING = (WikipediaSettings, SearxngSettings)
# Where `evidence` departs from the paper, whose way is the default of the parameters.
_OUR_WAY = {"index.vectors": "pooled", "retrieve.candidates": 50, "select.method": "cover"}

Document = Annotated[
    str,
    typer.Argument(metavar="INPUT", help="Text, Markdown, HTML, PDF, docx, a URL, or - for stdin."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter: seek.percentile=90."),
]

app = typer.Typer(
    help="Gather evidence for claims from whole pages, in any language.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


@app.command()
def read(source: Document, assignments: Assignments = None) -> None:
    """Print a document's main text, to which all offsets refer."""
    settings = Overrides(parse_overrides(assignments or []), _READING)
    from claimseek.inputs import read_document

    text = read_document(source, settings[CrawlSettings], settings[ExtractSettings]).text
    typer.echo(text.encode(), nl=not text.endswith("\n"))


@app.command()
def chunk(
    source: Document,
    plot: Annotated[Path | None, typer.Option(help="Draw the shift scores and the cuts.")] = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
) -> None:
    """Cut a document into chunks where its topic shifts."""
    settings = Overrides(parse_overrides(assignments or []), _CHUNKING)
    from claimseek.inputs import read_document

    page = read_document(source, settings[CrawlSettings], settings[ExtractSettings])
    from claimseek.gathering import Gatherer
    from claimseek.report import terminal

    ((embedded, chunks),) = Gatherer(settings).chunk([page])
    if plot:
        from claimseek.report.shift_plot import plot_shifts

        plot_shifts(plot, embedded, chunks, settings[SeekSettings])
    if as_json:
        for each in chunks:
            typer.echo(terminal.chunk_json(page.text, each).encode())
    else:
        terminal.print_chunks(page.text, chunks)


@app.command()
def evidence(
    source: Annotated[
        str, typer.Argument(metavar="INPUT", help="A claims file, or a document of claims.")
    ],
    sources: Annotated[
        list[str] | None, typer.Option(help="A file, folder or URL to search. May be repeated.")
    ] = None,
    search: Annotated[
        Literal["wikipedia", "searxng"] | None,
        typer.Option(help="Find pages there too, which sends it the claims' words."),
    ] = None,
    words: Annotated[
        int | None, typer.Option(min=1, help="For each claim; 200 by default.")
    ] = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
) -> None:
    """Quote the evidence for each row of a claims file, or each sentence of a document."""
    given = parse_overrides(assignments or []) | ({"select.words": words} if words else {})
    settings = Overrides(_OUR_WAY | given, (*_GATHERING, *_SEARCHING))
    from claimseek.inputs import expand_sources, read_claims

    claims = read_claims(source, settings[CrawlSettings], settings[ExtractSettings])
    shared = expand_sources(sources or [], but_not=source)
    if not (shared or search or any(claim.page_ids for claim in claims.claims)):
        raise ClaimseekError(
            "there is nothing to search: give --sources a file, folder or URL other than the "
            "input; or --search wikipedia; or --search searxng --set searxng.url=…; or a claims "
            "file that has the column `sources` or `passages`"
        )
    from claimseek.gathering import Gatherer
    from claimseek.report import terminal

    has_failed = False
    for each in Gatherer(settings).gather(claims, shared, search):
        has_failed |= each.has_failed
        if as_json:
            place = claims.places.get(each.claim.id)
            typer.echo(
                terminal.evidence_json(each.claim, place, each.findings, each.problems).encode()
            )
        else:
            terminal.print_evidence(*each)
    raise typer.Exit(int(has_failed))


def main() -> None:
    """Run the command."""
    run_app(app)
