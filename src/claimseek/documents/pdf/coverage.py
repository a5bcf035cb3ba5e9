"""Whether a page's text layer has what the page shows."""

from claimseek.documents.pdf.shapes import Box
from claimseek.documents.pdf.sheets import Ink
from claimseek.documents.pdf.symbols import UNKNOWN

_LARGE_PICTURE_SHARE = 0.1
_LITTLE_TEXT_SHARE = 0.2
_LETTERS_AS_OUTLINES = 30
_MOST_UNKNOWN_SHARE = 0.3


def missing_text(ink: Ink) -> str | None:
    """What the page is, if only OCR can read it or much of it."""
    text = sum(float(((each.right - each.left) * each.size).sum()) for each in ink.glyphs.values())
    count = sum(len(each.code) for each in ink.glyphs.values())
    pictures = sum(Box(*picture).area for picture in ink.drawing.pictures)
    if not count:
        is_drawn = pictures > 0 or len(ink.drawing.slants) >= _LETTERS_AS_OUTLINES
        return "is a picture" if is_drawn else None
    if has_unknown_letters(ink):
        return "has a font without readable letters"
    is_large = pictures > _LARGE_PICTURE_SHARE * Box(*ink.bounds).area
    is_transcribed = 2 * sum(each.inked.sum() for each in ink.glyphs.values()) < count
    if is_large and text < _LITTLE_TEXT_SHARE * pictures and not is_transcribed:
        return "is mostly a picture"
    return None


def has_unknown_letters(ink: Ink) -> bool:
    """Whether the file does not say what many of the page's glyphs mean."""
    codes = [each.code for each in ink.glyphs.values()]
    unknown = sum(((c == ord(UNKNOWN)) | ((c >= 0xE000) & (c < 0xF900))).sum() for c in codes)
    return bool(unknown > _MOST_UNKNOWN_SHARE * sum(map(len, codes)))
