"""Turning crawled bytes and inline passages into pages."""

from collections.abc import Iterable, Iterator

from claimseek.documents.content import Content
from claimseek.documents.reading import read_content
from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Page, Problem, RawPage
from claimseek.text.language import detect_language


def extract_pages(
    raw_pages: Iterable[RawPage], claims: Iterable[Claim]
) -> Iterator[Page | Problem]:
    """A page, or the reason for none, for each crawled source and each claim's passages."""
    for raw in raw_pages:
        try:
            yield _page(raw.source, raw.source, read_content(raw))
        except ClaimseekError as error:
            yield Problem(source=raw.source, reason=str(error))
    for claim in claims:
        for source, passage in claim.named_passages.items():
            yield _page(claim.page_ids[source], source, Content(passage))


def _page(page_id: str, source: str, content: Content) -> Page | Problem:
    if not content.text.strip():
        return Problem(source=page_id, reason="no text")
    language = detect_language(content.text)
    return Page(id=page_id, source=source, language=language, **content._asdict())
