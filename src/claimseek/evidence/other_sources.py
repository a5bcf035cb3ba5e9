"""Sources that speak of a claim, and that the budget of words has left without a say."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.relevance import closest_sentence, speaks_of
from claimseek.evidence.selection import quote
from claimseek.records import Claim, Evidence
from claimseek.storage.vectors import Vectors


def unquoted_sources(
    claim: Claim, query: Vectors, pages: Iterable[EmbeddedPage], quoted: Sequence[Evidence]
) -> Iterator[Evidence]:
    """Each such page's closest sentence, unless the evidence says the very same already."""
    said = [piece.quote for piece in quoted]
    for page, sentences, vectors in pages:
        rows = np.flatnonzero(vectors.any(axis=1))
        texts = [sentences[row].of(page.text) for row in rows]
        best, cosine = closest_sentence(claim.text, texts, vectors[rows] @ query)
        text = texts[best]
        if speaks_of(claim.text, text, cosine) and not any(text in each for each in said):
            said.append(text)
            yield quote(Excerpt(page, sentences[rows[best]], cosine))
