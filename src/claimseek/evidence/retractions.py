"""Denials, corrections, ratings and headings of myths, which the budget of words has left out."""

import logging
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice

import regex

from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.cover.needs import stem_set
from claimseek.evidence.cover.signals import Sentence
from claimseek.evidence.relevance import content_stems, speaks_of
from claimseek.evidence.retraction_kinds import (
    DENIAL,
    HEADING,
    NONE,
    NOTICE,
    RetractionKinds,
    without_shouting,
)
from claimseek.evidence.selection import quote
from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Evidence
from claimseek.storage.vectors import Vectors
from claimseek.text.rows import is_row
from claimseek.text.rumours import DENIAL_REACH, negates
from claimseek.text.sentences import CLOSING_STOP
from claimseek.text.words import count_words

_MOST_A_PAGE = 2
# These count sentences.
_TOP, _FOOT, _SECTION = 5, 8, 60
# These count words.
_LABEL, _HEADING = 3, 12
_SHARED_STEMS, _SHARED_MEANING = 2, 0.5
_MOST_SHARING = 20
_LABELLED = regex.compile(r"(\p{L}[^:\uff1a]{0,30})(?::\s|\uff1a)\s*\S")
_NUMBERED = regex.compile(r"\W*(?:\w+\s)?#?\d+[.):]")

log = logging.getLogger(__name__)


def places_of_retractions(row: int, size: int) -> list[int]:
    """Where a page of `size` sentences most often takes one back: its top, its foot, and nearby."""
    every = range(size)
    nearby = every[max(0, row - _TOP) : row + DENIAL_REACH + 1]
    return sorted({*every[:_TOP], *every[-_FOOT:], *nearby} - {row})


class _Outline:
    """A page's sentences, and what their form says of them."""

    def __init__(self, embedded: EmbeddedPage) -> None:
        self.page = embedded.page
        self.sentences = [Sentence(self.page, *each) for each in enumerate(embedded.sentences)]
        self.texts = [sentence.text for sentence in self.sentences]
        self.stems = list(map(stem_set, self.texts))
        original = self.page.original
        self._spans = [original.behind(s) if original else s for s in embedded.sentences]
        self.labels = [(found := _LABELLED.match(t)) and found[1].casefold() for t in self.texts]
        self.label_counts = Counter(filter(None, self.labels))

    def rows_of(self, piece: Evidence) -> range:
        first = bisect_right(self._spans, piece.start, key=lambda span: span.end)
        return range(first, bisect_left(self._spans, piece.end, key=lambda span: span.start))

    def is_bare(self, row: int) -> bool:
        """Whether it is a label alone, such as "Correction:"."""
        return count_words(self.texts[row]) <= _LABEL and not self.labels[row]

    @cached_property
    def headings(self) -> list[int]:
        """Those that open a section. An item of a list, numbered or not, goes on with one."""
        items = {block.span.end for block in self.page.blocks if block.kind == "item"}
        return [
            row
            for row, (sentence, text) in enumerate(zip(self.sentences, self.texts, strict=True))
            if sentence.ends_line and sentence.span.end not in items
            if count_words(text) <= _HEADING or text.endswith(":")
            if not (CLOSING_STOP.search(text) or _NUMBERED.match(text) or is_row(text))
        ]


