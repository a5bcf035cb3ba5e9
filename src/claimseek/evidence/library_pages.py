"""Which pages of a library are read for a claim, and which of their sentences."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from claimseek.corpus.library import Candidate, Library
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.cover.needs import near_context, stem_set
from claimseek.evidence.relevance import closest_sentence, content_stems, may_paraphrase, speaks_of
from claimseek.records import Claim, Page
from claimseek.storage.vectors import Vectors
from claimseek.text.rumours import denies, negates

Standing = Literal["source", "copy", "barred"]
"""What a page is to a claim. A copy of the document is read, but takes no source's place."""

_CLOSE_PAGES, _MOST_PAGES, _CANDIDATES = 10, 20, 60
_SHARE_OF_THE_BEST_WORDS, _BEHIND_THE_BEST_MEANING = 0.8, 0.05
_SHARE_OF_THE_BEST_OF_BOTH, _COSINE_BY_CHANCE = 0.87, 0.1
_BEHIND_IN_OTHER_WORDS = 0.15
_MOST_OF_A_KIND = 3
_NEAREST_SENTENCES = 150


class _Taken(NamedTuple):
    """A page that will be read, with the number of its closest sentence."""

    candidate: Candidate
    embedded: EmbeddedPage
    closest: int


def pages_to_read(
    claim: Claim, query: Vectors, library: Library, standing: Callable[[Page], Standing]
) -> Iterator[EmbeddedPage]:
    """The pages that match nearly as well as the best, and a sentence or two of some others.

    Searched in full, the others would take the budget of words from the page that has the answer.
    """
    best = _Best()
    for candidate, embedded, closest in list(_taken(claim, query, library, standing, best)):
        is_foreign = candidate.language != claim.language
        if best.has_both(candidate) or (
            best.has_the_meaning(candidate) and (is_foreign or not best.words)
        ):
            yield _only(embedded, _likeliest(embedded, query, library.numbers(candidate)))
        else:
            yield _only(embedded, [closest, int((embedded.vectors @ query).argmax())])


class _Best:
    """The best scores among the pages that may be used."""

    words, meaning, both = 0.0, -1.0, 0.0

    def add(self, candidate: Candidate) -> None:
        self.words = max(self.words, candidate.match.by_words)
        self.meaning = max(self.meaning, candidate.cosine)
        self.both = max(self.both, _both(candidate))

    def has_the_words(self, candidate: Candidate) -> bool:
        return candidate.match.by_words > _SHARE_OF_THE_BEST_WORDS * self.words

    def has_the_meaning(self, candidate: Candidate) -> bool:
        return candidate.cosine > self.meaning - _BEHIND_THE_BEST_MEANING

    def has_both(self, candidate: Candidate) -> bool:
        return _both(candidate) > _SHARE_OF_THE_BEST_OF_BOTH * self.both


def _both(candidate: Candidate) -> float:
    return candidate.match.by_words * sqrt(max(candidate.cosine, _COSINE_BY_CHANCE))


def _taken(
    claim: Claim,
    query: Vectors,
    library: Library,
    standing: Callable[[Page], Standing],
    best: _Best,
) -> Iterator[_Taken]:
    """Those close to the best, those that speak of the claim, and one that may paraphrase it.

    Only a few of a kind are taken, so that many that agree hide none that objects.
    """
    taken = passed_over = 0
    kinds: Counter[object] = Counter()
    for candidate in library.search(claim.text, query, near_context(claim)):
        if taken == _MOST_PAGES or taken + passed_over == _CANDIDATES:
            return
        row, cosine = closest_sentence(claim.text, candidate.sentences, candidate.cosines)
        sentence = candidate.sentences[row]
        kind = _kind(claim, sentence)
        is_close = best.has_the_words(candidate) or best.has_the_meaning(candidate)
        has_a_say = kinds[kind] < _MOST_OF_A_KIND and speaks_of(claim.text, sentence, cosine)
        is_near = cosine > best.meaning - _BEHIND_IN_OTHER_WORDS
        if not has_a_say and is_near and may_paraphrase(claim.text, sentence, cosine):
            kind, has_a_say = "paraphrase", not kinds["paraphrase"]
        if not ((is_close and taken < _CLOSE_PAGES) or has_a_say):
            passed_over += 1
        elif embedded := library.read(candidate):
            match standing(embedded.page):
                case "source":
                    best.add(candidate)
                    taken += 1
                    kinds[kind] += 1
                    yield _Taken(candidate, embedded, candidate.numbers[row])
                case "copy" if kinds["copy", kind] < _MOST_OF_A_KIND:
                    kinds["copy", kind] += 1
                    yield _Taken(candidate, embedded, candidate.numbers[row])


def _kind(claim: Claim, sentence: str) -> object:
    """Sentences that have the same of the claim's words, and no "not", mostly say the same."""
    shared = stem_set(sentence).intersection(content_stems(claim.text))
    return shared, negates(sentence) or denies(sentence)


def _likeliest(embedded: EmbeddedPage, query: Vectors, found: list[int]) -> list[int]:
    """The sentences that were found, the nearest in meaning, and their neighbours."""
    nearest = np.argsort(-(embedded.vectors @ query))[:_NEAREST_SENTENCES]
    return [int(number) + step for number in (*nearest, *found) for step in (-1, 0, 1)]


def _only(embedded: EmbeddedPage, numbers: list[int]) -> EmbeddedPage:
    """The page with zero vectors for all other sentences, which are then not searched."""
    rows = np.clip(numbers, 0, len(embedded.sentences) - 1)
    vectors = np.zeros(embedded.vectors.shape, np.float32)
    vectors[rows] = embedded.vectors[rows]
    return embedded._replace(vectors=vectors)
