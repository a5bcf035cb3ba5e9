"""From a source's bytes to its page. claimseek's own outputs are no sources."""

from functools import partial

from claimseek.config.overrides import Overrides
from claimseek.corpus.updating import Reader
from claimseek.documents.assembly import assemble
from claimseek.documents.pages import extract_page
from claimseek.documents.parts import Document
from claimseek.documents.reading import read_parts
from claimseek.documents.settings import ExtractSettings
from claimseek.documents.source import Source
from claimseek.errors import ClaimseekError
from claimseek.records import Page, Problem, RawPage, Skipped
from claimseek.report.own_outputs import is_own_file, is_own_output
from claimseek.storage.cache import digest
from claimseek.storage.encoding import decode
from claimseek.storage.fingerprint import READING_FINGERPRINT
from claimseek.web.settings import CrawlSettings

_OUR_OWN = "a report by claimseek"


def source_page(raw: RawPage, settings: ExtractSettings) -> Page | Problem:
    """The page, or the reason why there is none."""
    our_own = Skipped(source=raw.source, reason=_OUR_OWN)
    if _looks_like_ours(raw.source, raw.body):
        return our_own
    if not raw.body.strip() and raw.url is None:
        return Skipped(source=raw.source, reason="no text")
    page = extract_page(raw, settings, read_attached=_attached)
    return our_own if isinstance(page, Page) and is_own_output(page.text) else page


def parts_left_out(page: Page) -> list[Problem]:
    """What a page lacks. An attached report of ours was left out on purpose."""
    return [
        Skipped(source=each.source, reason=each.reason) if each.reason.endswith(_OUR_OWN) else each
        for each in page.problems
    ]


def library_reader(settings: Overrides) -> Reader:
    """How an index reads its files."""
    extract = settings[ExtractSettings]
    version = digest(READING_FINGERPRINT, extract.extractor)[:12]
    options = "ocr" if extract.ocr else ""
    page = partial(source_page, settings=extract)
    return Reader(page, parts_left_out, settings[CrawlSettings], version, options)


def _attached(source: Source) -> Document:
    """A mail's attachment, unless it is a report of ours that someone has sent on."""
    if not _looks_like_ours(source.name, source.data):
        document = read_parts(source)
        if not is_own_output(assemble(document.parts)[0]):
            return document
    raise ClaimseekError(_OUR_OWN)


def _looks_like_ours(name: str, data: bytes) -> bool:
    """By its bytes alone. A mail's hold those of its attachments, which are judged one by one."""
    is_a_mail = name.lower().endswith(".eml")
    return is_own_file(data) or (not is_a_mail and is_own_output(decode(data[:8192])[0]))
