"""The stage `select`."""

from collections.abc import Iterator
from pathlib import Path

from claimseek.blocks import in_blocks
from claimseek.corpus.sentence_store import StoredSentences
from claimseek.datasets.settings import VerificationData
from claimseek.evidence.candidates import Candidates
from claimseek.evidence.guard import why_no_page
from claimseek.evidence.selection import select, whole_pages
from claimseek.evidence.settings import SelectSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.progress import progress
from claimseek.records import Claim, Findings
from claimseek.storage.jsonl import beside_claims, read_records, write_records
from claimseek.storage.keyed import pages_by_id
from stages._shell import params, run

_CLAIMS_PER_BLOCK = 256


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
) -> None:
    """Turn each claim's candidates into its evidence."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    by_id = pages_by_id(pages)
    embedded, settings = StoredSentences(sentences, by_id), params(SelectSettings)
    has_choice = params(VerificationData).evidence not in ("whole", "none")
    pairs = beside_claims(read_records(claims, Claim), read_records(candidates, Candidates))

    def findings() -> Iterator[Findings]:
        for block in in_blocks(pairs, _CLAIMS_PER_BLOCK):
            own, found = zip(*block, strict=True)
            if has_choice:
                chosen = select(own, found, embedded, embedder, settings)
            else:
                chosen = whole_pages(own, found, embedded, settings.words)
            for (claim, searched), each in zip(block, chosen, strict=True):
                yield each.model_copy(update={"failure": why_no_page(claim, by_id, searched)})

    write_records(evidence, progress(findings(), "Selecting", "claims"))


if __name__ == "__main__":
    run(main)
