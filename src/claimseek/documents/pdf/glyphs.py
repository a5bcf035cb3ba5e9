"""The visible characters of a page, with their places and styles, as arrays."""

import ctypes
import math
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray
from pypdfium2 import PdfPage, PdfTextPage

from claimseek.documents.pdf.drawing import Drawing, Rectangle, shows_on_white
from claimseek.documents.pdf.shapes import Floats, Mask, turned
from claimseek.documents.pdf.symbols import decoded

_SPACES = [0x09, 0x20, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]
_LINE_ENDS = [0x0A, 0x0D]
_LINE_END_HYPHEN = 0x02  # What pdfium puts for one.
_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|(?:cm|sf|ec)(?:ss)?bx|cmb\d", re.IGNORECASE)
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
_DEGREES_APART = 15


class Glyphs(NamedTuple):
    """Characters but for spaces, in drawing order, turned upright."""

    code: NDArray[np.uint32]
    left: Floats
    right: Floats
    baseline: Floats
    size: Floats
    bold: Mask
    spaced: Mask
    """Whether a space comes before it."""
    inked: Mask
    """False for white text, and for the undrawn text that OCR lays over a scan."""

    def at(self, chosen: Mask | NDArray[np.intp]) -> "Glyphs":
        """Only the chosen ones."""
        return Glyphs._make(values[chosen] for values in self)


class _Style(NamedTuple):
    """What the characters of one text object share."""

    x: float
    y: float
    degrees: float
    size: float
    bold: bool
    inked: bool
    """False for white and for undrawn text."""
    font: int
    font_name: str


def read_glyphs(page: PdfPage, drawing: Drawing) -> dict[int, Glyphs]:
    """The glyphs that run in each direction, by its angle in degrees."""
    with closing(page.get_textpage()) as text:
        codes, boxes, objects = _characters(text)
        is_space = np.isin(codes, _SPACES)
        indices = np.flatnonzero(~is_space & ~np.isin(codes, _LINE_ENDS) & (objects != 0))
        if not len(indices):
            return {}
        spaced = np.diff(np.cumsum(is_space)[indices], prepend=0) > 0
        with_space = _with_spaces(boxes, is_space & (objects == np.roll(objects, 1)))[indices]
        codes, boxes, objects = codes[indices], boxes[indices], objects[indices]
        is_first = np.diff(objects, prepend=0) != 0
        styles = list(_styles(text, indices[is_first].tolist(), objects[is_first].tolist()))
        owners = np.cumsum(is_first) - 1
        x, y, degrees, size, bold, inked, font = np.array([s[:-1] for s in styles])[owners].T
        for at in np.flatnonzero(codes == _LINE_END_HYPHEN):
            codes[at] = ord("-") if pdfium.FPDFText_IsHyphen(text, int(indices[at])) else codes[at]
        codes = decoded(codes, lambda index: styles[owners[index]].font_name)
        widths = (boxes[:, 2] - boxes[:, 0]) / np.maximum(size, 1e-3)
        codes = _with_ligatures(codes, widths, font * inked * (degrees == 0))
        lift = _lift(text, indices, codes, y, np.where(degrees == 0, size, np.inf))
    # Tesseract squeezes a word and the space after it into the word's place.
    boxes = np.where(inked[:, None] > 0, boxes, with_space)
    is_vertical = _stand_in_columns(codes, boxes, size) & (degrees == 0)
    x = np.where(is_vertical, (boxes[:, 0] + boxes[:, 2]) / 2, x)
    degrees = np.where(is_vertical, 270, degrees)
    # Text without ink counts on a tint or a picture, which may be the scan that it transcribes.
    grounds = [] if inked.all() else drawing.tints + drawing.pictures
    is_grounded = np.isin(owners, owners[_lie_on(boxes, grounds)])
    is_visible = ((inked > 0) | is_grounded) & _lie_on(boxes, [page.get_bbox()]) & (size > 0)
    directions = {}
    for angle in set(degrees[is_visible].tolist()):
        left, top, right, bottom = turned(boxes, angle).T
        baseline = x * math.sin(math.radians(angle)) - y * math.cos(math.radians(angle))
        # Bitmap fonts have sizes in units of their own.
        ems = np.where(bottom - top > 4 * size, bottom - top, size) * np.where(lift, 0.6, 1)
        glyphs = Glyphs(codes, left, right, baseline - lift, ems, bold > 0, spaced, inked > 0)
        directions[int(angle)] = glyphs.at(is_visible & (degrees == angle))
    return directions


def _direct(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """A function of pdfium that takes plain addresses, which halves the cost of a call."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))  # type: ignore[type-var]


_ADDRESS = ctypes.c_void_p
_get_code = _direct(pdfium.FPDFText_GetUnicode, ctypes.c_uint, _ADDRESS, ctypes.c_int)
_get_object = _direct(pdfium.FPDFText_GetTextObject, ctypes.c_ssize_t, _ADDRESS, ctypes.c_int)
_get_box = _direct(pdfium.FPDFText_GetLooseCharBox, ctypes.c_int, _ADDRESS, ctypes.c_int, _ADDRESS)
_get_font = _direct(pdfium.FPDFTextObj_GetFont, _ADDRESS, _ADDRESS)


def _characters(text: PdfTextPage) -> tuple[NDArray[np.uint32], Floats, NDArray[np.intp]]:
    """Each character's code, box and text object."""
    count = text.count_chars()
    every = repeat(ctypes.addressof(text.raw.contents)), range(count)
    boxes = np.zeros((count, 4), np.float32)
    places = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, 4 * boxes.itemsize)
    sum(map(_get_box, *every, places))
    codes = np.fromiter(map(_get_code, *every), np.uint32, count)
    objects = np.fromiter(map(_get_object, *every), np.intp, count)
    return codes, np.nan_to_num(boxes[:, [0, 3, 2, 1]]).astype(np.float64), objects


