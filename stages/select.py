"""The stage `select`."""

from pathlib import Path

from claimseek.datasets.settings import VerificationData
from claimseek.evidence.chunks import Candidates
from claimseek.evidence.selection import select, whole_pages
from claimseek.evidence.sentence_vectors import load_sentences
from claimseek.evidence.settings import SelectSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.progress import progress
from claimseek.records import Claim, Page
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
) -> None:
    """Turn each claim's candidates into its evidence."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    embedded = {each.page.id: each for each in load_sentences(sentences, read_records(pages, Page))}
    all_claims, found = (
        list(read_records(claims, Claim)),
        list(read_records(candidates, Candidates)),
    )
    settings = params(SelectSettings)
    if params(VerificationData).evidence in ("whole", "none"):  # There is nothing to choose from.
        findings = whole_pages(all_claims, found, embedded, settings.words)
    else:
        findings = select(all_claims, found, embedded, embedder, settings)
    write_records(evidence, progress(findings, "Selecting", "claims", len(all_claims)))


if __name__ == "__main__":
    run(main)
