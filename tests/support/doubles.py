"""Stand-ins whose answers can be worked out by hand, and short ways to make records."""

import zlib

import numpy as np

from claimseek.evidence.sentence_vectors import embed_pages
from claimseek.records import Claim, Page
from claimseek.storage.vectors import VectorSpace, unit_length
from claimseek.text.lexical import terms


class WordEncoder:
    """Texts are as alike as the words that they share."""

    def __init__(self, name="words", dimensions=512):
        self.space = VectorSpace(model=name, revision=name, document_prefix="", precision="fp32")
        self.dimensions = dimensions

    def documents(self, texts):
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for term in terms(text):
                vector[zlib.crc32(term.encode()) % self.dimensions] += 1
        return unit_length(vectors)

    queries = documents


def page(text, id="page", language="en", **fields):
    return Page(id=id, source=id, text=text, language=language, **fields)


def claim(text="A claim.", id="1", language="en", **fields):
    return Claim(id=id, text=text, language=language, **fields)


def embedded(text, id="page", language="en"):
    (only,) = embed_pages([page(text, id, language)], WordEncoder())
    return only
