"""The stage `score_evidence`."""

from pathlib import Path

from claimseek.evaluation.evidence import Assessment, score_evidence
from claimseek.evaluation.outcomes import EvidenceOutcome, write_outcomes
from claimseek.evidence.chunks import Chunk
from claimseek.evidence.sentence_vectors import sentence_space
from claimseek.records import Claim, Findings, Page
from claimseek.storage.jsonl import read_records, write_json
from stages._shell import run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    pages: Path = Path("artifacts/verification/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
    metrics: Path = Path("metrics/evidence.json"),
    outcomes: Path = Path("metrics/claims/evidence.csv"),
) -> None:
    """Score the evidence against the gold spans, and count the cuts."""
    by_id = {page.id: page for page in read_records(pages, Page)}
    pairs = zip(read_records(claims, Claim), read_records(evidence, Findings), strict=True)
    assessments = [Assessment(claim, found.evidence, by_id) for claim, found in pairs]
    precision = sentence_space(sentences).precision
    write_json(metrics, score_evidence(assessments, read_records(chunks, Chunk), precision))
    write_outcomes(outcomes, EvidenceOutcome, (each.outcome() for each in assessments))


if __name__ == "__main__":
    run(main)
