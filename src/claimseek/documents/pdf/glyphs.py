"""The visible characters of a page, with their places and styles, as arrays."""

import ctypes
import math
import re
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray
from pypdfium2 import PdfPage, PdfTextPage

from claimseek.documents.pdf import calls
from claimseek.documents.pdf.drawing import Drawing, Rectangle, shows_on_white
from claimseek.documents.pdf.shapes import Floats, Mask, turned
from claimseek.documents.pdf.symbols import decoded, with_ligatures

_SPACES = [0x09, 0x20, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]
_LINE_ENDS = [0x0A, 0x0D]
_LINE_END_HYPHENS = [0x02, 0xFFFE]  # What pdfium puts for one.
_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|(?:cm|sf|ec)(?:ss)?bx|cmb\d", re.IGNORECASE)
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
_DEGREES_APART = 15
_STRIDE = 6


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
        codes = _codes(text)
        is_space = np.isin(codes, _SPACES)
        indices = np.flatnonzero(~is_space & ~np.isin(codes, _LINE_ENDS))
        if not len(indices):
            return {}
        objects, boxes = _objects(text, indices), _boxes(text, indices)
        is_first = np.diff(objects, prepend=-1) != 0
        styles = list(_styles(text, indices[is_first].tolist(), objects[is_first].tolist()))
        owners = np.cumsum(is_first) - 1
        x, y, degrees, size, bold, inked, font = np.array([s[:-1] for s in styles])[owners].T
        codes = _with_hyphens(text, codes[indices], indices)
        lift = _lift(text, indices, codes, y, np.where(degrees == 0, size, np.inf))
        squeezed = np.append(is_space, False)[indices + 1] & (inked == 0)
        boxes[squeezed] = _with_spaces(text, boxes[squeezed], indices[squeezed])
    codes = decoded(codes, lambda index: styles[owners[index]].font_name)
    widths = (boxes[:, 2] - boxes[:, 0]) / np.maximum(size, 1e-3)
    codes = with_ligatures(codes, widths, font * inked * (degrees == 0))
    spaced = np.diff(np.cumsum(is_space)[indices], prepend=0) > 0
    is_vertical = _stand_in_columns(codes, boxes, size) & (degrees == 0)
    degrees = np.where(is_vertical, 270, degrees)
    # Text without ink counts on a tint or a picture, which may be the scan that it transcribes.
    is_visible = inked > 0
    is_grounded = _lie_on(boxes[~is_visible], drawing.tints + drawing.pictures)
    is_visible = is_visible | np.isin(owners, owners[~is_visible][is_grounded])
    is_visible &= _lie_on(boxes, [page.get_bbox()]) & (size > 0)
    directions = {}
    for angle in np.unique(degrees[is_visible]).tolist():
        left, top, right, bottom = turned(boxes, angle).T
        baseline = x * math.sin(math.radians(angle)) - y * math.cos(math.radians(angle)) - lift
        # Bitmap fonts have sizes in units of their own.
        ems = np.where(bottom - top > 4 * size, bottom - top, size) * np.where(lift, 0.6, 1)
        glyphs = Glyphs(codes, left, right, baseline, ems, bold > 0, spaced, inked > 0)
        directions[int(angle)] = glyphs.at(is_visible & (degrees == angle))
    return directions


def _codes(text: PdfTextPage) -> NDArray[np.uint32]:
    count = text.count_chars()
    at_once = text.get_text_range(errors="surrogatepass").encode("utf-16-le", "surrogatepass")
    if len(at_once) != 2 * count:  # That call leaves out control codes.
        return np.fromiter(map(calls.code, _handle(text), range(count)), np.uint32, count)
    return np.frombuffer(at_once, "<u2").astype(np.uint32)


def _boxes(text: PdfTextPage, indices: NDArray[np.intp]) -> Floats:
    boxes = np.zeros((len(indices), 4), np.float32)
    places = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, 4 * boxes.itemsize)
    deque(map(calls.loose_box, _handle(text), indices.tolist(), places), maxlen=0)
    return np.nan_to_num(boxes[:, [0, 3, 2, 1]]).astype(np.float64)


def _objects(text: PdfTextPage, indices: NDArray[np.intp]) -> NDArray[np.intp]:
    """The address of each one's text object. Between two that share theirs, all do."""
    ends = [*indices[::_STRIDE].tolist(), int(indices[-1])]
    sampled = np.array(list(map(calls.text_object, _handle(text), ends)))
    objects = np.repeat(sampled[:-1], _STRIDE)[: len(indices)]
    changing = np.repeat(np.diff(sampled) != 0, _STRIDE)[: len(indices)]
    objects[changing] = list(map(calls.text_object, _handle(text), indices[changing].tolist()))
    return objects


