"""A first pass by words alone, which spares the embedder the sentences that cannot matter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from math import log, sqrt

import numpy as np

from claimseek.corpus.sentence_vectors import EmbeddedPage, embed_pages
from claimseek.evidence.cover.greedy import choose
from claimseek.evidence.cover.needs import Needs, stem_set, wording_needs
from claimseek.evidence.cover.signals import Signals
from claimseek.evidence.relevance import (
    content_stems,
    may_paraphrase,
    shared_stems,
    speaks_of,
    stems_needed,
)
from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Page
from claimseek.storage.vectors import Vectors
from claimseek.text.language import detect_language, is_mostly_latin
from claimseek.text.rows import is_row
from claimseek.text.sentences import split_sentences
from claimseek.text.words import count_words

_MOST_PAGES = 10
# The language of a shorter sentence is a guess, unless its script is another.
_WORDS_TO_TELL_A_LANGUAGE = 10
_LEAST_SHARED_STEMS = 2
# So much is embedded in about ten seconds, once.
_CHARACTERS_WORTH_EMBEDDING = 150_000

Shortlist = dict[str, Sequence[int]]
"""The numbers of the sentences that are worth embedding, by page id, if a page has any."""


class Shortlister:
    """Words say nothing across languages, so all text in another than the claim's is kept."""

    def __init__(self, pages: Mapping[str, Page], encoder: Encoder, words: int | None) -> None:
        self._pages, self._encoder, self._words = pages, encoder, words
        self.sentences = {id_: split_sentences(p.text, p.language) for id_, p in pages.items()}
        self._places: dict[str, dict[str, list[int]]] = {}
        self._strays: dict[str, list[int]] = {}
        self._vectors: dict[str, Vectors] = {}

    def shortlist(self, claim: Claim, page_ids: Sequence[str]) -> Shortlist:
        """The choice depends on no other claim."""
        everything: Shortlist = {page: range(len(self.sentences[page])) for page in page_ids}
        alike = [page for page in page_ids if self._pages[page].language == claim.language]
        if not (self._words and alike):
            return everything
        needs = wording_needs(claim)
        likeliest = self._likeliest_pages(needs, alike)
        unread = [self._without_vectors(page) for page in likeliest]
        signals = Signals(needs, unread)
        if not any(
            shared_stems(claim.text, s.text) >= _LEAST_SHARED_STEMS for s in signals.sentences
        ):
            # The claim may be a paraphrase, which only its meaning can find.
            return everything
        words = round(self._words * sqrt(len(likeliest)))
        kept = {page: set(self._stray_sentences(page)) for page in alike}
        for page in alike:
            kept[page].update(self._closest_in_words(claim, page))
        for row in _best_rows(signals, words):
            kept[signals.sentences[row].page.id].add(signals.sentences[row].number)
        documents = (page for page in alike if not self._pages[page].source.startswith("passage:"))
        for page, number in self._paraphrases(claim, [p for p in documents if p not in likeliest]):
            kept[page].add(number)
        chosen = everything | {page: sorted(numbers) for page, numbers in kept.items()}
        return {page: numbers for page, numbers in chosen.items() if numbers}

    def texts(self, page: str, numbers: Iterable[int] | None = None) -> Iterator[str]:
        """Some of a page's sentences, or all."""
        spans, text = self.sentences[page], self._pages[page].text
        return (spans[n].of(text) for n in (range(len(spans)) if numbers is None else numbers))

    def _without_vectors(self, page: str) -> EmbeddedPage:
        spans = self.sentences[page]
        return EmbeddedPage(self._pages[page], spans, np.zeros((len(spans), 1), np.float32))

    def _likeliest_pages(self, needs: Needs, pages: list[str]) -> list[str]:
        """Those whose best sentence has most of the claim's rare words."""
        if len(pages) <= _MOST_PAGES:
            return pages
        places = {page: self._places_of_stems(page) for page in pages}
        size = sum(len(self.sentences[page]) for page in pages)
        rarity = {
            stem: log(size / (1 + sum(len(own.get(stem, ())) for own in places.values())))
            for stem in needs.stems
        }

        def best_match(page: str) -> float:
            matches = np.zeros(len(self.sentences[page]))
            for stem in filter(places[page].get, rarity):
                matches[places[page][stem]] += rarity[stem]
            return float(matches.max())

        return nlargest(_MOST_PAGES, pages, best_match)

    def _closest_in_words(self, claim: Claim, page: str) -> list[int]:
        """The sentence by which a page speaks of the claim, however many others do so better."""
        places = self._places_of_stems(page)
        shared = Counter(n for stem in content_stems(claim.text) for n in places.get(stem, ()))
        return [n for n, count in shared.most_common(1) if count >= stems_needed(claim.text)]

    def _paraphrases(self, claim: Claim, pages: Sequence[str]) -> Iterator[tuple[str, int]]:
        """If the pages that words have passed over are short, each one's sentence that is near."""
        if not 0 < sum(len(self._pages[p].text) for p in pages) <= _CHARACTERS_WORTH_EMBEDDING:
            return
        new = (self._pages[page] for page in pages if page not in self._vectors)
        self._vectors |= {each.page.id: each.vectors for each in embed_pages(new, self._encoder)}
        (query,) = self._encoder.queries([claim.text])
        doubtful = []
        for page in pages:
            cosines = self._vectors[page] @ query
            (text,) = self.texts(page, [best := int(cosines.argmax())])
            if speaks_of(claim.text, text, cosines[best]):
                yield page, best
            elif may_paraphrase(claim.text, text, cosines[best]):
                doubtful.append((cosines[best], page, best))
        yield from ((page, best) for _, page, best in nlargest(1, doubtful))

    def _places_of_stems(self, page: str) -> dict[str, list[int]]:
        if page not in self._places:
            places = self._places.setdefault(page, {})
            for number, text in enumerate(self.texts(page)):
                for stem in stem_set(text):
                    places.setdefault(stem, []).append(number)
        return self._places[page]

    def _stray_sentences(self, page_id: str) -> list[int]:
        """Those in another language than their page."""
        if page_id not in self._strays:
            page = self._pages[page_id]
            is_latin = is_mostly_latin(page.text)
            self._strays[page_id] = [
                number
                for number, text in enumerate(self.texts(page_id))
                if count_words(text) >= _WORDS_TO_TELL_A_LANGUAGE
                or (is_mostly_latin(text) != is_latin and any(map(str.isalpha, text)))
                if not is_row(text) and detect_language(text) != page.language
            ]
        return self._strays[page_id]


def _best_rows(signals: Signals, words: int) -> Sequence[int]:
    """What `cover` would take for a larger budget, if it knew no meaning."""
    if signals.words.sum() <= words:
        return range(len(signals.words))
    return choose(signals, np.ones(len(signals.words), bool), words)
