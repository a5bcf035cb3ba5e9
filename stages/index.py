"""The stage `index`."""

from pathlib import Path

from claimseek.corpus.chunk_vectors import chunk_vectors
from claimseek.corpus.index import ChunkIndex
from claimseek.corpus.sentence_store import StoredSentences
from claimseek.corpus.settings import IndexSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Chunk
from claimseek.storage.jsonl import read_records
from claimseek.storage.keyed import pages_by_id
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
    index: Path = Path("artifacts/verification/index"),
) -> None:
    """Index the chunks by their vectors."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    embedded = StoredSentences(sentences, pages_by_id(pages))
    embedded.space.require(embedder.space, sentences)
    all_chunks = list(read_records(chunks, Chunk))
    vectors = chunk_vectors(all_chunks, embedded, embedder, params(IndexSettings))
    ChunkIndex.build(all_chunks, vectors, embedder.space).save(index)


if __name__ == "__main__":
    run(main)
