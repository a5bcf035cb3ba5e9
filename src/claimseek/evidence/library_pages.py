"""Which pages of a library are read for a claim, and which of their sentences."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from claimseek.corpus.library import Candidate, Library
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.cover.needs import near_context
from claimseek.evidence.objections import Stance, retractions_in, stance_of
from claimseek.evidence.relevance import closest_sentence, may_paraphrase, speaks_of
from claimseek.evidence.retraction_kinds import RetractionKinds
from claimseek.records import Claim, Page
from claimseek.storage.vectors import Vectors

Standing = Literal["source", "copy", "barred"]
"""What a page is to a claim. A copy of the document is read, but takes no source's place."""

_CLOSE_PAGES, _MOST_PAGES, _KEPT_FOR_AN_OBJECTION = 10, 20, 5
# The search ends when it has passed over so many pages.
_MOST_UNRELATED, _MOST_REPEATING = 60, 500
_SHARE_OF_THE_BEST_WORDS, _BEHIND_THE_BEST_MEANING = 0.8, 0.05
_SHARE_OF_THE_BEST_OF_BOTH, _COSINE_BY_CHANCE = 0.87, 0.1
_BEHIND_IN_OTHER_WORDS = 0.15
_MOST_OF_A_STANCE = 3
_NEAREST_SENTENCES = 150


class _Taken(NamedTuple):
    """A page that will be read, with the number of its closest sentence."""

    candidate: Candidate
    embedded: EmbeddedPage
    closest: int


def pages_to_read(
    claim: Claim,
    query: Vectors,
    library: Library,
    standing: Callable[[Page], Standing],
    kinds: RetractionKinds | None,
) -> Iterator[EmbeddedPage]:
    """The pages that match nearly as well as the best, and a sentence or two of some others.

    Searched in full, the others would take the budget of words from the page that has the answer.
    """
    best = _Best()
    for candidate, embedded, closest in list(_taken(claim, query, library, standing, kinds, best)):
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


class _Places:
    """Few pages of a stance are taken, and some places are kept for each kind of objection."""

    def __init__(self) -> None:
        self.taken = 0
        self._stances: Counter[Stance] = Counter()
        self._kept: Counter[str | None] = Counter()

    def admit(self, stance: Stance) -> bool:
        has_room = self.taken < _MOST_PAGES or (
            stance.objection is not None and self._kept[stance.objection] < _KEPT_FOR_AN_OBJECTION
        )
        return has_room and self._stances[stance] < _MOST_OF_A_STANCE

    def give(self, stance: Stance) -> None:
        self._kept[stance.objection] += self.taken >= _MOST_PAGES
        self._stances[stance] += 1
        self.taken += 1


def _taken(
    claim: Claim,
    query: Vectors,
    library: Library,
    standing: Callable[[Page], Standing],
    kinds: RetractionKinds | None,
    best: _Best,
) -> Iterator[_Taken]:
    """Those close to the best, those that speak of the claim, and one that may paraphrase it.

    Pages that agree do not end the search, so that many of them hide none that objects.
    """
    places, copies = _Places(), Counter[Stance]()
    unrelated = repeating = 0
    has_a_paraphrase = False
    for candidate in library.search(claim.text, query, near_context(claim)):
        if unrelated == _MOST_UNRELATED or repeating == _MOST_REPEATING:
            return
        row, cosine = closest_sentence(claim.text, candidate.sentences, candidate.cosines)
        sentence, number = candidate.sentences[row], candidate.numbers[row]
        stance, speaks = stance_of(sentence, claim.text), speaks_of(claim.text, sentence, cosine)
        is_close = best.has_the_words(candidate) or best.has_the_meaning(candidate)
        is_wanted = is_close and places.taken < _CLOSE_PAGES
        if speaks and kinds and not (is_wanted or places.admit(stance)):
            retractions = retractions_in(library, candidate, number, kinds)
            stance = Stance(retractions=retractions) if retractions else stance
        has_a_say = speaks and places.admit(stance)
        is_near = cosine > best.meaning - _BEHIND_IN_OTHER_WORDS
        paraphrases = not has_a_say and is_near and may_paraphrase(claim.text, sentence, cosine)
        if not (is_wanted or has_a_say or (paraphrases and not has_a_paraphrase)):
            repeating += speaks
            unrelated += not speaks
        elif embedded := library.read(candidate):
            match standing(embedded.page):
                case "source":
                    best.add(candidate)
                    places.give(stance)
                    has_a_paraphrase |= paraphrases
                    yield _Taken(candidate, embedded, number)
                case "copy" if copies[stance] < _MOST_OF_A_STANCE:
                    copies[stance] += 1
                    yield _Taken(candidate, embedded, number)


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
