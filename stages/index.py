"""The stage `index`."""

from pathlib import Path

from claimseek.evidence.chunk_vectors import chunk_vectors
from claimseek.evidence.chunks import Chunk
from claimseek.evidence.index import ChunkIndex
from claimseek.evidence.sentence_vectors import load_sentences, sentence_space
from claimseek.evidence.settings import IndexSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Page
from claimseek.storage.jsonl import read_records
from stages._shell import params, run


def main(
    pages: Path = Path("artifacts/verification/translated/pages.jsonl"),
    sentences: Path = Path("artifacts/verification/sentences"),
    chunks: Path = Path("artifacts/verification/chunks.jsonl"),
    index: Path = Path("artifacts/verification/index"),
) -> None:
    """Index the chunks by their vectors."""
    embedder = Embedder(params(EmbedderSettings), Runtime(params(RuntimeSettings)))
    sentence_space(sentences).require(embedder.space, sentences)
    embedded = {each.page.id: each for each in load_sentences(sentences, read_records(pages, Page))}
    all_chunks = list(read_records(chunks, Chunk))
    vectors = chunk_vectors(all_chunks, embedded, embedder, params(IndexSettings))
    ChunkIndex.build(all_chunks, vectors, embedder.space).save(index)


if __name__ == "__main__":
    run(main)
