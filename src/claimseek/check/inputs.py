"""What a command is pointed at: a document or a claims file, and the sources to search."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from os.path import realpath
from pathlib import Path
from typing import Literal, NamedTuple, Self

from claimseek.claims.answers.sentences import row_as_an_answer
from claimseek.claims.drafts import Draft, Written, claims_in
from claimseek.corpus.folders import walk
from claimseek.datasets.readers import claims_file
from claimseek.datasets.settings import VerificationData
from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Page, Problem, RawPage
from claimseek.storage.tables import TABLE_SUFFIXES, table_suffix
from claimseek.text.language import detect_language
from claimseek.web.crawl import is_url, read_file
from claimseek.web.settings import CrawlSettings

Engine = Literal["wikipedia", "searxng"]

log = logging.getLogger(__name__)


class Claims(NamedTuple):
    """Claims as they are said, each as it was written by its id, and their own sources' folder."""

    claims: list[Claim]
    written: dict[str, Written]
    folder: Path
    draft: Draft | None = None
    crawled: Sequence[RawPage | Problem] | None = None
    """The claims' own sources, if they have been fetched already."""

    @classmethod
    def of_draft(cls, page: Page) -> Self:
        """Every sentence and row of a document."""
        draft, found = claims_in(page)
        return cls([c for c, _ in found], {c.id: written for c, written in found}, Path(), draft)

    @classmethod
    def of_rows(cls, rows: Iterable[Claim], folder: Path = Path()) -> Self:
        """Those of a claims file or a dataset."""
        found = list(map(row_as_an_answer, rows))
        return cls([c for c, _ in found], {c.id: written for c, written in found}, folder)


class Sources(NamedTuple):
    """What is searched for every claim: files, folders and URLs, texts, and a search engine."""

    names: Sequence[str] = ()
    passages: Sequence[str] = ()
    engine: Engine | None = None
    exclude: Sequence[str] = ()
    """Patterns for what the folders are to do without."""
    but_not: str = ""
    """The file that is checked, which may lie in one of the folders."""


def text_page(text: str) -> Page:
    """A text that is taken as it is."""
    require_unicode(text, "the text")
    return Page(id="text", source="text", text=text, language=detect_language(text), typed=text)


def read_document(
    name: str, crawl: CrawlSettings, extract: ExtractSettings, *, is_draft: bool = False
) -> Page:
    """The main text of a file, a URL, or standard input if the name is `-`."""
    if name == "-":
        body = sys.stdin.buffer.read(crawl.max_bytes + 1)
        is_too_large = len(body) > crawl.max_bytes
        raw = (
            Problem(source=name, reason=crawl.too_large)
            if is_too_large
            else RawPage(source=name, body=body)
        )
    else:
        (raw,) = read_sources([name], crawl)
    # What the user asks for by name is wanted, even if it reads like an error page.
    wanted = extract.model_copy(update={"reject_junk": False})
    page = raw if isinstance(raw, Problem) else extract_page(raw, wanted, is_draft=is_draft)
    if isinstance(page, Problem):
        raise ClaimseekError(f"{name}: {page.reason}")
    for reason in page.unread:
        log.warning("%s: not read: %s.", name, reason)
    return page


def read_claims(name: str, crawl: CrawlSettings, extract: ExtractSettings) -> Claims:
    """Every row of a claims file, or every sentence of a document."""
    if not is_url(name) and table_suffix(Path(name)) in TABLE_SUFFIXES:
        rows = claims_file.read_claims(
            Path(name), VerificationData(path=Path(name)), labelled=False
        )
        claims = [
            c.model_copy(update={"language": c.language or detect_language(c.text)}) for c in rows
        ]
        return Claims.of_rows(claims, Path(name).parent)
    page = read_document(name, crawl, extract, is_draft=True)
    try:
        return Claims.of_draft(page)
    except ClaimseekError as error:
        raise ClaimseekError(f"{name}: {error}") from None


def usable_sources(
    names: Iterable[str], exclude: Sequence[str] = (), but_not: str = ""
) -> list[str]:
    """The URLs, the files, and the folders that are not empty. No text is its own source."""
    found: list[str] = []
    for name in names:
        require_unicode(name, f"the name {name!r}")
        path = Path(name)
        if is_url(name):
            found += [name] if name != but_not else []
        elif not path.exists():
            raise ClaimseekError(f"the source {name} is no file, folder or URL")
        elif path.is_dir():
            found += [str(path)] if any(walk(path, exclude, but_not)) else []
        elif realpath(name) != realpath(but_not):
            found.append(str(path))
    return list(dict.fromkeys(found))


def is_folder(source: str) -> bool:
    """Whether a source stands for many."""
    return not is_url(source) and Path(source).is_dir()


def require_unicode(text: str, what: str) -> None:
    """Refuse half a surrogate pair, which no file or model can take."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise ClaimseekError(f"{what} is not valid Unicode at offset {error.start}") from None


def read_sources(names: Sequence[str], settings: CrawlSettings) -> Iterator[RawPage | Problem]:
    """The bytes of files and URLs that the user has named, which may lie in any folder."""
    yield from (read_file(name, Path(name), settings) for name in names if not is_url(name))
    if urls := [name for name in names if is_url(name)]:
        from claimseek.web.session import fetch_all

        yield from fetch_all(urls, settings)
