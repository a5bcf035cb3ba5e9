"""The picture of a PDF's page, and where on it a quote stands."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import SequenceMatcher
from io import BytesIO
from operator import eq
from unicodedata import normalize

import regex
from pypdfium2 import PdfiumError, PdfPage, PdfPosConv
from pypdfium2.raw import FPDFText_GetUnicode

from claimseek.documents.pdf.reading import PDFIUM, opened
from claimseek.errors import ClaimseekError
from claimseek.records import Span
from claimseek.text.rows import is_row, parse_row

_LONGER_SIDE_DOTS = 1800
_SCALE = 10_000
_FEWEST_LETTERS = 12

Box = tuple[float, float, float, float]
"""Left, top, width and height, as shares of the picture."""


def picture(pdf: bytes, number: int) -> bytes:
    """A PNG."""
    with _page(pdf, number) as page:
        bitmap = page.render(scale=_LONGER_SIDE_DOTS / max(page.get_size()))
        image = bitmap.to_pil().copy()
        bitmap.close()
    image.save(file := BytesIO(), "png", compress_level=1)
    return file.getvalue()


def boxes(pdf: bytes, number: int, quote: str, before: str) -> list[Box]:
    """None on a scan. The text `before` it tells which of several like places is meant."""
    with _page(pdf, number) as page, closing(page.get_textpage()) as text:
        codes = (FPDFText_GetUnicode(text, at) for at in range(text.count_chars()))
        letters = [(each, at) for at, code in enumerate(codes) for each in _letters(chr(code))]
        whole = "".join(letter for letter, _ in letters)
        onto_picture = PdfPosConv(page, (0, 0, _SCALE, _SCALE, 0)).to_bitmap
        found = []
        for span in (s for part in _parts(quote) for s in _spans(part, whole, _letters(before))):
            first, last = letters[span.start][1], letters[span.end - 1][1]
            for at in range(text.count_rects(first, last - first + 1)):
                rectangle = text.get_rect(at)
                corners = onto_picture(*rectangle[:2]), onto_picture(*rectangle[2:])
                (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
                left, top, right, bottom = (each / _SCALE for each in (left, top, right, bottom))
                found.append((left, top, right - left, bottom - top))
        return found


@contextmanager
def _page(data: bytes, number: int) -> Iterator[PdfPage]:
    try:
        with opened(data) as pdf, PDFIUM, closing(pdf[number - 1]) as page:
            yield page
    except PdfiumError:
        raise ClaimseekError(f"page {number} of the PDF cannot be shown") from None


def _letters(text: str) -> str:
    """Spaces, hyphens and ligatures differ between the page and what was read from it."""
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))


def _parts(quote: str) -> Iterator[str]:
    """On the page, a row has its label and its values, without the caption and the headers."""
    for line in quote.splitlines():
        if is_row(line):
            subject, cells = parse_row(line)
            line = subject[-1] + "".join(cell.rpartition(": ")[2] for cell in cells)
        yield from filter(None, [_letters(line)])


def _spans(part: str, whole: str, before: str) -> list[Span]:
    """Or else its longer stretches, as where it runs on to the next page."""
    if starts := [each.start() for each in regex.finditer(regex.escape(part), whole)]:
        start = max(starts, key=lambda at: sum(map(eq, reversed(whole[:at]), reversed(before))))
        return [Span(start, start + len(part))]
    blocks = SequenceMatcher(None, whole, part, autojunk=False).get_matching_blocks()
    return [Span(each.a, each.a + each.size) for each in blocks if each.size >= _FEWEST_LETTERS]
