"""The text of a PDF."""

from io import BytesIO
from itertools import accumulate

import regex
from pypdf import PdfReader

from claimseek.documents.content import Content
from claimseek.documents.wrapping import unwrapped
from claimseek.errors import ClaimseekError

_MAX_CONTENT_MEGABYTES = 200
_LONE_SURROGATE = regex.compile(r"[\ud800-\udfff]")


def read_pdf(data: bytes) -> Content:
    """All pages' text, with the lines of each paragraph joined."""
    try:
        reader = PdfReader(BytesIO(data))
        _refuse_excess(reader)
        pages = [page.extract_text() for page in reader.pages]
        title = reader.metadata.title if reader.metadata else None
    except ClaimseekError:
        raise
    except Exception as error:  # Damaged files make pypdf raise errors of any type.
        raise ClaimseekError(f"the PDF cannot be read ({error})") from error
    if not any(page.strip() for page in pages):
        raise ClaimseekError("the PDF has no text layer, and may be a scan")
    text = _LONE_SURROGATE.sub("\ufffd", "\n".join(map(unwrapped, pages))).strip()
    return Content(text, str(title) if title else None)


def _refuse_excess(reader: PdfReader) -> None:
    """A small file can unpack to drawing commands that would take hours to follow."""
    contents = (page.get_contents() for page in reader.pages)
    sizes = accumulate(len(each.get_data()) for each in contents if each is not None)
    if any(size > _MAX_CONTENT_MEGABYTES * 1_000_000 for size in sizes):
        raise ClaimseekError(f"larger than {_MAX_CONTENT_MEGABYTES} MB when unpacked")
