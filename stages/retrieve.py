"""The stage `retrieve`."""

from collections.abc import Iterator
from pathlib import Path

from claimseek.blocks import in_blocks
from claimseek.corpus.index import ChunkIndex
from claimseek.evidence.candidates import Candidates
from claimseek.evidence.guard import LeakageGuard
from claimseek.evidence.retrieval import rerank, retrieve
from claimseek.evidence.settings import GuardSettings, RetrieveSettings
from claimseek.models.embedder import Embedder
from claimseek.models.pairs import reranker_model
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from claimseek.storage.keyed import pages_by_id
from stages._shell import params, run

_CLAIMS_PER_BLOCK = 256


def main(
    claims: Path = Path("artifacts/verification/translated/claims.jsonl"),
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    index: Path = Path("artifacts/verification/index"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
) -> None:
    """Find each claim's candidate chunks."""
    settings, runtime = params(RetrieveSettings), Runtime(params(RuntimeSettings))
    embedder = Embedder(params(EmbedderSettings), runtime)
    by_id, opened = pages_by_id(pages), ChunkIndex.load(index, embedder.space)
    guard = LeakageGuard(by_id.values(), params(GuardSettings))
    reranker = reranker_model(settings.reranker, runtime) if settings.reranker else None

    def found() -> Iterator[Candidates]:
        for block in in_blocks(read_records(claims, Claim), _CLAIMS_PER_BLOCK):
            nearest = retrieve(block, opened, embedder, guard, settings)
            yield from rerank(block, nearest, by_id, reranker) if reranker else nearest

    write_records(candidates, found())


if __name__ == "__main__":
    run(main)
