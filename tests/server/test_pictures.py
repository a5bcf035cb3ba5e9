from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter

from claimseek.errors import ClaimseekError
from claimseek.server.reviews.pictures import boxes, picture
from tests.documents.pdf_files import Pages

HEIGHT = 842


def lines_marked(pdf, quote, before="", page=1):
    """The baselines that the boxes end near, to ten points."""
    found = boxes(pdf.data, page, quote, before)
    return sorted({round((top + height) * HEIGHT, -1) for _, top, _, height in found})


def test_a_quote_is_found_across_a_hyphen_and_by_what_stands_before_it():
    pdf = Pages().turn().write("Marl lock. It was re-", "built in 1998.", y=100, step=20)
    pdf.write("Tarn weir. It was rebuilt in 1998.", y=300)
    assert lines_marked(pdf, "It was rebuilt in 1998.", "Marl lock.", page=2) == [100, 120]
    assert lines_marked(pdf, "It was rebuilt in 1998.", "Tarn weir.", page=2) == [300]
    assert lines_marked(pdf, "Nothing like it.", page=2) == []


def test_a_row_is_marked_without_its_headers():
    pdf = Pages().rows("Lock|Rise|Built", "Marl|4 m|1887", "Tarn|4 m|1901", step=20)
    assert lines_marked(pdf, "| Locks › Tarn | Rise: 4 m | Built: 1901 |") == [240]


def test_of_a_quote_that_runs_on_to_the_next_page_the_start_is_marked():
    pdf = Pages().write("The bridge over the Varno was", y=800).turn().write("opened in 1998.")
    assert lines_marked(pdf, "The bridge over the Varno was opened in 1998.") == [800]


def test_on_a_turned_page_the_box_covers_the_ink_of_the_picture():
    writer = PdfWriter(clone_from=BytesIO(Pages().write("The bridge opened in 1998").data))
    writer.pages[0].rotate(90)
    writer.write(file := BytesIO())
    ((left, top, width, height),) = boxes(file.getvalue(), 1, "The bridge opened in 1998", "")
    image = Image.open(BytesIO(picture(file.getvalue(), 1))).convert("L")
    ink = image.point(lambda shade: shade < 128).getbbox()
    shares = [edge / image.size[at % 2] for at, edge in enumerate(ink)]
    assert shares == pytest.approx([left, top, left + width, top + height], abs=0.005)
    with pytest.raises(ClaimseekError, match="page 2 of the PDF cannot be shown"):
        picture(file.getvalue(), 2)
