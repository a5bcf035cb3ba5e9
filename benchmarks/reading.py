"""Time and memory of reading PDFs, beside pypdf's plain extraction of their text."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median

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
    growth = [(count, *_in_a_new_process(_repeated(pdfs, count))) for count in (pages // 10, pages)]
    typer.echo(tabulate(growth, ("pages", "seconds", "peak MB"), floatfmt=".2f"))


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


def _in_a_new_process(pdf: bytes) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_cost, pdf).result()


def _cost(pdf: bytes) -> tuple[float, float]:
    """The best of three readings, and the whole process's peak memory."""
    seconds = min(_seconds(_read, pdf) for _ in range(3))
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


if __name__ == "__main__":
    run(main)
