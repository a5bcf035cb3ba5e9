"""Pages split into sentences and embedded once, for every chunker and setting."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from claimseek.errors import ClaimseekError
from claimseek.models.encoder import Encoder
from claimseek.records import Page, Record, Span
from claimseek.storage.jsonl import read_manifest, read_records, write_json, write_records
from claimseek.storage.vectors import Vectors, VectorSpace, read_vectors, write_vectors
from claimseek.text.sentences import split_sentences

# Many pages go to the model together, which then finds sentences of like length to batch.
_SENTENCES_PER_BLOCK = 4096


class EmbeddedPage(NamedTuple):
    """A page, its sentences, and a vector for each."""

    page: Page
    sentences: list[Span]
    vectors: Vectors


class SentenceManifest(Record):
    """Describes a folder of sentence vectors."""

    version: int = 1
    space: VectorSpace


class _Sentences(Record):
    page_id: str
    spans: list[Span]


def embed_pages(pages: Iterable[Page], encoder: Encoder) -> Iterator[EmbeddedPage]:
    """Split and embed pages, in order."""
    block: list[tuple[Page, list[Span]]] = []
    size = 0
    for page in pages:
        sentences = split_sentences(page.text, page.language)
        block.append((page, sentences))
        size += len(sentences)
        if size >= _SENTENCES_PER_BLOCK:
            yield from _embed_block(block, encoder)
            block, size = [], 0
    yield from _embed_block(block, encoder)


def unsearched_pages(pages: Iterable[Page]) -> Iterator[EmbeddedPage]:
    """Pages that will be read whole, and so need neither sentences nor vectors."""
    return (EmbeddedPage(page, [], np.empty((0, 0), dtype=np.float32)) for page in pages)


def save_sentences(folder: Path, pages: Iterable[EmbeddedPage], space: VectorSpace) -> None:
    """Store the sentences' spans and vectors, but not the pages."""
    sentences = []

    def vectors() -> Iterator[Vectors]:
        for embedded in pages:
            sentences.append(_Sentences(page_id=embedded.page.id, spans=embedded.sentences))
            yield embedded.vectors

    write_vectors(folder / "vectors.npy", vectors())
    write_records(folder / "sentences.jsonl", sentences)
    write_json(folder / "manifest.json", SentenceManifest(space=space))


def sentence_space(folder: Path) -> VectorSpace:
    """What made a folder's vectors."""
    return read_manifest(folder / "manifest.json", SentenceManifest).space


def load_sentences(folder: Path, pages: Iterable[Page]) -> Iterator[EmbeddedPage]:
    """Join stored sentences to the pages that they were made from."""
    sentence_space(folder)
    vectors = read_vectors(folder / "vectors.npy")
    stored = read_records(folder / "sentences.jsonl", _Sentences)
    row = 0
    for page in pages:
        sentences = next(stored, None)
        if sentences is None or sentences.page_id != page.id:
            raise ClaimseekError(f"{folder} was made from other pages: run `dvc repro embed`")
        yield EmbeddedPage(page, sentences.spans, vectors[row : row + len(sentences.spans)])
        row += len(sentences.spans)


def _embed_block(block: list[tuple[Page, list[Span]]], encoder: Encoder) -> Iterator[EmbeddedPage]:
    vectors = encoder.documents([span.of(page.text) for page, spans in block for span in spans])
    row = 0
    for page, spans in block:
        yield EmbeddedPage(page, spans, vectors[row : row + len(spans)])
        row += len(spans)