def _handle(text: PdfTextPage) -> Iterator[int]:
    return repeat(ctypes.addressof(text.raw.contents))


def _with_spaces(text: PdfTextPage, boxes: Floats, indices: NDArray[np.intp]) -> Floats:
    """Tesseract squeezes a word and the space after it into the word's place."""
    spaces = _boxes(text, indices + 1)
    grown = np.hstack([np.minimum(boxes, spaces)[:, :2], np.maximum(boxes, spaces)[:, 2:]])
    is_typed = (spaces[:, 2:] > spaces[:, :2]).all(axis=1, keepdims=True)
    return np.where(is_typed, grown, boxes)


def _styles(text: PdfTextPage, indices: list[int], objects: list[int]) -> Iterator[_Style]:
    matrix, fonts = (ctypes.c_float * 6)(), cache(_font)
    for handle, index, thing in zip(_handle(text), indices, objects, strict=False):
        calls.matrix(handle, index, ctypes.addressof(matrix))
        a, b, c, d, x, y = matrix
        size, mode = calls.font_size(handle, index), calls.render_mode(thing)
        degrees = math.degrees(math.atan2(b * size, a * size))
        degrees = round(degrees / _DEGREES_APART) * _DEGREES_APART % 360
        height = abs((a * d - b * c) * size) / (math.hypot(a, b) or 1)
        is_stroked, is_drawn = mode in _STROKED, mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        inked = is_stroked or (is_drawn and shows_on_white(thing))
        name, bold = fonts(font := calls.font(thing))
        yield _Style(x, y, degrees, height, bold or is_stroked, inked, font, name)


def _font(address: int) -> tuple[str, bool]:
    """Its name, and whether it is bold."""
    font, buffer = ctypes.cast(address, pdfium.FPDF_FONT), ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    return name, bool(_BOLD.search(name))


def _with_hyphens(
    text: PdfTextPage, codes: NDArray[np.uint32], indices: NDArray[np.intp]
) -> NDArray[np.uint32]:
    for at in np.flatnonzero(np.isin(codes, _LINE_END_HYPHENS)):
        index = int(indices[at])
        is_hyphen = pdfium.FPDFText_IsHyphen(text, index)
        codes[at] = ord("-") if is_hyphen else pdfium.FPDFText_GetUnicode(text, index)
    return codes


def _lift(
    text: PdfTextPage, indices: NDArray[np.intp], codes: NDArray[np.uint32], y: Floats, size: Floats
) -> Floats:
    """How high each digit floats that is raised by its shape, as in a font's superior figures."""
    digits = np.flatnonzero((codes >= ord("0")) & (codes <= ord("9")))
    bottoms = np.zeros(len(codes) + 1)
    places, unused = (
        (bottoms.ctypes.data + bottoms.itemsize * digits).tolist(),
        repeat(bottoms[-1:].ctypes.data),
    )
    every = _handle(text), indices[digits].tolist()
    deque(map(calls.tight_box, *every, unused, unused, places, unused), maxlen=0)
    lift = np.zeros(len(codes))
    lift[digits] = bottoms[digits] - y[digits]
    return np.where((lift > 0.25 * size) & (lift < 0.6 * size), lift, 0)


def _stand_in_columns(codes: NDArray[np.uint32], boxes: Floats, size: Floats) -> Mask:
    """Which glyphs belong to vertical Chinese or Japanese writing."""
    step = np.diff(boxes[:, 1::2].mean(axis=1)) / np.maximum(size[1:], 1e-3)
    # The box of a comma is narrower in some fonts, so one edge in line is enough.
    is_in_line = abs(np.diff(boxes[:, ::2], axis=0)).min(axis=1) < 0.4 * size[1:]
    is_below = is_in_line & (step < -0.4) & (step > -1.4)
    is_unspaced = (codes[1:] >= 0x3000) & (codes[1:] < 0xA000)
    if 2 * (is_below & is_unspaced).sum() <= is_unspaced.sum():
        return np.zeros(len(codes), np.bool_)
    is_vertical: Mask = np.append(is_below, False) | np.append(False, is_below)
    return is_vertical


def _lie_on(boxes: Floats, areas: list[Rectangle]) -> Mask:
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
    lie_on = np.zeros(len(boxes), np.bool_)
    for x0, y0, x1, y1 in areas if len(boxes) else ():
        lie_on |= (x >= x0) & (y >= y0) & (x <= x1) & (y <= y1)
    return lie_on
