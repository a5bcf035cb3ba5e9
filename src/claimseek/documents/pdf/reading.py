"""Reading a PDF."""

import threading
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfiumError

from claimseek.documents.parts import Document
from claimseek.documents.pdf.coverage import has_unknown_letters, missing_text
from claimseek.documents.pdf.flow import Block, flowed
from claimseek.documents.pdf.furniture import without_furniture
from claimseek.documents.pdf.layout import body_size, laid_out
from claimseek.documents.pdf.ocr import beyond, photograph, recognised
from claimseek.documents.pdf.shapes import Sheet
from claimseek.documents.pdf.sheets import read_ink, sheets_of
from claimseek.documents.pdf.unpacking import damaged_pages
from claimseek.documents.pdf.writing import parts_of
from claimseek.errors import ClaimseekError

_DAMAGED = "is damaged"
PDFIUM = threading.Lock()
"""pdfium serves one thread at a time, even for different files."""


def read_pdf(data: bytes, *, ocr: bool = False) -> Document:
    """The texts and tables of all pages, in reading order. With `ocr`, also those of scans."""
    sheets: list[Sheet] = []
    unread: dict[int, str] = {}
    with opened(data) as pdf:
        damaged = damaged_pages(data)
        with PDFIUM:
            title, count = pdf.get_metadata_value("Title").strip(), len(pdf)
        for page in range(1, count + 1):
            found, fault = _read_page(pdf, page, ocr=ocr)
            sheets += found
            if fault or page in damaged:
                unread[page] = fault or _DAMAGED
    parts = list(parts_of(list(_blocks(sheets, unread))))
    faults = [f"page {page} {fault}" for page, fault in unread.items()]
    if parts:
        return Document(parts, title or None, unread=faults)
    if _DAMAGED in unread.values():
        raise ClaimseekError(f"the PDF cannot be read ({faults[0]})")
    raise ClaimseekError(": ".join(["the PDF has no text layer, and may be a scan", *faults[:1]]))


def _blocks(sheets: list[Sheet], unread: Iterable[int]) -> Iterator[Block]:
    """Nothing runs on across a page of which nothing was read."""
    size = body_size(phrase for sheet in sheets for phrase in sheet.phrases)
    sheets = without_furniture(sheets, size)
    gaps = sorted({*unread} - {sheet.page for sheet in sheets if sheet.phrases})
    for _, stretch in groupby(sheets, lambda sheet: bisect(gaps, sheet.page)):
        yield from flowed((sheet, list(laid_out(sheet, size))) for sheet in stretch)


@contextmanager
def opened(data: bytes) -> Iterator[PdfDocument]:
    """The document, for use while `PDFIUM` is held."""
    try:
        with PDFIUM:
            pdf = PdfDocument(data)
    except PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            raise ClaimseekError("the PDF needs a password") from error
        raise ClaimseekError(f"the PDF cannot be read ({error})") from error
    try:
        with PDFIUM:
            pdf.init_forms()
        yield pdf
    finally:
        with PDFIUM:
            pdf.close()


def _read_page(pdf: PdfDocument, number: int, *, ocr: bool) -> tuple[list[Sheet], str | None]:
    """A page's sheets, and why it was not read in full."""
    try:
        with PDFIUM, closing(pdf[number - 1]) as page:
            ink = read_ink(page)
            missing = missing_text(ink)
            picture = photograph(page) if missing and ocr else None
    except PdfiumError:
        return [], _DAMAGED
    sheets = [] if has_unknown_letters(ink) else sheets_of(ink, number)
    if not picture:
        return sheets, missing and f"{missing}, which only extract.ocr reads"
    with opened(recognised(*picture)) as words, PDFIUM, closing(words[0]) as page:
        transcript = read_ink(page, is_transcript=True)
    if not transcript.glyphs:
        return sheets, f"{missing}, in which OCR finds no text"
    added = sheets_of(transcript, number)
    return (sheets + [beyond(each, sheets[0]) for each in added] if sheets else added), None
