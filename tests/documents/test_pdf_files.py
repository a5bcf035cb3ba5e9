import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont
from pypdf import PdfWriter
from pypdf.annotations import FreeText, Highlight
from pypdf.generic import ArrayObject, FloatObject, NameObject
from reportlab.lib.utils import ImageReader

from claimseek.documents.pdf.reading import read_pdf
from claimseek.errors import ClaimseekError, MissingExtraError
from tests.documents.pdf_files import DEJAVU, Pages, texts

ROOF = "The new roof cost 86,400 crowns."
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs tesseract")


def rewritten(pdf, change):
    writer, file = PdfWriter(clone_from=BytesIO(pdf.data)), BytesIO()
    change(writer)
    writer.write(file)
    return file.getvalue()


def with_a_scan(pdf, words=ROOF):
    image = Image.new("L", (1240, 1754), 255)
    ImageDraw.Draw(image).text((150, 600), words, font=ImageFont.truetype(DEJAVU, 28))
    pdf.drawImage(ImageReader(image), 0, 0, 595, 842)
    return pdf


def test_a_forms_values_stand_beside_their_labels():
    pdf = Pages().write("Name of the boat:", "Yearly fee:", "Port:", "Code:", step=25)
    form, box = pdf.acroForm, {"x": 200, "height": 16}
    form.textfield("Grey Heron", y=638, **box), form.textfield("340 euros", y=613, **box)
    form.choice("b", options=[("Ossay", "a"), ("Orvan", "b")], y=588, **box)
    form.textfield("secret", y=563, fieldFlags="password", **box)
    assert texts(pdf) == [
        "Name of the boat: Grey Heron",
        "Yearly fee: 340 euros",
        "Port: Orvan",
        "Code:",
    ]


@pytest.mark.parametrize("kind", ["field", "drawn", "typed"])
def test_checkboxes_show_whether_they_are_ticked(kind):
    pdf = Pages().write("It has a fire alarm", "It has sprinklers", x=80, step=20)
    for y, is_ticked in ((640, True), (620, False)):
        if kind == "field":
            pdf.acroForm.checkbox(is_ticked, x=60, y=y, size=11, name=str(y))
        else:
            pdf.rect(60, y, 11, 11)
    if kind == "drawn":
        pdf.line(60, 640, 71, 651), pdf.line(60, 651, 71, 640)
    if kind == "typed":
        pdf.write("X", x=62)
    assert texts(pdf) == ["☒ It has a fire alarm", "☐ It has sprinklers"]


@pytest.mark.parametrize(("kind", "fare"), [("/StrikeOut", "9"), ("/Underline", "12 9")])
def test_an_annotation_strikes_out(kind, fare):
    corners = ArrayObject(map(FloatObject, [110, 651, 122, 651, 110, 639, 122, 639]))
    mark = Highlight(rect=(110, 639, 122, 651), quad_points=corners)
    mark[NameObject("/Subtype")] = NameObject(kind)
    pdf = rewritten(
        Pages().write("The fare is 12 9 euros."), lambda pdf: pdf.add_annotation(0, mark)
    )
    assert texts(pdf) == [f"The fare is {fare} euros."]


def test_text_typed_onto_a_page_is_read():
    typed = FreeText(text="340 euros", rect=(150, 638, 250, 654))
    pdf = rewritten(Pages().write("Yearly fee:"), lambda pdf: pdf.add_annotation(0, typed))
    assert texts(pdf) == ["Yearly fee: 340 euros"]


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_only_a_password_stops_an_encrypted_file(algorithm):
    def locked(password):
        pdf = Pages().write(ROOF)
        return rewritten(pdf, lambda pdf: pdf.encrypt(password, "owner", algorithm=algorithm))

    assert texts(locked("")) == [ROOF]
    with pytest.raises(ClaimseekError, match="the PDF needs a password"):
        read_pdf(locked("secret"))


def test_a_scanned_page_is_listed_and_a_blank_one_is_not():
    pdf = with_a_scan(Pages().write("It met.").turn()).turn().turn()
    document = read_pdf(with_a_scan(pdf).write("Received 2 July.", y=40).data)
    assert [part.text for part in document.parts] == ["It met.", "Received 2 July."]
    assert document.unread == [
        "page 2 is a picture, which only extract.ocr reads",
        "page 4 is mostly a picture, which only extract.ocr reads",
    ]


def test_no_sentence_runs_on_across_a_page_that_was_not_read():
    start, end = "The council agreed at its last meeting to", "sell the hall, it was said."
    assert texts(with_a_scan(Pages().write(start).turn()).turn().write(end)) == [start, end]


def test_a_file_of_scans_is_an_error():
    with pytest.raises(ClaimseekError, match="no text layer.*extract.ocr"):
        read_pdf(with_a_scan(Pages()).data)


def test_the_text_layer_of_a_scan_is_read():
    pdf = with_a_scan(Pages())
    layer = pdf.beginText(72, 542)
    layer.setTextRenderMode(3), layer.textOut(ROOF), pdf.drawText(layer)
    document = read_pdf(pdf.data)
    assert ([part.text for part in document.parts], document.unread) == ([ROOF], [])


@needs_tesseract
def test_ocr_adds_what_a_page_has_only_as_a_picture():
    pdf = with_a_scan(Pages().write("It met.").turn()).write("Received on 2 July.", y=200)
    document = read_pdf(with_a_scan(pdf.turn(), "").data, ocr=True)
    read = [(part.page, part.text) for part in document.parts]
    assert read == [(1, "It met."), (2, "Received on 2 July."), (2, ROOF)]
    assert document.unread == ["page 3 is a picture, in which OCR finds no text"]


def test_ocr_says_what_to_install(monkeypatch):
    scan = with_a_scan(Pages()).data
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MissingExtraError, match="apt install tesseract-ocr"):
        read_pdf(scan, ocr=True)
    monkeypatch.setitem(sys.modules, "pytesseract", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[ocr\]"):
        read_pdf(scan, ocr=True)


def test_a_file_that_is_cut_short_is_an_error():
    with pytest.raises(ClaimseekError, match="the PDF cannot be read"):
        read_pdf(Pages().write(ROOF).data[:400])


def test_a_page_whose_content_is_damaged_is_listed():
    data = Pages().write("It met.").turn().write(ROOF).data
    start = data.rindex(b"stream\n", 0, data.rindex(b"endstream")) + len(b"stream\n")
    document = read_pdf(data[:start] + b"!!!!!" + data[start + 5 :])
    assert ([part.text for part in document.parts], document.unread) == (
        ["It met."],
        ["page 2 is damaged"],
    )


def test_forms_that_draw_each_other_many_times_are_refused():
    pdf = Pages()
    for depth in range(9):
        pdf.beginForm(f"level{depth}")
        for _ in range(20):
            pdf.doForm(f"level{depth - 1}") if depth else pdf.line(0, 0, 9, 9)
        pdf.endForm()
    pdf.doForm("level8")
    with pytest.raises(ClaimseekError, match="larger than 200 MB when unpacked"):
        read_pdf(pdf.data)


def test_threads_read_side_by_side():
    lines = [f"The fee is {fee} euros." for fee in range(40)]
    with ThreadPoolExecutor(8) as pool:
        read = pool.map(texts, [Pages().write(line).data for line in lines])
    assert list(read) == [[line] for line in lines]
