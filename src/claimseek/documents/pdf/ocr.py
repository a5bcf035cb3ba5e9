"""Reading pictures of text with Tesseract."""

import math
from typing import Any

from pypdfium2 import PdfPage

from claimseek.documents.pdf.shapes import Box, Sheet
from claimseek.errors import ClaimseekError, MissingExtraError, needing_extra

_DOTS_AN_INCH, _POINTS_AN_INCH = 300, 72
_LONGEST_SIDE_DOTS = 5000
_MOST_SECONDS = 300


def photograph(page: PdfPage) -> tuple[Any, int]:
    """The page as an image, and its dots an inch."""
    longest_side = max(page.get_size()) / _POINTS_AN_INCH
    dpi = math.ceil(min(_DOTS_AN_INCH, _LONGEST_SIDE_DOTS / longest_side))
    bitmap = page.render(scale=dpi / _POINTS_AN_INCH, grayscale=True)
    image = bitmap.to_pil().copy()
    bitmap.close()
    return image, dpi


def recognised(image: Any, dpi: int) -> bytes:
    """A PDF that has the image's words where they stand."""
    with needing_extra("ocr"):
        import pytesseract

    options = f"--psm 1 --dpi {dpi} -c textonly_pdf=1"
    try:
        return bytes(pytesseract.image_to_pdf_or_hocr(image, config=options, timeout=_MOST_SECONDS))
    except pytesseract.TesseractNotFoundError:
        raise MissingExtraError(
            "this needs the program tesseract: run `apt install tesseract-ocr` or "
            "`brew install tesseract`"
        ) from None
    except RuntimeError as error:
        raise ClaimseekError(f"tesseract failed ({error})") from error


def beyond(transcript: Sheet, own: Sheet) -> Sheet:
    """Less what the page's `own` sheet has as text, which is exact."""
    across, down = transcript.box.left - own.box.left, transcript.box.top - own.box.top
    known = [
        Box(each.left + across, each.top + down, each.right + across, each.bottom + down)
        for each in own.phrases
    ]
    phrases = [each for each in transcript.phrases if not any(box.holds(each) for box in known)]
    return transcript._replace(phrases=phrases)
