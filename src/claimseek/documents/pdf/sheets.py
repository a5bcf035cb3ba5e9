"""From a page of pdfium's to sheets of phrases and rules."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pypdfium2 import PdfPage

from claimseek.documents.pdf.annotations import Annotations, read_annotations
from claimseek.documents.pdf.bidi import in_reading_order, mirrored_if_leftward
from claimseek.documents.pdf.drawing import Drawing, Rectangle, read_drawing, rules_of
from claimseek.documents.pdf.forms import drawn_checkboxes, filled_in
from claimseek.documents.pdf.glyphs import Glyphs, read_glyphs
from claimseek.documents.pdf.phrases import phrases_of
from claimseek.documents.pdf.runs import runs_of, struck_out
from claimseek.documents.pdf.shapes import Box, Floats, Phrase, Rules, Sheet, turned


class Ink(NamedTuple):
    """All that is on a page, with no ties to pdfium."""

    bounds: Rectangle
    glyphs: dict[int, Glyphs]
    drawing: Drawing
    annotations: Annotations


def read_ink(page: PdfPage, *, is_transcript: bool = False) -> Ink:
    """What a page shows. A transcript is the undrawn text of a scan, without the scan."""
    drawing = Drawing(tints=[page.get_bbox()]) if is_transcript else read_drawing(page)
    return Ink(page.get_bbox(), read_glyphs(page, drawing), drawing, read_annotations(page))


def sheets_of(ink: Ink, page: int) -> list[Sheet]:
    """A sheet for each direction of text. The fullest comes first, and has the form's values."""
    main, *others = sorted(ink.glyphs, key=lambda angle: -len(ink.glyphs[angle].code)) or [0]
    bare = ink._replace(annotations=ink.annotations._replace(entries=[]))
    return [_sheet(ink, page, main), *(_sheet(bare, page, angle) for angle in others)]


def _sheet(ink: Ink, page: int, angle: int) -> Sheet:
    def upright(rectangles: Sequence[Rectangle]) -> Floats:
        return turned(np.array(rectangles, np.float64), angle)

    def boxes(rectangles: Sequence[Rectangle]) -> list[Box]:
        return [Box(*each) for each in upright(rectangles).tolist()]

    drawing = Drawing() if angle % 90 else ink.drawing
    phrases: Sequence[Phrase] = []
    rules = Rules()
    if angle in ink.glyphs:
        marked = upright(ink.annotations.struck)
        glyphs, strokes = struck_out(ink.glyphs[angle], upright(drawing.strokes), marked)
        rules = rules_of(strokes)
        phrases = in_reading_order(phrases_of(runs_of(glyphs, rules)))
    squares = map(upright, (drawing.frames, drawing.tints, drawing.slants))
    fields = [(boxes([bounds])[0], text) for bounds, text in ink.annotations.entries]
    phrases = filled_in(phrases, [*drawn_checkboxes(phrases, *squares), *fields])
    sheet = Sheet(page, boxes([ink.bounds])[0], phrases, rules, boxes(drawing.pictures))
    return mirrored_if_leftward(sheet)
