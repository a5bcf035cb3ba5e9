"""Extraction through the cache, so that a second run over a folder parses only what changed."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.records import Page, Problem, RawPage
from claimseek.storage.cache import Cache, digest


def remembered_page(raw: RawPage, settings: ExtractSettings) -> Page | Problem:
    """What `extract_page` gives."""
    pages = Cache("texts", settings=settings.model_dump(mode="json"), readers=_readers())
    question = digest(raw.source, raw.url, raw.content_type, sha256(raw.body).hexdigest())
    if stored := pages.get(question):
        return Page.model_validate_json(stored)
    page = extract_page(raw, settings)
    if isinstance(page, Page):
        pages.put({question: page.model_dump_json().encode()})
    return page


@cache
def _readers() -> str:
    """Changes with the code that reads documents, ours or others'."""
    ours = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    return digest(ours, *map(version, ("claimseek", "trafilatura", "pypdf", "mammoth")))
