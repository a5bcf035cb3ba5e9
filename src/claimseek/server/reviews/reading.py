"""Reading what a person gives: a draft, and files and URLs as sources."""

from pathlib import PureWindowsPath

from claimseek.check.inputs import read_sources, text_page
from claimseek.config.overrides import Overrides
from claimseek.documents.pages import extract_page
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.records import Page, Problem, RawPage
from claimseek.report.own_outputs import is_own_file, is_own_output
from claimseek.server.reviews.records import LONGEST_TEXT, Upload
from claimseek.text.words import count_words
from claimseek.web.crawl import is_web_address
from claimseek.web.settings import CrawlSettings


def file_name(name: str) -> str:
    """An upload's name is a label. It is never a path or a URL."""
    last = PureWindowsPath(name).name
    if not last.strip() or any(character < " " for character in last):
        raise ClaimseekError(f"{name!r} is no name of a file")
    return last


def read_draft(name: str, body: bytes, settings: Overrides) -> Page:
    """A file or, without a name, a typed text."""
    if name:
        raw = RawPage(source=file_name(name), body=body)
        page = _readable(extract_page(raw, settings[ExtractSettings], is_draft=True))
    else:
        page = text_page(body.decode(errors="surrogateescape"))
    if not page.text.strip():
        raise ClaimseekError("the draft is empty")
    if len(page.text) > LONGEST_TEXT:
        raise ClaimseekError(
            f"the draft has {len(page.text):,} characters, and may have {LONGEST_TEXT:,}"
        )
    return page


def fetch(url: str, settings: Overrides) -> RawPage:
    """The page as it is now, through the crawler's fence."""
    if not is_web_address(url):
        raise ClaimseekError(f"{url}: an address starts with http:// or https://")
    (raw,) = read_sources([url], settings[CrawlSettings].model_copy(update={"max_age_hours": 0}))
    if isinstance(raw, Problem):
        raise ClaimseekError(f"{url}: {raw.reason}")
    return raw


def as_upload(raw: RawPage, settings: Overrides) -> Upload:
    """A source that is of no use is refused when it is added, and not under every claim."""
    page = _readable(extract_page(raw, settings[ExtractSettings]))
    if is_own_file(raw.body) or is_own_output(page.text):
        raise ClaimseekError(f"{raw.source}: a report by claimseek is no source")
    facts = raw.model_dump(include={"content_type", "url", "fetched"})
    return Upload(name=raw.source, words=count_words(page.text), unread=page.unread, **facts)


def _readable(page: Page | Problem) -> Page:
    if isinstance(page, Problem):
        raise ClaimseekError(f"{page.source}: {page.reason}")
    return page
