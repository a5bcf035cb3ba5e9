"""Sources that speak of a claim, and that the budget of words has left without a say."""

from collections.abc import Iterable, Sequence

import numpy as np

from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.relevance import closest_sentence, speaks_of
from claimseek.evidence.selection import quote
from claimseek.records import Claim, Evidence
from claimseek.storage.vectors import Vectors


def unquoted_sources(
    claim: Claim, query: Vectors, pages: Iterable[EmbeddedPage], quoted: Sequence[Evidence]
) -> tuple[list[Evidence], list[Evidence]]:
    """Each such page's closest sentence: those that are new, and those that repeat a quote."""
    said = [piece.quote for piece in quoted]
    new, repeated = [], []
    for page, sentences, vectors in pages:
        rows = np.flatnonzero(vectors.any(axis=1))
        texts = [sentences[row].of(page.text) for row in rows]
        best, cosine = closest_sentence(claim.text, texts, vectors[rows] @ query)
        text = texts[best]
        if not speaks_of(claim.text, text, cosine):
            continue
        piece = quote(Excerpt(page, sentences[rows[best]], cosine))
        if not any(text in each for each in said):
            said.append(text)
            new.append(piece)
        elif not any(each.page_id == piece.page_id and text in each.quote for each in quoted):
            repeated.append(piece)
    return new, repeated