def _with_spaces(boxes: Floats, is_space: Mask) -> Floats:
    """Each box, grown to hold a space that follows."""
    following = np.roll(np.where(is_space[:, None], boxes, np.roll(boxes, 1, axis=0)), -1, axis=0)
    return np.hstack([np.minimum(boxes, following)[:, :2], np.maximum(boxes, following)[:, 2:]])


def _styles(text: PdfTextPage, indices: list[int], objects: list[int]) -> Iterator[_Style]:
    handle, matrix, fonts = text.raw, pdfium.FS_MATRIX(), cache(_font_name)
    for index, address in zip(indices, objects, strict=True):
        thing = ctypes.cast(address, pdfium.FPDF_PAGEOBJECT)
        pdfium.FPDFText_GetMatrix(handle, index, matrix)
        size = pdfium.FPDFText_GetFontSize(handle, index)
        a, b = matrix.a * size, matrix.b * size
        degrees = round(math.degrees(math.atan2(b, a)) / _DEGREES_APART) * _DEGREES_APART % 360
        height = abs(a * matrix.d - b * matrix.c) * abs(size) / (math.hypot(a, b) or 1)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(thing)
        inked = mode in _STROKED or (
            mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
            and shows_on_white(pdfium.FPDFPageObj_GetFillColor, thing)
        )
        name = fonts(font := _get_font(address))
        bold = mode in _STROKED or bool(_BOLD.search(name))
        yield _Style(matrix.e, matrix.f, degrees, height, bold, inked, font, name)


def _font_name(address: int) -> str:
    font, buffer = ctypes.cast(address, pdfium.FPDF_FONT), ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    return buffer.value.decode("latin-1").rpartition("+")[2]


def _with_ligatures(codes: NDArray[np.uint32], widths: Floats, fonts: Floats) -> NDArray[np.uint32]:
    """Ghostscript labels "fi" and "fl" with their last letter. They are twice as wide as it is."""
    is_even = abs(widths - np.roll(widths, -1)) < 1e-3
    # Letters that pdfium has made of one glyph share its width.
    is_shared_out = (is_even & np.roll(is_even, -1)) | (np.roll(is_even, 1) & np.roll(is_even, 2))
    is_shared_out |= np.roll(is_even & (codes == ord("f")), 1)
    for letter, ligature in ("iﬁ", "lﬂ"):
        is_letter = (codes == ord(letter)) & (fonts != 0) & ~is_shared_out
        for font in set(fonts[is_letter & (widths > 0.45)].tolist()):
            own = is_letter & (fonts == font)
            codes[own & (widths > 1.8 * np.median(widths[own]))] = ord(ligature)
    return codes


def _lift(
    text: PdfTextPage, indices: NDArray[np.intp], codes: NDArray[np.uint32], y: Floats, size: Floats
) -> Floats:
    """How high each digit floats that is raised by its shape, as in a font's superior figures."""
    digits = np.flatnonzero((codes >= ord("0")) & (codes <= ord("9")))
    unused, bottom = ctypes.byref(ctypes.c_double()), ctypes.c_double()
    measure = partial(pdfium.FPDFText_GetCharBox, text.raw)
    bottoms = [
        measure(index, unused, unused, bottom, unused) and bottom.value
        for index in indices[digits].tolist()
    ]
    lift = np.zeros(len(codes))
    lift[digits] = bottoms - y[digits]
    return np.where((lift > 0.25 * size) & (lift < 0.6 * size), lift, 0)


def _stand_in_columns(codes: NDArray[np.uint32], boxes: Floats, size: Floats) -> Mask:
    """Which glyphs belong to vertical Chinese or Japanese writing."""
    step = np.diff((boxes[:, :2] + boxes[:, 2:]) / 2, axis=0) / np.maximum(size[1:, None], 1e-3)
    is_below = (abs(step[:, 0]) < 0.4) & (step[:, 1] < -0.4) & (step[:, 1] > -1.4)
    is_unspaced = (codes[1:] >= 0x3000) & (codes[1:] < 0xA000)
    if 2 * (is_below & is_unspaced).sum() <= is_unspaced.sum():
        return np.zeros(len(codes), np.bool_)
    is_vertical: Mask = np.append(is_below, False) | np.append(False, is_below)
    return is_vertical


def _lie_on(boxes: Floats, areas: list[Rectangle]) -> Mask:
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
    lie_on = np.zeros(len(boxes), np.bool_)
    for x0, y0, x1, y1 in areas:
        lie_on |= (x >= x0) & (y >= y0) & (x <= x1) & (y <= y1)
    return lie_on
