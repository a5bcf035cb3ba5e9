"""The signals by which a sentence is worth quoting, given those that are quoted already."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.cover.needs import Needs, stem_set
from claimseek.evidence.cover.rows import row_matches
from claimseek.records import Page, Span
from claimseek.storage.vectors import unit_length
from claimseek.text.anaphora import refers_back
from claimseek.text.rows import is_row
from claimseek.text.rumours import DENIAL_REACH, denies, passes_on_rumour
from claimseek.text.sentences import CLOSING_STOP
from claimseek.text.words import count_words

Column = NDArray[np.float64]

_WORTH_ONCE_COVERED = 0.3
_FILLER_WEIGHT = 0.3
# Below one rare word, lexical matches are chance, as between two languages.
_LEAST_BEST_MATCH = 0.8
_NEARBY_SENTENCES = 4
# A text says what matters early, and a table does not. This is a middling sentence's number.
_DEPTH_OF_A_ROW = 50
_LABEL_WORDS, _SHORT_LINE_WORDS = 3, 11
_YEAR = regex.compile(r"(?<!\d)\d{4}(?!\d)")
_DIGIT = regex.compile(r"\d")


class Sentence(NamedTuple):
    """A sentence, with its number in its page."""

    page: Page
    number: int
    span: Span

    @property
    def text(self) -> str:
        """What it says."""
        return self.span.of(self.page.text)

    @property
    def ends_line(self) -> bool:
        """Whether a heading, list item or paragraph ends with it."""
        return self.page.text[self.span.end : self.span.end + 1] in ("", "\n", "\r")

    def goes_on(self, before: "Sentence") -> bool:
        """Whether the two make one quote, which has one page and, in a table, one row."""
        if not self.number or is_row(self.text) or is_row(before.text):
            return False
        return self.page.places(self.span)[0].page == self.page.places(before.span)[0].page


class Signals:
    """One row for each sentence of some pages. Each signal is a column."""

    def __init__(self, needs: Needs, pages: Sequence[EmbeddedPage]) -> None:
        self.sentences = [
            Sentence(each.page, number, span)
            for each in pages
            for number, span in enumerate(each.sentences)
        ]
        texts = [sentence.text for sentence in self.sentences]
        self._texts = np.array(texts, dtype=object)
        vectors = np.concatenate([each.vectors for each in pages])
        self.words = np.array([max(1, count_words(text)) for text in texts])
        self.similarity = vectors @ needs.whole
        self._numbers = np.array([sentence.number for sentence in self.sentences])
        self._page_starts = np.arange(len(texts)) - self._numbers
        self._is_row = np.array(list(map(is_row, texts)), bool)
        self._subjects = np.array([hash(text.partition(" | ")[0]) for text in texts])
        self._ends_line = np.array([sentence.ends_line for sentence in self.sentences])
        self._has_stem = np.array([_matches(text, needs) for text in texts], float)
        self.antecedents = self._antecedents(texts)
        for row, antecedent in self.antecedents.items():
            self._has_stem[row] = np.maximum(self._has_stem[row], self._has_stem[antecedent])
        self.denials = self._denials(texts)
        self._kinds = np.array(list(needs.stems.values()), dtype=str)
        size = len(texts) + 1
        self._rarity = np.log(size / (self._has_stem.sum(axis=0) + 0.5)) / np.log(2 * size)
        self._part_similarity = vectors @ needs.parts.T
        self._fixed = self._lexical(texts) | self._form(needs.text, texts)
        self._fixed |= {
            "meaning": self.similarity - self.similarity.max(),
            "meaning_of_a_part": (self._part_similarity - self._part_similarity.max(0)).max(1),
            "meaning_of_context": vectors @ needs.context,
            "typical_of_pages": vectors @ unit_length(vectors.mean(axis=0)),
        }

    def given(self, chosen: Sequence[int]) -> dict[str, Column]:
        """All signals, when the rows `chosen` are quoted already."""
        rows = list(chosen)
        worth = self._rarity * _WORTH_ONCE_COVERED ** self._has_stem[rows].sum(axis=0)
        parts = self._part_similarity
        met = parts[rows].max(axis=0) if rows else np.median(parts, axis=0)
        is_chosen = np.zeros(len(self.sentences))
        is_chosen[rows] = 1
        runs_on = ~self._ends_line
        return self._fixed | {
            "new_numbers": np.sqrt(self._has_stem @ (worth * (self._kinds == "number"))),
            "new_names": np.sqrt(self._has_stem @ (worth * (self._kinds == "name"))),
            "new_words": np.sqrt(self._has_stem @ (worth * (self._kinds == "word"))),
            "new_meaning": (parts - met).clip(min=0).max(axis=1),
            "near_chosen": self._nearness(rows),
            "in_line_with_chosen": np.maximum(
                self._shifted(is_chosen * runs_on, 1), self._shifted(is_chosen, -1) * runs_on
            ),
        }

    def copies(self, row: int) -> list[int]:
        """The same sentence on other pages, which would say nothing new."""
        if row in self.antecedents:
            return []
        same = (self._texts == self._texts[row]) & (self._page_starts != self._page_starts[row])
        return list(np.flatnonzero(same))

    def _antecedents(self, texts: list[str]) -> dict[int, int]:
        """For each sentence that opens with a pronoun, the sentence or heading that it leans on.

        The two are quoted together, so the first is matched by the words of both.
        """
        found: dict[int, int] = {}
        for row, sentence in enumerate(self.sentences):
            if sentence.number and refers_back(texts[row], sentence.page.language):
                antecedent = found.get(row - 1, row - 1)
                found[row] = antecedent if row - antecedent <= _NEARBY_SENTENCES else row - 1
        return found

    def _denials(self, texts: list[str]) -> dict[int, int]:
        """For each rumour that its page goes on to deny, the sentence that does so."""
        return {
            row: later
            for row, text in enumerate(texts)
            if passes_on_rumour(text)
            for later in reversed(range(row + 1, min(row + 1 + DENIAL_REACH, len(texts))))
            if self._page_starts[later] == self._page_starts[row] and denies(texts[later])
        }

    def _lexical(self, texts: list[str]) -> dict[str, Column]:
        weights = self._rarity * np.where(self._kinds == "filler", _FILLER_WEIGHT, 1)
        match = self._has_stem @ weights
        match /= max(match.max(), _LEAST_BEST_MATCH)
        is_heading = self._ends_line & (self.words <= _SHORT_LINE_WORDS)
        is_heading &= [not CLOSING_STOP.search(text) for text in texts]
        rows = np.arange(len(texts))
        heading = np.maximum.accumulate(np.where(is_heading, rows, -1))
        has_heading = (heading >= self._page_starts) & ~is_heading
        offsets = [by for by in range(-_NEARBY_SENTENCES, _NEARBY_SENTENCES + 1) if by]
        around = {
            "match_of_previous": self._shifted(match, 1),
            "match_of_next": self._shifted(match, -1),
            "match_nearby": np.mean([self._shifted(match, by) for by in offsets], axis=0),
            "match_of_heading": match[heading] * has_heading,
        }
        # A table's row has its context in it, and its neighbours are about other things.
        return {"match": match} | {
            name: np.where(self._is_row, match, column) for name, column in around.items()
        }

    def _form(self, claim: str, texts: list[str]) -> dict[str, Column]:
        has_year = np.array([bool(_YEAR.search(text)) for text in texts])
        years_so_far = np.cumsum(has_year)
        years_so_far -= (years_so_far - has_year)[self._page_starts]
        # A page's first short line with a year is its date, which "on Monday" depends on.
        date_line = has_year * (self.words <= _SHORT_LINE_WORDS) / np.sqrt(1 + years_so_far)
        has_digit = np.array([bool(_DIGIT.search(text)) for text in texts], float)
        return {
            "depth": np.log1p(
                np.where(self._is_row, self._numbers.clip(max=_DEPTH_OF_A_ROW), self._numbers)
            ),
            "label": (self.words <= _LABEL_WORDS).astype(float),
            "date_line": date_line * bool(_YEAR.search(claim)),
            "any_number": has_digit * bool(_DIGIT.search(claim)),
        }

    def _shifted(self, column: Column, by: int) -> Column:
        """Each row gets the value from `by` rows above, or zero if that is in another page."""
        source = np.arange(len(column)) - by
        inside = source.clip(0, len(column) - 1)
        same_page = (source == inside) & (self._page_starts[inside] == self._page_starts)
        return np.where(same_page, column[inside], 0.0)

    def _nearness(self, rows: list[int]) -> Column:
        """To the nearest of the rows in the same page. In a table, only a row's own lines count."""
        if not rows:
            return np.zeros(len(self.sentences))
        every, chosen = np.arange(len(self.sentences)), np.sort(rows)
        following = np.searchsorted(chosen, every)
        beside = chosen[np.stack([following - 1, following]).clip(0, len(chosen) - 1)]
        same_page = self._page_starts[beside] == self._page_starts
        counts = same_page & (~self._is_row | (self._subjects[beside] == self._subjects))
        return np.asarray((np.exp(-np.abs(beside - every) / _NEARBY_SENTENCES) * counts).max(0))


def _matches(sentence: str, needs: Needs) -> Sequence[float]:
    if is_row(sentence):
        return row_matches(sentence, needs)
    own = stem_set(sentence)
    return [stem in own for stem in needs.stems]
