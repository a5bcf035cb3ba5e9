"""The stage `extract`."""

from itertools import chain
from pathlib import Path

from claimseek.blocks import in_blocks
from claimseek.datasets.settings import VerificationData
from claimseek.documents.pages import corpus_pages, extract_page, passage_pages
from claimseek.documents.settings import ExtractSettings
from claimseek.models.settings import RuntimeSettings
from claimseek.progress import progress
from claimseek.records import Claim, Page, Problem, RawPage
from claimseek.storage.jsonl import read_records
from claimseek.storage.problems import write_results
from stages._engine import map_blocks
from stages._shell import params, run

_BYTES_PER_BLOCK = 4_000_000


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    raw_pages: Path = Path("artifacts/verification/raw_pages.jsonl"),
    pages: Path = Path("artifacts/verification/pages.jsonl"),
    problems: Path = Path("artifacts/verification/extract_problems.json"),
) -> None:
    """Find each source's main text."""
    settings, data = params(ExtractSettings), params(VerificationData)
    reject, has_corpus = settings.reject_junk, data.evidence == "corpus"
    blocks = in_blocks(read_records(raw_pages, RawPage), _BYTES_PER_BLOCK, lambda r: len(r.body))

    def extract(block: list[RawPage]) -> list[Page | Problem]:
        read = [extract_page(raw, settings) for raw in block]
        return [*read, *(part for page in read if isinstance(page, Page) for part in page.problems)]

    reading = chain(
        map_blocks(lambda: extract, blocks, params(RuntimeSettings)),
        # A public dataset's passages were crawled. A user's own were chosen.
        passage_pages(
            read_records(claims, Claim), reject_junk=reject and data.reader != "claims_file"
        ),
        corpus_pages(data.corpus_path, reject_junk=reject) if has_corpus else (),
    )
    extracted = progress(reading, "Extracting", "pages")
    write_results(
        extracted, pages, problems, section="extract", max_share=settings.max_failure_share
    )


if __name__ == "__main__":
    run(main)
