"""Reading files that a test makes."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.records import RawPage


def read(name, content, content_type="", **settings):
    body = content.encode() if isinstance(content, str) else content
    raw = RawPage(source=name, content_type=content_type, body=body)
    return extract_page(raw, ExtractSettings(**settings))


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def texts(page, kind=None):
    return [block.span.of(page.text) for block in page.blocks if kind in (None, block.kind)]
