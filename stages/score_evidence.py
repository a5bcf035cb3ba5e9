"""The stage `score_evidence`."""

from collections.abc import Iterator
from pathlib import Path

from claimseek.corpus.sentence_store import sentence_space
from claimseek.evaluation.evidence import Assessment, score_evidence
from claimseek.evaluation.headline import write_scores
from claimseek.evaluation.outcomes import EvidenceOutcome, write_outcomes
from claimseek.evidence.candidates import Candidates
from claimseek.records import Chunk, Claim, Findings, Judgements
from claimseek.storage.jsonl import beside_claims, read_record, read_records
from claimseek.storage.keyed import pages_by_id
from stages._shell import run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    pages: Path = Path("artifacts/verification/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
    judgements: Path = Path("artifacts/verification/judgements.json"),
    metrics: Path = Path("metrics/evidence.json"),
    details: Path = Path("metrics/details/evidence.json"),
    outcomes: Path = Path("metrics/claims/evidence.csv"),
) -> None:
    """Score the evidence against the gold spans, and count the cuts."""
    by_id = pages_by_id(pages)
    judged = {own.claim_id: own for own in read_record(judgements, Judgements).predictions}

    def assessments() -> Iterator[Assessment]:
        selected = beside_claims(read_records(claims, Claim), read_records(evidence, Findings))
        searched = beside_claims(read_records(claims, Claim), read_records(candidates, Candidates))
        for (claim, found), (_, retrieved) in zip(selected, searched, strict=True):
            yield Assessment(claim, found, by_id, retrieved.dropped, judged.get(claim.id))

    precision = sentence_space(sentences).precision
    scores = score_evidence(assessments(), read_records(chunks, Chunk), precision)
    write_scores("evidence", scores, metrics, details)
    write_outcomes(outcomes, EvidenceOutcome, (each.outcome() for each in assessments()))


if __name__ == "__main__":
    run(main)
