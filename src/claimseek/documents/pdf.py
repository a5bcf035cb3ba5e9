"""The text of a PDF."""

from io import BytesIO

import regex
from pypdf import PdfReader

from claimseek.documents.content import Content
from claimseek.documents.wrapping import unwrapped
from claimseek.errors import ClaimseekError

_LONE_SURROGATE = regex.compile(r"[\ud800-\udfff]")


def read_pdf(data: bytes) -> Content:
    """All pages' text, with the lines of each paragraph joined."""
    try:
        reader = PdfReader(BytesIO(data))
        pages = [page.extract_text() for page in reader.pages]
        title = reader.metadata.title if reader.metadata else None
    except Exception as error:  # Damaged files make pypdf raise errors of any type.
        raise ClaimseekError(f"the PDF cannot be read ({error})") from error
    if not any(page.strip() for page in pages):
        raise ClaimseekError("the PDF has no text layer, and may be a scan")
    text = _LONE_SURROGATE.sub("\ufffd", "\n".join(map(unwrapped, pages))).strip()
    return Content(text, str(title) if title else None)
