import docx
import pytest

from tests.support.reading import read, saved, texts, zipped

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def box(state):
    field = f'<w:ffData><w:checkBox><w:default w:val="0"/>{state}</w:checkBox></w:ffData>'
    return f"<w:r><w:fldChar>{field}</w:fldChar><w:instrText>FORMCHECKBOX</w:instrText></w:r>"


def from_xml(body, note=""):
    notes = f'<w:footnote w:id="7"><w:p>{run(note)}</w:p></w:footnote>'
    struck = '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    parts = {
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/footnotes.xml": f"<w:footnotes {NAMESPACES}>{notes}</w:footnotes>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{struck}</w:styles>",
    }
    return read("a", zipped(parts))


UP = '<w:vertAlign w:val="superscript"/>'
TEXT_BOX = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("runs", "reading"),
    [
        (
            run("The &lt;b&gt; bri") + run("dge") + "<w:r><w:br/></w:r>" + run("fell"),
            "The <b> bridge\nfell",
        ),
        (
            f"<w:del><w:r><w:delText>1997</w:delText></w:r></w:del><w:ins>{run('1998')}</w:ins>",
            "1998",
        ),
        (run("48") + run("2", UP) + run(" in 10") + run("-", UP) + run("6", UP), "48 [2] in 10⁻⁶"),
        (run("12", "<w:strike/>") + run("9", '<w:strike w:val="0"/>'), "9"),
        (run("12", '<w:rStyle w:val="Old"/>') + run("3", "<w:vanish/>") + run("9"), "9"),
        (box("<w:checked/>") + run("Alarm ") + box("") + run("Hose"), "☒ Alarm ☐ Hose"),
        (
            f"<w:sdt><w:sdtPr/><w:sdtContent>{run('☐')}</w:sdtContent></w:sdt>{run(' Hose')}",
            "☐ Hose",
        ),
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>' + run("3"), "\u22123"),
        (
            f"<m:oMath>{math('s=2')}<m:f><m:fPr/><m:num>{math(3)}</m:num><m:den>{math(8)}</m:den></m:f>"
            f"{math('+')}<m:sSup><m:e>{math(7)}</m:e><m:sup>{math(2)}</m:sup></m:sSup></m:oMath>",
            "s = 2 3/8 +7²",
        ),
        (
            f"<w:r><mc:AlternateContent><mc:Choice>{TEXT_BOX}</mc:Choice>"
            f"<mc:Fallback>{TEXT_BOX}</mc:Fallback></mc:AlternateContent></w:r>{run('Beside')}",
            "Boxed\n\nBeside",
        ),
    ],
    ids=range(10),
)
def test_a_paragraph_reads_as_it_is_shown(runs, reading):
    assert from_xml(f"<w:p>{runs}</w:p>").text == reading


def test_a_footnote_stands_apart():
    page = from_xml(
        f'<w:p>{run("It had 48")}<w:r><w:footnoteReference w:id="7"/></w:r></w:p>', "Or so."
    )
    assert (texts(page, "paragraph"), texts(page, "note")) == (["It had 48 [1]"], ["[1] Or so."])


def test_headings_items_and_merged_cells():
    document = docx.Document()
    document.add_heading("Orchards", 1)
    document.add_paragraph("Apples", "List Bullet")
    document.add_heading("Harvest in tonnes", 2)
    grid = ["Area,Farm,Pears,", ",,2030,2031", "North,Hollin,40,44", ",Wick,not grown,"]
    table = document.add_table(4, 4)
    for first, last in [
        ((0, 0), (1, 0)),
        ((0, 1), (1, 1)),
        ((0, 2), (0, 3)),
        ((2, 0), (3, 0)),
        ((3, 2), (3, 3)),
    ]:
        table.cell(*first).merge(table.cell(*last))
    for number, row in enumerate(grid):
        for column, text in enumerate(row.split(",")):
            table.cell(number, column).paragraphs[0].add_run(text)
    page = read("a.bin", saved(document))
    assert texts(page, "item") == ["Apples"]
    assert page.blocks[-1].headings == ("Orchards", "Harvest in tonnes")
    assert texts(page)[-1] == (
        "| Harvest in tonnes › Area: North › Farm: Wick "
        "| Pears 2030: not grown | Pears 2031: not grown |"
    )


def test_an_empty_damaged_or_huge_document_is_a_problem(monkeypatch):
    assert from_xml("").reason == "no text"
    assert from_xml("<w:p>").reason.startswith("the Word document cannot be read")
    assert read("a.docx", saved(docx.Document())[:999]).reason.startswith("the zip archive cannot")
    assert "password" in read("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1").reason
    monkeypatch.setattr("claimseek.storage.packed._MAX_OFFICE_MEGABYTES", 1)
    assert from_xml(" " * 2_000_000).reason == "larger than 1 MB when unpacked"
