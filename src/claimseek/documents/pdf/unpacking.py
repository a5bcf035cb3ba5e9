"""The limit on what a PDF may unpack to."""

from io import BytesIO
from itertools import accumulate

from pypdf import PdfReader

from claimseek.errors import ClaimseekError

_MAX_CONTENT_MEGABYTES = 200


def refuse_excess(data: bytes) -> None:
    """A small file can unpack to drawing commands that would take hours to follow."""
    try:
        contents = (page.get_contents() for page in PdfReader(BytesIO(data)).pages)
        sizes = accumulate(len(each.get_data()) for each in contents if each is not None)
        is_excessive = any(size > _MAX_CONTENT_MEGABYTES * 1_000_000 for size in sizes)
    except Exception as error:  # Damaged files make pypdf raise errors of any type.
        raise ClaimseekError(f"the PDF cannot be read ({error})") from error
    if is_excessive:
        raise ClaimseekError(f"larger than {_MAX_CONTENT_MEGABYTES} MB when unpacked")
