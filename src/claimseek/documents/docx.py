"""The text of a Word document."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from lxml import html

from claimseek.documents.content import Content
from claimseek.errors import ClaimseekError
from claimseek.storage.packed import limit_office_file

_BLOCKS = ("p", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_NOTE_MARKS = "//a[starts-with(@href, '#footnote-') or starts-with(@href, '#endnote-')]"


def is_docx(data: bytes) -> bool:
    """Told by the content, as servers and systems disagree on the media type."""
    try:
        names = ZipFile(BytesIO(data)).namelist() if data.startswith(b"PK") else []
    except BadZipFile:
        return False
    return any(name.startswith("word/document") for name in names)


def read_docx(data: bytes) -> Content:
    """Paragraphs, table rows and notes, with tracked changes taken as accepted."""
    import mammoth

    limit_office_file(data)
    try:
        markup = mammoth.convert_to_html(BytesIO(data), convert_image=lambda image: []).value
    except Exception as error:  # Damaged files make mammoth raise errors of any type.
        raise ClaimseekError(f"the Word document cannot be read ({error})") from error
    return Content(_text(html.fragment_fromstring(markup, create_parent="div")))


def _text(root: html.HtmlElement) -> str:
    for mark in root.xpath(_NOTE_MARKS):
        mark.drop_tree()
    for line_break in root.iter("br"):
        line_break.tail = "\n" + (line_break.tail or "")
    for row in reversed(list(root.iter("tr"))):
        cells = [" ".join(filter(None, map(_plain, cell))) for cell in row]
        row.clear()
        row.text = " | ".join(cells)
    for block in root.iter(*_BLOCKS):
        block.text, block.tail = "\n\n" + (block.text or ""), "\n\n" + (block.tail or "")
    paragraphs = (paragraph.strip() for paragraph in root.text_content().split("\n\n"))
    return "\n\n".join(filter(None, paragraphs))


def _plain(element: html.HtmlElement) -> str:
    return " ".join(element.text_content().split())
