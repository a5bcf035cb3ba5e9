"""Recognising a source's format, and reading it. A parser is imported only for its own format."""

import re

from claimseek.documents.content import Content
from claimseek.documents.docx import is_docx, read_docx
from claimseek.documents.settings import Extractor
from claimseek.documents.wrapping import unwrapped
from claimseek.errors import ClaimseekError
from claimseek.records import RawPage
from claimseek.storage.encoding import decode_aloud

_HEAD_BYTES = 8192
_HTML_START = re.compile(
    r"\s*(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html|head|body|\?xml)", re.IGNORECASE
)
_LONE_RETURN = re.compile(r"\r(?!\n)")
_UNTYPED = ("", "application/octet-stream")


def read_content(raw: RawPage, extractor: Extractor) -> Content:
    """The main text of HTML, PDF, docx or plain text. Anything else is an error."""
    head = raw.body[:_HEAD_BYTES]
    if head.lstrip().startswith(b"%PDF-"):
        from claimseek.documents.pdf import read_pdf

        return read_pdf(raw.body)
    if is_docx(raw.body):
        return read_docx(raw.body)
    media_type = raw.content_type.partition(";")[0].strip().lower()
    is_html = "html" in media_type
    if not (is_html or media_type.startswith("text/") or media_type in _UNTYPED):
        raise ClaimseekError(f"{media_type} is not HTML, PDF, docx or text")
    text = decode_aloud(raw.body, raw.source, raw.content_type)
    if is_html or _HTML_START.match(text):
        from claimseek.documents.html import read_html

        return read_html(text, extractor)
    if "\0" in text:
        raise ClaimseekError("it is not HTML, PDF, docx or text")
    return Content(unwrapped(_LONE_RETURN.sub("\n", text)))
