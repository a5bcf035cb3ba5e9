"""The stage `crawl`."""

from pathlib import Path

from claimseek.datasets.settings import VerificationData
from claimseek.records import Claim, RawPage
from claimseek.storage.jsonl import read_records
from claimseek.storage.problems import write_results
from claimseek.web.crawl import crawl_claims
from claimseek.web.settings import CrawlSettings
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    raw_pages: Path = Path("artifacts/verification/raw_pages.jsonl"),
    problems: Path = Path("artifacts/verification/crawl_problems.json"),
) -> None:
    """Get the bytes of every source that the claims name."""
    settings = params(CrawlSettings)
    crawled = crawl_claims(read_records(claims, Claim), params(VerificationData).folder, settings)
    # Equal pages give equal bytes, whenever they were fetched, and so rerun nothing.
    undated = dict.fromkeys(("fetched", "etag", "last_modified"))
    pages = (p.model_copy(update=undated) if isinstance(p, RawPage) else p for p in crawled)
    write_results(pages, raw_pages, problems, section="crawl", max_share=settings.max_failure_share)


if __name__ == "__main__":
    run(main)
