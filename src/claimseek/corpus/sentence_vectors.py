"""Pages split into sentences and embedded once, for every chunker and setting."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from claimseek.blocks import text_blocks
from claimseek.models.encoder import Encoder
from claimseek.records import Page, Span
from claimseek.storage.vectors import Vectors
from claimseek.text.sentences import split_sentences


class EmbeddedPage(NamedTuple):
    """A page, its sentences, and a vector for each."""

    page: Page
    sentences: list[Span]
    vectors: Vectors

    @property
    def numbers_with_vectors(self) -> list[int]:
        """A sentence that a shortlist has passed over has zeros."""
        return list(map(int, np.flatnonzero(self.vectors.any(axis=1))))


def embed_pages(pages: Iterable[Page], encoder: Encoder) -> Iterator[EmbeddedPage]:
    """Split and embed pages, in order."""
    for block in text_blocks(pages):
        split = [split_sentences(page.text, page.language) for page in block]
        pairs = list(zip(block, split, strict=True))
        vectors = encoder.documents([span.of(page.text) for page, spans in pairs for span in spans])
        row = 0
        for page, spans in pairs:
            yield EmbeddedPage(page, spans, vectors[row : row + len(spans)])
            row += len(spans)


def unsearched_pages(pages: Iterable[Page]) -> Iterator[EmbeddedPage]:
    """Pages that will be read whole, and so need neither sentences nor vectors."""
    return (EmbeddedPage(page, [], np.empty((0, 0), dtype=np.float32)) for page in pages)
