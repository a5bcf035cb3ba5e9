"""Reading the sources of a check: files, URLs, passages, and the pages that a search finds."""

from hashlib import sha256
from itertools import chain
from pathlib import Path

from claimseek.check.inputs import Claims, Engine, Sources, read_sources
from claimseek.check.reading import source_page
from claimseek.config.overrides import Overrides
from claimseek.documents.pages import passage_pages, shared_passages
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.progress import progress
from claimseek.records import Claim, Failure, Page, Problem, RawPage
from claimseek.storage.cache import Cache, as_json, digest
from claimseek.storage.fingerprint import READING_FINGERPRINT
from claimseek.web.crawl import crawl_claims, is_url
from claimseek.web.settings import CrawlSettings


def read_pages(
    given: Claims, shared: Sources, settings: Overrides
) -> tuple[dict[str, Page], dict[str, Problem]]:
    """The pages by id, and why the other sources gave none. `shared` names no folder."""
    claims, folder = given.claims, given.folder
    crawl, extract = settings[CrawlSettings], settings[ExtractSettings]
    own = {source for claim in claims for source in claim.sources if not is_url(source)}
    for name in sorted(own.intersection(shared.names)):
        require_one_file(name, folder)
    texts = Cache("texts", settings=extract.model_dump(mode="json"), code=READING_FINGERPRINT)
    crawled = crawl_claims(claims, folder, crawl) if given.crawled is None else given.crawled
    fetched = chain(crawled, read_sources(shared.names, crawl))
    read = [
        *(_page(raw, texts, extract) if isinstance(raw, RawPage) else raw for raw in fetched),
        *passage_pages(claims, reject_junk=False),
        *shared_passages(shared.passages),
    ]
    pages = {each.id: each for each in read if isinstance(each, Page)}
    return pages, {p.source: p for p in read if isinstance(p, Problem) and p.source not in pages}


def require_one_file(name: str, claims_folder: Path) -> None:
    """Refuse a name that a claims file and the shared sources use for different files."""
    if (claims_folder / name).resolve() != Path(name).resolve():
        raise ClaimseekError(f"{name} names two files: give --sources as an absolute path")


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


def _page(raw: RawPage, texts: Cache, settings: ExtractSettings) -> Page | Problem:
    """A second run parses only what has changed."""
    question = digest(raw.source, raw.url, raw.content_type, sha256(raw.body).hexdigest())
    (page,) = texts.get_or_compute(
        [question], lambda _: [{question: source_page(raw, settings)}], as_json(Page)
    )
    return page if isinstance(page, Problem) else page.model_copy(update={"fetched": raw.fetched})
