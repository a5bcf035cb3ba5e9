"""Turning crawled bytes, inline passages and a corpus into pages."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from claimseek.documents.assembly import assemble
from claimseek.documents.junk import junk_kind
from claimseek.documents.parts import Document
from claimseek.documents.plain import as_written, parts_with_tables
from claimseek.documents.reading import read_parts
from claimseek.documents.settings import ExtractSettings
from claimseek.documents.source import Source
from claimseek.errors import ClaimseekError, MissingExtraError
from claimseek.records import Claim, Page, Problem, RawPage, Skipped
from claimseek.storage.tables import read_table
from claimseek.text.language import detect_language


def extract_page(
    raw: RawPage,
    settings: ExtractSettings,
    *,
    is_draft: bool = False,
    read_attached: Callable[[Source], Document] = read_parts,
) -> Page | Problem:
    """A source's page, or the reason why it has none. A draft's plain text stays as written."""
    source = Source(raw.source, raw.body, raw.content_type, settings, read_attached, is_draft)
    # Only a server answers with an error page. A file that reads like one is about one.
    reject_junk = settings.reject_junk and "://" in raw.source
    return _page(raw.source, raw.source, partial(read_parts, source), reject_junk, raw.url)


def passage_pages(claims: Iterable[Claim], *, reject_junk: bool = True) -> Iterator[Page | Problem]:
    """Each claim's passages, unchanged but for their tables."""
    for claim in claims:
        for source, passage in claim.named_passages.items():
            yield _page(claim.page_ids[source], source, partial(_passage, passage), reject_junk)


def shared_passages(texts: Iterable[str]) -> Iterator[Page | Problem]:
    """Passages that serve every claim of a document. They were chosen, so none is junk."""
    for number, text in enumerate(texts):
        name = f"passage:{number}"
        page = _page(name, name, partial(_passage, text), reject_junk=False)
        yield page if text.strip() else Skipped(source=name, reason="no text")


def corpus_pages(path: Path, *, reject_junk: bool = True) -> Iterator[Page | Problem]:
    """The passages of a table that has the column `text` and, optionally, `url`."""
    for number, row in enumerate(read_table(path, "text")):
        name, read = f"corpus:{number}", partial(Document, as_written(str(row["text"])))
        yield _page(name, name, read, reject_junk, row.text("url"))


def _passage(text: str) -> Document:
    return Document(parts_with_tables(text, text) or as_written(text))


def _page(
    page_id: str,
    source: str,
    read: Callable[[], Document],
    reject_junk: bool,
    url: str | None = None,
) -> Page | Problem:
    try:
        parts, title, date, unread, typed = read()
        text, blocks = assemble(parts)
    except MissingExtraError:
        raise
    except ClaimseekError as error:
        return Problem(source=page_id, reason=str(error))
    except Exception as error:  # Whatever a page does to a parser, it costs only that page.
        return Problem(source=page_id, reason=f"it broke the parser ({type(error).__name__})")
    if not text.strip():
        return Problem(source=page_id, reason="; ".join(unread) or "no text")
    if reject_junk and (kind := junk_kind(text)):
        return Problem(source=page_id, reason=kind)
    return Page(
        id=page_id,
        source=source,
        text=text,
        language=detect_language(text),
        title=title,
        date=date,
        url=url,
        blocks=blocks,
        unread=tuple(unread),
        typed=typed,
    )
