from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.records import RawPage

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def read(body, note=""):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>"
        )
        notes = f'<w:footnote w:id="1">{paragraph(run(note))}</w:footnote>'
        archive.writestr("word/footnotes.xml", f"<w:footnotes {NAMESPACE}>{notes}</w:footnotes>")
    return extract_page(RawPage(source="a.docx", body=file.getvalue()), ExtractSettings())


def test_paragraphs_tracked_changes_tables_and_notes_are_read():
    changed = f"<w:del><w:r><w:delText>1997</w:delText></w:r></w:del><w:ins>{run('1998')}</w:ins>"
    marked = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in ("Länge", "90 m"))
    page = read(
        paragraph(run("The &lt;b&gt; bri"), run("dge opened in "), changed, run("."), marked)
        + paragraph()
        + paragraph(run("One"), "<w:r><w:br/></w:r>", run("two"))
        + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        note="So the mayor says.",
    )
    assert (
        page.text
        == "The <b> bridge opened in 1998.\n\nOne\ntwo\n\nLänge | 90 m\n\nSo the mayor says."
    )


def test_an_empty_damaged_or_huge_document_is_a_problem(monkeypatch):
    assert read("").reason == "no text"
    assert read("<w:p>").reason.startswith("the Word document cannot be read")
    monkeypatch.setattr("claimseek.storage.packed._MAX_OFFICE_MEGABYTES", 1)
    assert read(" " * 2_000_000).reason == "larger than 1 MB when unpacked"