class _Quoting:
    """A page as it is quoted for one claim. Rows are the numbers of its sentences."""

    def __init__(self, claim: str, outline: _Outline, cosines: Vectors, quoted: set[int]) -> None:
        self.outline, self.cosines, self.quoted = outline, cosines, quoted
        self._claim = claim
        self._size, stems = len(outline.texts), content_stems(claim)
        self._shared = [len(own.intersection(stems)) for own in outline.stems]
        best = max(quoted, key=lambda row: cosines[row] + self._shared[row] / max(1, len(stems)))
        self._anchors = {best} | {
            row for row in quoted if speaks_of(claim, outline.texts[row], float(cosines[row]))
        }
        self.is_about_the_claim = self._shares(best)

    def suspects(self) -> list[int]:
        """The rows whose place, form or words make them worth a vector."""
        outline, every = self.outline, range(self._size)
        sharing = sorted(filter(self._shares, every), key=lambda row: -self._shared[row])
        rows = {*every[:_TOP], *every[-_FOOT:], *sharing[:_MOST_SHARING], *self.quoted}
        for anchor in self._anchors:
            after = every[anchor + 1 : anchor + 1 + _SECTION]
            rows.update(every[max(0, anchor - 1) : anchor], after[:DENIAL_REACH])
            rows.update(self._heading_of(anchor))
            rows.update(row for row in after if outline.labels[row] or outline.is_bare(row))
        return sorted(row for row in rows - self._anchors if not is_row(outline.texts[row]))

    def negates_the_claim(self, row: int) -> bool:
        """A plain "It was never sold" is a denial only by its place and its matter."""
        text, cosine = self.outline.texts[row], float(self.cosines[row])
        follows = row not in self.quoted and bool(self._since_anchor(row))
        return follows and negates(text) and speaks_of(self._claim, text, cosine)

    def rank(self, row: int) -> tuple[bool, bool, int]:
        """First what follows the claim's sentence, then what shares its matter, then the near."""
        distance = min(abs(row - anchor) for anchor in self._anchors)
        return not self._since_anchor(row), not self._shares(row), distance

    def passage(self, row: int, kind: str) -> list[int]:
        """What to quote for a sentence of this kind. Nothing, if it answers something else."""
        if kind == HEADING and self.outline.sentences[row].ends_line:
            return self._as_heading(row)
        if kind == NOTICE and not self._is_of_another_item(row):
            return self._as_notice(row)
        if between := self._since_anchor(row):
            return between
        # The reader joins the quotes, so a denial brings the sentence that it answers.
        if self._shares(row) or row in self.quoted or row == self._size - 1:
            return [max(0, row - 1), row]
        return []

    def _as_heading(self, row: int) -> list[int]:
        """With its first item and its section's end, so that it heads no more than it does."""
        own = [each for anchor in self._anchors for each in self._heading_of(anchor)]
        if not (row == 0 or row in own or row + 1 in self._anchors or row in self.quoted):
            return []
        ends = [each for each in self.outline.headings if row < each < max(self.quoted)]
        return [row, *self._next(row), *ends[:1], *(each for each in own if each > row)]

    def _as_notice(self, row: int) -> list[int]:
        goes_on = self.outline.is_bare(row) or not self.outline.sentences[row].ends_line
        notice = [row, *(self._next(row) if goes_on else [])]
        if between := self._since_anchor(row):
            return between + notice
        if row < _TOP or self._shares(row):
            return notice
        # A rating is about the title at a page's foot, and elsewhere about what it follows.
        return [0 if row >= self._size - _FOOT else row - 1, *notice]

    def _is_of_another_item(self, row: int) -> bool:
        """Of a page's several "Rating:" lines, the claim's own is the first that follows it."""
        labels = self.outline.labels
        if self.outline.label_counts[labels[row] or ""] <= 1:
            return False
        return all(a > row or labels[row] in labels[a + 1 : row] for a in self._anchors)

    def _since_anchor(self, row: int) -> list[int]:
        """The rows from a sentence about the claim up to this one, if it follows closely."""
        near = [anchor for anchor in self._anchors if 0 < row - anchor <= DENIAL_REACH]
        return list(range(max(near) + 1, row + 1)) if near else []

    def _heading_of(self, row: int) -> list[int]:
        above = bisect_left(self.outline.headings, row)
        return self.outline.headings[max(0, above - 1) : above]

    def _next(self, row: int) -> list[int]:
        return [row + 1] if row + 1 < self._size else []

    def _shares(self, row: int) -> bool:
        return self._shared[row] >= _SHARED_STEMS or bool(self.cosines[row] >= _SHARED_MEANING)


@cache
def _say_once_that_words_decide(model: str) -> None:
    log.info("With %s, denials are found by a list of words alone.", model)


class RetractionFinder:
    """Finds, in each quoted page, the sentences that may take back what is quoted."""

    def __init__(self, encoder: Encoder, kinds: RetractionKinds) -> None:
        self._encoder, self._kinds = encoder, kinds
        self._outlines: dict[str, _Outline] = {}
        self._applies = kinds.applies_to(encoder.space)
        if not self._applies:
            _say_once_that_words_decide(encoder.space.model)

    def unquoted(
        self,
        claim: Claim,
        query: Vectors,
        pages: Iterable[EmbeddedPage],
        quoted: Sequence[Evidence],
    ) -> Iterator[Evidence]:
        """Each such sentence, with those that it cannot be understood without."""
        if not self._applies:
            return
        for embedded in pages:
            page = embedded.page
            page_id = page.original.page.id if page.original else page.id
            if not (pieces := [piece for piece in quoted if piece.page_id == page_id]):
                continue
            if page.id not in self._outlines:
                self._outlines[page.id] = _Outline(embedded)
            outline = self._outlines[page.id]
            rows = {row for piece in pieces for row in outline.rows_of(piece)}
            quoting = _Quoting(claim.text, outline, embedded.vectors @ query, rows)
            # What a page takes back is beside the point if the page is.
            if pieces[0] is quoted[0] or quoting.is_about_the_claim:
                yield from self._additions(quoting, query)

    def _additions(self, quoting: _Quoting, query: Vectors) -> Iterator[Evidence]:
        outline = quoting.outline
        if not (suspects := quoting.suspects()):
            return
        # The shortlist has left most of a long page without vectors.
        vectors = self._encoder.documents(
            [without_shouting(outline.texts[row]) for row in suspects]
        )
        quoting.cosines[suspects] = vectors @ query
        kinds = zip(suspects, self._kinds.of(vectors), strict=True)
        found = dict.fromkeys(filter(quoting.negates_the_claim, suspects), DENIAL)
        found |= {row: kind for row, kind in kinds if kind != NONE}
        ranked = sorted(found, key=quoting.rank)
        lacking = (set(quoting.passage(row, found[row])) - quoting.quoted for row in ranked)
        added = {row for rows in islice(filter(None, lacking), _MOST_A_PAGE) for row in rows}
        for row in sorted(added):
            cosine = round(float(quoting.cosines[row]), 6)
            yield quote(Excerpt(outline.page, outline.sentences[row].span, cosine))
