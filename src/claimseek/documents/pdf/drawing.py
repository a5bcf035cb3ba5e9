"""What a page draws besides text: lines, pictures and tinted areas, in the page's coordinates."""

from collections.abc import Iterator
from ctypes import addressof, c_float, c_int, c_uint
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from claimseek.documents.pdf import calls
from claimseek.documents.pdf.shapes import Box, Floats, Rules

Rectangle = tuple[float, float, float, float]

_THICKEST_RULE = 3.0
_MOST_SEGMENTS = 2000
_SIDES = 4
_PALEST_INK = 250
_SAME_RULE = 1.2


@dataclass
class Drawing:
    """Rectangles as (x0, y0, x1, y1)."""

    strokes: list[Rectangle] = field(default_factory=list)
    """Thin, straight and upright."""
    frames: list[Rectangle] = field(default_factory=list)
    """The bounds of outlines with nothing but paper inside, square or round."""
    slants: list[Rectangle] = field(default_factory=list)
    """The bounds of outlines that have a slanted side, as a tick or a cross has."""
    tints: list[Rectangle] = field(default_factory=list)
    """Areas on which white text shows."""
    pictures: list[Rectangle] = field(default_factory=list)


def read_drawing(page: PdfPage) -> Drawing:
    """Everything but the text of a page."""
    drawing = Drawing()
    count = pdfium.FPDFPage_CountObjects(page)
    objects = (pdfium.FPDFPage_GetObject(page.raw, index) for index in range(count))
    _add_objects(drawing, objects, PdfMatrix())
    return drawing


def shows_on_white(thing: Any) -> bool:
    """Whether the fill of a page's object can be seen on the paper."""
    colour = (c_uint * 4)(0, 0, 0, 255)
    start = addressof(colour)
    calls.fill_colour(thing, start, start + 4, start + 8, start + 12)
    red, green, blue, alpha = colour
    return bool(alpha > 0 and min(red, green, blue) < _PALEST_INK)


def rules_of(strokes: Floats) -> Rules:
    """Upright strokes as rules, with those that continue each other joined."""
    is_across = strokes[:, 2] - strokes[:, 0] > strokes[:, 3] - strokes[:, 1]
    across = _joined(strokes[is_across])
    down = _joined(strokes[~is_across][:, [1, 0, 3, 2]])
    return Rules(
        [Box(start, y, end, y) for y, start, end in across],
        [Box(x, start, x, end) for x, start, end in down],
    )


def _joined(strokes: Floats) -> list[list[float]]:
    """The level, start and end of each rule that strokes across make."""
    strokes = strokes[np.argsort(strokes[:, 1] + strokes[:, 3])]
    levels = (strokes[:, 1] + strokes[:, 3]) / 2
    is_new = np.diff(levels, prepend=-np.inf) > _SAME_RULE
    levels = levels[is_new][np.cumsum(is_new) - 1]
    rules: list[list[float]] = []
    for level, start, end in sorted(np.column_stack([levels, strokes[:, [0, 2]]]).tolist()):
        if rules and rules[-1][0] == level and start - rules[-1][2] < 2 * _SAME_RULE:
            rules[-1][2] = max(rules[-1][2], end)
        else:
            rules.append([level, start, end])
    return [rule for rule in rules if rule[2] - rule[1] > _THICKEST_RULE]


def _add_objects(drawing: Drawing, objects: Iterator[Any], to_page: PdfMatrix) -> None:
    for thing in objects:
        match pdfium.FPDFPageObj_GetType(thing):
            case pdfium.FPDF_PAGEOBJ_PATH:
                _add_path(drawing, thing, to_page)
            case pdfium.FPDF_PAGEOBJ_IMAGE:
                bounds = _bounds(thing, to_page)
                (drawing.strokes if _is_thin(bounds) else drawing.pictures).append(bounds)
            case pdfium.FPDF_PAGEOBJ_SHADING:
                drawing.tints.append(_bounds(thing, to_page))
            case pdfium.FPDF_PAGEOBJ_FORM:
                count = pdfium.FPDFFormObj_CountObjects(thing)
                inner = (pdfium.FPDFFormObj_GetObject(thing, index) for index in range(count))
                _add_objects(drawing, inner, _matrix(thing).multiply(to_page))


def _add_path(drawing: Drawing, path: Any, to_page: PdfMatrix) -> None:
    fill, stroke = c_int(), c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    bounds = _bounds(path, to_page)
    is_filled = fill.value and shows_on_white(path)
    if _is_thin(bounds):
        if is_filled or stroke.value:
            drawing.strokes.append(bounds)
        return
    if is_filled:
        drawing.tints.append(bounds)
    count = pdfium.FPDFPath_CountSegments(path)
    if stroke.value and count <= _MOST_SEGMENTS:
        outlines = _outlines(path, count, to_page)
        sides = [_around(side) for outline in outlines for side in pairwise(outline)]
        upright = [side for side in sides if _is_thin(side, 0.5)]
        drawing.strokes += upright
        if len(upright) < len(sides):
            drawing.slants.append(bounds)
        elif count > _SIDES and not is_filled:
            drawing.frames.append(bounds)
    elif is_filled and _SIDES + 1 < count <= _MOST_SEGMENTS:  # Several bars, or a tick.
        outlines = _outlines(path, count, to_page)
        drawing.strokes += filter(_is_thin, map(_around, outlines))
        if any(not _is_thin(_around(side), 0.5) for each in outlines for side in pairwise(each)):
            drawing.slants.append(bounds)


def _outlines(path: Any, count: int, to_page: PdfMatrix) -> list[list[tuple[float, float]]]:
    """The corners of each stretch of straight segments."""
    matrix, x, y = _matrix(path).multiply(to_page), c_float(), c_float()
    outlines: list[list[tuple[float, float]]] = []
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return [outline for outline in outlines if len(outline) > 1]


def _around(points: Any) -> Rectangle:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _is_thin(bounds: Rectangle, limit: float = _THICKEST_RULE) -> bool:
    return min(bounds[2] - bounds[0], bounds[3] - bounds[1]) <= limit


def _bounds(thing: Any, to_page: PdfMatrix) -> Rectangle:
    x0, y0, x1, y1 = c_float(), c_float(), c_float(), c_float()
    pdfium.FPDFPageObj_GetBounds(thing, x0, y0, x1, y1)
    return _around([to_page.on_point(x0.value, y0.value), to_page.on_point(x1.value, y1.value)])


def _matrix(thing: Any) -> PdfMatrix:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(thing, matrix)
    return PdfMatrix.from_raw(matrix)
