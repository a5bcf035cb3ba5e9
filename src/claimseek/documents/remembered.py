"""Extraction through the cache, so that a second run over a folder parses only what changed."""

from hashlib import sha256

from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.records import Page, Problem, RawPage
from claimseek.storage.cache import Cache, digest
from claimseek.storage.fingerprint import CODE_FINGERPRINT


def remembered_page(raw: RawPage, settings: ExtractSettings) -> Page | Problem:
    """What `extract_page` gives."""
    pages = Cache("texts", settings=settings.model_dump(mode="json"), code=CODE_FINGERPRINT)
    question = digest(raw.source, raw.url, raw.content_type, sha256(raw.body).hexdigest())
    if stored := pages.get(question):
        return Page.model_validate_json(stored)
    page = extract_page(raw, settings)
    if isinstance(page, Page):
        pages.put({question: page.model_dump_json().encode()})
    return page
