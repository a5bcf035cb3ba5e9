"""Recognising a source's format, and reading it. A parser is imported only for its own format."""

from importlib import import_module
from io import BytesIO
from mimetypes import MimeTypes
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit
from zipfile import ZipFile

import regex

from claimseek.documents.parts import Document
from claimseek.documents.source import UNKNOWN_FORMAT, Source
from claimseek.errors import ClaimseekError
from claimseek.storage.encoding import decode


class Format(NamedTuple):
    """`reader` is a module of this package with a function in it. The rest tells the format."""

    name: str
    reader: str
    suffixes: str = ""
    media_types: str = ""
    part: str = ""
    """A pattern for a file that its zip archive holds."""


_PDF = Format("PDF", "reading._read_pdf")
_HTML = Format("page", "html.read_html", ".html .htm .xhtml", "text/html application/xhtml+xml")
_TEXT = Format("text", "plain.read_plain")
_FORMATS = (
    _HTML,
    Format("Word document", "docx.read_docx", part=r"word/document\d*\.xml"),
    Format("workbook", "xlsx.read_xlsx", part=r"xl/workbook\.xml"),
    Format("presentation", "pptx.read_pptx", part=r"ppt/presentation\.xml"),
    Format("book", "epub.read_epub", part=r"META-INF/container\.xml"),
    Format("OpenDocument file", "odt.read_odt", part=r"content\.xml"),
    Format("text", "plain.read_markdown", ".md .markdown", "text/markdown"),
    Format("table", "delimited.read_delimited", ".csv .tsv", "text/csv text/tab-separated-values"),
    Format("JSON", "json_records.read_json", ".json .jsonl .ndjson", "application/json"),
    Format("mail", "mail.read_mail", ".eml", "message/rfc822"),
)

_HEAD_BYTES = 8192
_HTML_START = regex.compile(
    r"(?i)\s*(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html|head|body|\?xml)"
)
_NO_TEXT = regex.compile(r"\A(?:\{\\rtf|%!PS|\s*(?:<[?!][^<]*)*<svg)|\0")
_BINARY = regex.compile(rb"\A(?:\xff\xfe|\xfe\xff|\s*%PDF)|[\x01-\x08]|(?:[^\0]\0{1,3}){2}")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MEDIA_TYPES = MimeTypes().types_map[True]  # Python's own table, and not the machine's.
_NO_DOCUMENTS = ("image/", "audio/", "video/")
_UNTYPED = ("", "application/octet-stream")


def read_parts(source: Source) -> Document:
    """The document. Whatever a damaged file does to a parser becomes a `ClaimseekError`."""
    kind = Format("zip archive", "")
    if b"\0" in source.data and not _BINARY.search(source.data):
        # Exports of a fixed width pad with it, and would be taken for UTF-16.
        source = source._replace(data=source.data.replace(b"\0", b" "))
    try:
        kind = _format(source)
        module, _, function = kind.reader.rpartition(".")
        reader = getattr(import_module(f"claimseek.documents.{module}"), function)
        return Document(*reader(source))
    except ClaimseekError:
        raise
    except Exception as error:
        raise ClaimseekError(
            f"the {kind.name} cannot be read ({str(error) or type(error).__name__})"
        ) from error


def _format(source: Source) -> Format:
    """By the content if that tells, as servers and systems disagree on media types."""
    head = source.data[:_HEAD_BYTES]
    if head.lstrip().startswith(b"%PDF-"):
        return _PDF
    if head.startswith(b"PK\3\4"):
        names = "\n".join(ZipFile(BytesIO(source.data)).namelist())
        for each in _FORMATS:
            if each.part and regex.search(f"(?m)^{each.part}$", names):
                return each
    if head.startswith(_OLD_OFFICE):
        raise ClaimseekError(
            "it is an Office file of the old kind, or has a password: save it as docx, xlsx or "
            "pptx without one"
        )
    return _text_format(source, decode(head, source.content_type)[0])


def _text_format(source: Source, opening: str) -> Format:
    media_type = source.content_type.partition(";")[0].strip().lower()
    path = urlsplit(source.name).path if "://" in source.name else source.name
    suffix = PurePosixPath(path).suffix.lower()
    by_type = [each for each in _FORMATS if media_type in each.media_types.split()]
    by_suffix = [each for each in _FORMATS if suffix in each.suffixes.split()]
    if not media_type and (guess := _MEDIA_TYPES.get(suffix, "")).startswith(_NO_DOCUMENTS):
        media_type = guess
    if by_type == [_HTML]:
        return _HTML
    if _NO_TEXT.search(opening):
        raise ClaimseekError(UNKNOWN_FORMAT)
    if not (by_type or by_suffix or media_type.startswith("text/") or media_type in _UNTYPED):
        raise ClaimseekError(
            f"{media_type} is neither text nor a kind of document that can be read"
        )
    # Windows calls a CSV file a workbook, so a suffix counts for more.
    return _HTML if _HTML_START.match(opening) else [*by_suffix, *by_type, _TEXT][0]


def _read_pdf(source: Source) -> Document:
    from claimseek.documents.pdf.reading import read_pdf

    return read_pdf(source.data, ocr=source.settings.ocr)
