"""The commands that show how a document is read."""

from pathlib import Path
from typing import Annotated

import typer

from claimseek.check.parameters import CHUNKING, READING, settings_for
from claimseek.cli.options import (
    AsJson,
    Assignments,
    Document,
    NoCache,
    Ocr,
    Refresh,
    changed_parameters,
    require_output,
)
from claimseek.console import emit
from claimseek.documents.settings import ExtractSettings
from claimseek.evidence.settings import SeekSettings
from claimseek.web.settings import CrawlSettings


def chunk(
    context: typer.Context,
    source: Document,
    plot: Annotated[Path | None, typer.Option(help="Draw the shift scores and the cuts.")] = None,
    as_json: AsJson = False,
    ocr: Ocr = False,
    refresh: Refresh = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Cut a document into chunks where its topic shifts."""
    settings = settings_for(
        CHUNKING, changed_parameters(context, assignments, refresh, no_cache, ocr)
    )
    require_output("--plot", plot, source)
    from claimseek.check.inputs import read_document

    page = read_document(source, settings[CrawlSettings], settings[ExtractSettings])
    from claimseek.check.evidence_finder import EvidenceFinder
    from claimseek.report import json_lines, terminal

    embedded, chunks = EvidenceFinder(settings).chunk(page)
    if plot:
        from claimseek.report.shift_plot import plot_shifts

        plot_shifts(plot, embedded, chunks, settings[SeekSettings])
    if as_json:
        for each in chunks:
            emit(json_lines.chunk_json(page.text, each))
    else:
        terminal.print_chunks(page.text, chunks)


def read(
    context: typer.Context,
    source: Document,
    ocr: Ocr = False,
    refresh: Refresh = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Print a document's main text, to which all offsets refer."""
    settings = settings_for(
        READING, changed_parameters(context, assignments, refresh, no_cache, ocr)
    )
    from claimseek.check.inputs import read_document

    text = read_document(source, settings[CrawlSettings], settings[ExtractSettings]).text
    emit(text, newline=not text.endswith("\n"))
