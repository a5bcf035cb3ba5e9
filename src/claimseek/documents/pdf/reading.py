"""Reading a PDF."""

import threading

import pypdfium2

from claimseek.documents.parts import Document, Text
from claimseek.documents.pdf.unpacking import refuse_excess
from claimseek.documents.wrapping import unwrapped
from claimseek.errors import ClaimseekError

_PDFIUM = threading.Lock()


def read_pdf(data: bytes, *, ocr: bool = False) -> Document:
    """The texts and tables of all pages, in reading order."""
    refuse_excess(data)
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
            pages = [page.get_textpage().get_text_range().replace("\r", "") for page in pdf]
    except pypdfium2.PdfiumError as error:
        raise ClaimseekError(f"the PDF cannot be read ({error})") from error
    parts = [
        Text("paragraph", line, page=number)
        for number, page in enumerate(pages, 1)
        for line in unwrapped(page).split("\n")
        if line.strip()
    ]
    if not parts:
        raise ClaimseekError("the PDF has no text layer, and may be a scan")
    return Document(parts)
