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
    """Index the chunks by their vectors and, for a hybrid pool, their words."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    by_id = pages_by_id(pages)
    embedded = StoredSentences(sentences, by_id)
    embedded.space.require(embedder.space, sentences)
    all_chunks, settings = list(read_records(chunks, Chunk)), params(IndexSettings)
    vectors = chunk_vectors(all_chunks, embedded, embedder, settings)
    texts = (chunk.span.of(by_id[chunk.page_id].text) for chunk in all_chunks)
    built = ChunkIndex.build(all_chunks, vectors, embedder.space)
    built.save(index, texts if settings.pool == "hybrid" else None)


if __name__ == "__main__":
    run(main)
