"""A vector for each chunk: by encoding its text, or by pooling those of its sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.corpus.settings import IndexSettings
from claimseek.models.encoder import Encoder
from claimseek.progress import progress
from claimseek.records import Chunk, Span
from claimseek.storage.vectors import Vectors, unit_length

_CHUNKS_PER_BLOCK = 1024


def chunk_vectors(
    chunks: Sequence[Chunk],
    pages: Mapping[str, EmbeddedPage],
    encoder: Encoder,
    settings: IndexSettings,
) -> Iterator[Vectors]:
    """The chunks' vectors in order, a block at a time."""
    for start in progress(range(0, len(chunks), _CHUNKS_PER_BLOCK), "Indexing", "blocks"):
        block = chunks[start : start + _CHUNKS_PER_BLOCK]
        if settings.vectors == "pooled":
            yield np.stack([pooled_vector(pages[chunk.page_id], chunk.span) for chunk in block])
        else:
            yield encoder.documents([c.span.of(pages[c.page_id].page.text) for c in block])


def sentences_within(page: EmbeddedPage, span: Span) -> range:
    """The numbers of the sentences that lie in a span, even in part."""
    first = bisect_right(page.sentences, span.start, key=lambda sentence: sentence.end)
    return range(first, bisect_left(page.sentences, span.end, key=lambda sentence: sentence.start))


def pooled_vector(page: EmbeddedPage, span: Span) -> Vectors:
    """The mean vector of a span's sentences, weighted by their length."""
    numbers = sentences_within(page, span)
    lengths = [page.sentences[number].end - page.sentences[number].start for number in numbers]
    return unit_length(np.array(lengths) @ page.vectors[numbers])
