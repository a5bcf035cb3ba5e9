"""Turning crawled bytes, inline passages and a corpus into pages."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from claimseek.documents.content import Content
from claimseek.documents.junk import junk_kind
from claimseek.documents.reading import read_content
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError, MissingExtraError
from claimseek.records import Claim, Page, Problem, RawPage, Skipped
from claimseek.storage.tables import read_table
from claimseek.text.language import detect_language


def extract_page(raw: RawPage, settings: ExtractSettings) -> Page | Problem:
    """A source's page, or the reason why it has none."""
    try:
        content = read_content(raw, settings.extractor)
    except MissingExtraError:
        raise
    except ClaimseekError as error:
        return Problem(source=raw.source, reason=str(error))
    except Exception as error:  # Whatever a page does to a parser, it costs only that page.
        return Problem(source=raw.source, reason=f"it broke the parser ({type(error).__name__})")
    # Only a server answers with an error page. A file that reads like one is about one.
    reject_junk = settings.reject_junk and "://" in raw.source
    return _page(raw.source, raw.source, content, reject_junk=reject_junk, url=raw.url)


def passage_pages(claims: Iterable[Claim], *, reject_junk: bool = True) -> Iterator[Page | Problem]:
    """Each claim's passages, unchanged."""
    for claim in claims:
        for source, passage in claim.named_passages.items():
            yield _page(claim.page_ids[source], source, Content(passage), reject_junk=reject_junk)


def shared_passages(texts: Iterable[str]) -> Iterator[Page | Problem]:
    """Passages that serve every claim of a document. They were chosen, so none is junk."""
    for number, text in enumerate(texts):
        name = f"passage:{number}"
        page = _page(name, name, Content(text), reject_junk=False)
        yield page if text.strip() else Skipped(source=name, reason="no text")


def corpus_pages(path: Path, *, reject_junk: bool = True) -> Iterator[Page | Problem]:
    """The passages of a table that has the column `text` and, optionally, `url`."""
    for number, row in enumerate(read_table(path, "text")):
        name, content = f"corpus:{number}", Content(str(row["text"]))
        yield _page(name, name, content, reject_junk=reject_junk, url=row.text("url"))


def _page(
    page_id: str, source: str, content: Content, *, reject_junk: bool, url: str | None = None
) -> Page | Problem:
    if not content.text.strip():
        return Problem(source=page_id, reason="no text")
    if reject_junk and (kind := junk_kind(content.text)):
        return Problem(source=page_id, reason=kind)
    language = detect_language(content.text)
    return Page(id=page_id, source=source, language=language, url=url, **content._asdict())
