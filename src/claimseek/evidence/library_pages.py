"""Which pages of a library are read for a claim, and which of their sentences."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np

from claimseek.corpus.library import Library
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.cover.needs import stem_set
from claimseek.evidence.relevance import closest_sentence, content_stems, speaks_of
from claimseek.records import Claim, Page
from claimseek.storage.vectors import Vectors
from claimseek.text.rumours import denies, negates

Standing = Literal["source", "copy", "barred"]
"""What a page is to a claim. A copy of the document is read, but takes no source's place."""

_CLOSE_PAGES, _MOST_PAGES, _CANDIDATES = 10, 20, 60
_SHARE_OF_THE_BEST_WORDS, _BEHIND_THE_BEST_MEANING = 0.7, 0.05
_MOST_OF_A_KIND = 3
_NEAREST_SENTENCES = 150


def pages_to_read(
    claim: Claim, query: Vectors, library: Library, standing: Callable[[Page], Standing]
) -> Iterator[EmbeddedPage]:
    """The pages that match nearly as well as the best, and others that speak of the claim.

    Of the others only a few of a kind are read, so that many that agree hide none that objects.
    """
    best_words = best_meaning = 0.0
    taken = passed_over = 0
    kinds: Counter[object] = Counter()
    for candidate in library.search(claim.text, query):
        if taken == _MOST_PAGES or taken + passed_over == _CANDIDATES:
            return
        match = candidate.match
        is_close = (
            not taken
            or match.by_words > _SHARE_OF_THE_BEST_WORDS * best_words
            or match.by_meaning > best_meaning - _BEHIND_THE_BEST_MEANING
        )
        best, cosine = closest_sentence(claim.text, candidate.sentences, candidate.vectors @ query)
        sentence = candidate.sentences[best]
        kind = _kind(claim, sentence)
        has_a_say = kinds[kind] < _MOST_OF_A_KIND and speaks_of(claim.text, sentence, cosine)
        if not ((is_close and taken < _CLOSE_PAGES) or has_a_say):
            passed_over += 1
        elif embedded := library.read(candidate):
            match standing(embedded.page):
                case "source":
                    best_words = max(best_words, match.by_words)
                    best_meaning = max(best_meaning, match.by_meaning)
                    taken += 1
                    kinds[kind] += 1
                    yield _shortlisted(embedded, query, candidate.numbers)
                case "copy" if kinds["copy", kind] < _MOST_OF_A_KIND:
                    kinds["copy", kind] += 1
                    yield _shortlisted(embedded, query, candidate.numbers)


def _kind(claim: Claim, sentence: str) -> object:
    """Sentences that have the same of the claim's words, and no "not", mostly say the same."""
    shared = stem_set(sentence).intersection(content_stems(claim.text))
    return shared, negates(sentence) or denies(sentence)


def _shortlisted(embedded: EmbeddedPage, query: Vectors, found: list[int]) -> EmbeddedPage:
    """The page with zero vectors for all but its likeliest sentences and their neighbours."""
    nearest = np.argsort(-(embedded.vectors @ query))[:_NEAREST_SENTENCES]
    rows = np.add.outer([*nearest, *found], [-1, 0, 1]).clip(0, len(embedded.sentences) - 1)
    vectors = np.zeros(embedded.vectors.shape, np.float32)
    vectors[rows] = embedded.vectors[rows]
    return embedded._replace(vectors=vectors)
