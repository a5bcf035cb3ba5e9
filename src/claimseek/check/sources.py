"""Reading the sources of a check: files, URLs, passages, and the pages that a search finds."""

from hashlib import sha256
from itertools import chain
from pathlib import Path

from claimseek.check.inputs import Claims, Engine, Sources, read_sources
from claimseek.config.overrides import Overrides
from claimseek.documents.assembly import assemble
from claimseek.documents.pages import extract_page, passage_pages, shared_passages
from claimseek.documents.parts import Document
from claimseek.documents.reading import read_parts
from claimseek.documents.settings import ExtractSettings
from claimseek.documents.source import Source
from claimseek.errors import ClaimseekError
from claimseek.progress import progress
from claimseek.records import Claim, Failure, Page, Problem, RawPage, Skipped
from claimseek.report.own_outputs import is_own_file, is_own_output
from claimseek.storage.cache import Cache, as_json, digest
from claimseek.storage.encoding import decode
from claimseek.storage.fingerprint import CODE_FINGERPRINT
from claimseek.web.crawl import crawl_claims, is_url
from claimseek.web.settings import CrawlSettings

_OUR_OWN = "a report by claimseek"


def read_pages(
    given: Claims, shared: Sources, settings: Overrides
) -> tuple[dict[str, Page], dict[str, Problem]]:
    """The pages by id, and why the other sources gave none."""
    claims, folder = given.claims, given.folder
    crawl, extract = settings[CrawlSettings], settings[ExtractSettings]
    own = {source for claim in claims for source in claim.sources if not is_url(source)}
    for name in sorted(own.intersection(shared.names)):
        if (folder / name).resolve() != Path(name).resolve():
            raise ClaimseekError(f"{name} names two files: give --sources as an absolute path")
    texts = Cache("texts", settings=extract.model_dump(mode="json"), code=CODE_FINGERPRINT)
    crawled = crawl_claims(claims, folder, crawl) if given.crawled is None else given.crawled
    fetched = chain(crawled, read_sources(shared.names, crawl))
    read = [
        *(_page(raw, texts, extract) if isinstance(raw, RawPage) else raw for raw in fetched),
        *passage_pages(claims, reject_junk=False),
        *shared_passages(shared.passages),
    ]
    pages = {each.id: each for each in read if isinstance(each, Page)}
    return pages, {p.source: p for p in read if isinstance(p, Problem) and p.source not in pages}


def with_search_results(
    claims: list[Claim], engine: Engine | None, settings: Overrides
) -> tuple[list[Claim], dict[str, list[Problem]]]:
    """The claims with the URLs that a search found, and the failed searches by claim."""
    if engine is None:
        return claims, {}
    from claimseek.web.search import make_search

    search, extended, failed = make_search(engine, settings), [], {}
    for claim in progress(claims, "Searching", "claims"):
        urls = search(claim)
        if isinstance(urls, Failure):
            failed[claim.id], urls = [Problem(source=engine, reason=urls.reason)], []
        sources = tuple(dict.fromkeys([*claim.sources, *urls]))
        extended.append(claim.model_copy(update={"sources": sources}))
    return extended, failed


def parts_left_out(page: Page) -> list[Problem]:
    """What a page lacks. An attached report of ours was left out on purpose."""
    return [
        Skipped(source=each.source, reason=each.reason) if each.reason.endswith(_OUR_OWN) else each
        for each in page.problems
    ]


def _page(raw: RawPage, texts: Cache, settings: ExtractSettings) -> Page | Problem:
    """A second run over a folder parses only what has changed."""
    our_own = Skipped(source=raw.source, reason=_OUR_OWN)
    if _looks_like_ours(raw.source, raw.body):
        return our_own
    if not raw.body.strip() and raw.url is None:
        return Skipped(source=raw.source, reason="no text")
    question = digest(raw.source, raw.url, raw.content_type, sha256(raw.body).hexdigest())
    (page,) = texts.get_or_compute(
        [question],
        lambda _: [{question: extract_page(raw, settings, read_attached=_attached)}],
        as_json(Page),
    )
    if isinstance(page, Problem):
        return page
    return our_own if is_own_output(page.text) else page.model_copy(update={"fetched": raw.fetched})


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
