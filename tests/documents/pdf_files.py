"""PDFs for tests: drawn line by line, or typeset by reportlab."""

from io import BytesIO
from pathlib import Path

import matplotlib
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from claimseek.documents.parts import Table, Text
from claimseek.documents.pdf.reading import read_pdf

DEJAVU = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
registerFont(TTFont("DejaVu", DEJAVU))
BOLD = "Helvetica-Bold"


class Pages(Canvas):
    """A4 pages, on which heights count from the top."""

    def __init__(self, **options):
        super().__init__(BytesIO(), **options)

    def write(self, *lines, x=60, y=200, size=10, font="Helvetica", step=None):
        self.setFont(font, size)
        for number, line in enumerate(lines):
            self.drawString(x, 842 - y - number * (step or 1.3 * size), line)
        return self

    def rows(self, *rows, xs=(60, 220, 300, 380, 460), y=200, step=14, **style):
        for number, row in enumerate(rows):
            for x, cell in zip(xs, row.split("|"), strict=False):
                self.write(cell, x=x, y=y + number * step, **style)
        return self

    def rule(self, left, right, y):
        self.line(left, 842 - y, right, 842 - y)
        return self

    def turn(self):
        self.showPage()
        return self

    @property
    def data(self):
        return self.getpdfdata()


def prose(markup, **style):
    return Paragraph(markup, ParagraphStyle("", **{"spaceAfter": 8, **style}))


def typeset(*story, **options):
    file = BytesIO()
    SimpleDocTemplate(file).build(list(story), **options)
    return file.getvalue()


def parts(pdf):
    return read_pdf(getattr(pdf, "data", pdf)).parts


def texts(pdf):
    return [part.text for part in parts(pdf) if isinstance(part, Text)]


def tables(pdf):
    return [part for part in parts(pdf) if isinstance(part, Table)]
