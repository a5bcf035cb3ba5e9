"""The text of a PDF."""

from io import BytesIO

import regex
from pypdf import PdfReader

from claimseek.documents.content import Content
from claimseek.errors import ClaimseekError

_FULL_LINE_SHARE = 0.7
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
    text = _LONE_SURROGATE.sub("\ufffd", "".join(map(_unwrapped, pages))).strip()
    return Content(text, str(title) if title else None)


def _unwrapped(page: str) -> str:
    """A line that nears the margin runs on. A short one ends a paragraph or is a heading."""
    lines = [line.strip() for line in page.splitlines()]
    full = _FULL_LINE_SHARE * max(map(len, lines), default=0)
    return "".join(line + (" " if len(line) > full else "\n") for line in lines)
