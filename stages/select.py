"""The stage `select`."""

import logging
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from claimseek.blocks import in_blocks
from claimseek.classifiers.settings import VerifierSettings
from claimseek.classifiers.windows import verifiers_window
from claimseek.corpus.sentence_store import StoredSentences
from claimseek.datasets.settings import VerificationData
from claimseek.evidence.candidates import Candidates
from claimseek.evidence.guard import why_no_page
from claimseek.evidence.selection import best_sentences, select, whole_pages
from claimseek.evidence.settings import RetrieveSettings, SelectSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.progress import progress
from claimseek.records import Claim, Findings, LabelSet
from claimseek.storage.jsonl import beside_claims, read_record, read_records, write_records
from claimseek.storage.keyed import pages_by_id
from stages._shell import params, run

_CLAIMS_PER_BLOCK = 256

log = logging.getLogger("claimseek.select")


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    labels: Path = Path("artifacts/verification/labels.json"),
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
    evidence: Path = Path("artifacts/verification/evidence.jsonl"),
    training_evidence: Path = Path("artifacts/verification/training_evidence.jsonl"),
) -> None:
    """Turn each claim's candidates into its evidence, and write what the verifier trains on."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    by_id = pages_by_id(pages)
    embedded, settings = StoredSentences(sentences, by_id), params(SelectSettings)
    verifier = params(VerifierSettings)

    def findings(choose: Callable[..., Iterator[Findings]], *more: object) -> Iterator[Findings]:
        pairs = beside_claims(read_records(claims, Claim), read_records(candidates, Candidates))
        for block in in_blocks(progress(pairs, "Selecting", "claims"), _CLAIMS_PER_BLOCK):
            chosen = choose(*zip(*block, strict=True), embedded, *more)
            for (claim, searched), each in zip(block, chosen, strict=True):
                yield each.model_copy(update={"failure": why_no_page(claim, by_id, searched)})

    window = None
    narrowed: set[str] = set()

    def fits(claim: Claim, texts: Sequence[str]) -> bool:
        if overflows := window is not None and not window(claim, texts):
            narrowed.add(claim.id)
        return not overflows

    if params(VerificationData).evidence in ("whole", "none"):
        write_records(evidence, findings(whole_pages, settings.words))
    else:
        window = verifiers_window(verifier, read_record(labels, LabelSet))
        write_records(evidence, findings(select, embedder, settings, fits if window else None))
    if narrowed:
        log.info(
            "For %d claims, only the sentences that fit verifier.max_tokens (%d) were selected.",
            len(narrowed),
            verifier.max_tokens,
        )
    if window and verifier.trains_on == "pages" and params(RetrieveSettings).scope == "own_pages":
        write_records(training_evidence, findings(best_sentences, embedder, window))
    else:
        write_records(training_evidence, read_records(evidence, Findings))


if __name__ == "__main__":
    run(main)
