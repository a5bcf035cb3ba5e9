"""The stage `retrieve`."""

from pathlib import Path

from claimseek.evidence.guard import LeakageGuard
from claimseek.evidence.index import ChunkIndex
from claimseek.evidence.retrieval import rerank, retrieve
from claimseek.evidence.settings import GuardSettings, RetrieveSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Claim, Page
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    index: Path = Path("artifacts/verification/index"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
) -> None:
    """Find each claim's candidate chunks."""
    settings, runtime = params(RetrieveSettings), Runtime(params(RuntimeSettings))
    embedder = Embedder(params(EmbedderSettings), runtime)
    all_claims = list(read_records(claims, Claim))
    by_id = {page.id: page for page in read_records(pages, Page)}
    guard = LeakageGuard(by_id, params(GuardSettings))
    found = retrieve(all_claims, ChunkIndex.load(index, embedder.space), embedder, guard, settings)
    if settings.reranker:
        found = rerank(all_claims, found, by_id, settings.reranker, runtime)
    write_records(candidates, found)


if __name__ == "__main__":
    run(main)
