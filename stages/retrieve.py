"""The stage `retrieve`."""

from pathlib import Path

from claimseek.evidence.index import ChunkIndex
from claimseek.evidence.retrieval import retrieve
from claimseek.evidence.settings import RetrieveSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Claim
from claimseek.storage.jsonl import read_records, write_records
from stages._shell import params, run


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    index: Path = Path("artifacts/verification/index"),
    candidates: Path = Path("artifacts/verification/candidates.jsonl"),
) -> None:
    """Find each claim's candidate chunks."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    chunk_index = ChunkIndex.load(index, embedder.space)
    all_claims = list(read_records(claims, Claim))
    write_records(candidates, retrieve(all_claims, chunk_index, embedder, params(RetrieveSettings)))


if __name__ == "__main__":
    run(main)
