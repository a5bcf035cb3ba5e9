"""The stage `select`."""

from pathlib import Path

from claimseek.evidence.chunks import Candidates
from claimseek.evidence.selection import select
from claimseek.evidence.settings import SelectSettings
from claimseek.records import Page
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/pages.jsonl"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
) -> None:
    """Turn each claim's candidates into its evidence."""
    settings = params(SelectSettings)
    by_id = {page.id: page for page in read_records(pages, Page)}
    write_records(
        evidence, (select(own, by_id, settings) for own in read_records(candidates, Candidates))
    )


if __name__ == "__main__":
    run(main)
