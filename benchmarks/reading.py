"""Time and memory of reading PDFs, beside pypdf's plain extraction of their text."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

import typer
from pypdf import PdfReader, PdfWriter
from tabulate import tabulate

from claimseek.documents.assembly import assemble
from claimseek.documents.pdf.reading import read_pdf
from stages._shell import run


def main(files: list[Path], rounds: int = 9, pages: int = 500) -> None:
    """Processor time, with the readers taking turns. Then FILES' pages, repeated up to PAGES."""
    pdfs = [file.read_bytes() for file in files]
    times = [
        [[_seconds(reader, pdf) for reader in (_plain, _read)] for pdf in pdfs]
        for _ in range(rounds)
    ]
    rows = [
        (file.name, *map(median, zip(*(each[at] for each in times), strict=True)))
        for at, file in enumerate(files)
    ]
    totals = [list(map(sum, zip(*each, strict=True))) for each in times]
    rows += [("all", *map(median, zip(*totals, strict=True))), ("all, first round", *totals[0])]
    typer.echo(tabulate(rows, ("seconds", "pypdf", "claimseek"), floatfmt=".3f") + "\n")
    short, long = _repeated(pdfs, pages // 10), _repeated(pdfs, pages)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        seconds, times_as_long, megabytes = pool.submit(_growth, short, long).result()
    typer.echo(
        f"{pages} pages: {seconds:.1f} s, {times_as_long:.1f} times as long as {pages // 10}; "
        f"{megabytes:.0f} MB at the peak"
    )


def _plain(pdf: bytes) -> object:
    return [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]


def _read(pdf: bytes) -> object:
    return assemble(read_pdf(pdf).parts)


def _seconds(reader: Callable[[bytes], object], pdf: bytes) -> float:
    start = time.process_time()
    reader(pdf)
    return time.process_time() - start


def _repeated(pdfs: list[bytes], count: int) -> bytes:
    writer, file = PdfWriter(), BytesIO()
    for page in islice(
        cycle(page for pdf in pdfs for page in PdfReader(BytesIO(pdf)).pages), count
    ):
        writer.add_page(page)
    writer.write(file)
    return file.getvalue()


def _growth(short: bytes, long: bytes) -> tuple[float, float, float]:
    """Ten readings of `short` take turns with one of `long`, so that both meet the same load."""
    turns = [
        (mean(_seconds(_read, short) for _ in range(10)), _seconds(_read, long)) for _ in range(3)
    ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return median(b for _, b in turns), median(b / a for a, b in turns), peak


if __name__ == "__main__":
    run(main)
