"""A claim beside some evidence: which lines bear on which part, and which values they share."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from claimseek.evidence.cover.needs import stems
from claimseek.evidence.relevance import content_stems
from claimseek.evidence.retraction_kinds import (
    DENIAL,
    NONE,
    NOTICE,
    RetractionKinds,
    without_shouting,
)
from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Span
from claimseek.storage.vectors import Vectors
from claimseek.text.anaphora import refers_back
from claimseek.text.clauses import split_clauses
from claimseek.text.language import is_mostly_latin
from claimseek.text.lexical import terms
from claimseek.text.rumours import withdraws
from claimseek.text.values import Value, find_values
from claimseek.verdicts.features import Pair
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.checks import objections_to
from claimseek.verdicts.literal.figures import restated
from claimseek.verdicts.wording import in_a_row

_SHORTEST_NAME_STEM, _ENDING = 4, 3
_COUNTED = {"number", "year"}
_NEARBY_CHARACTERS = 400
_ALIKE = 0.7
_THE_PAGE_ITSELF = set(
    stems(
        "article study paper report story post Artikel Studie Bericht artículo estudio informe "
        "étude rapport articolo artigo estudo onderzoek artykuł badanie статья исследование"
    )
)


class Comparison:
    """A row is a line's number."""

    def __init__(self, claim: Claim, lines: Sequence[Line], encoder: Encoder) -> None:
        self.claim, self.lines = claim, lines
        self.values = find_values(claim.text, claim.language or "und")
        self.line_values = [find_values(line.text, line.language) for line in lines]
        self.line_stems = [set(stems(line.text)) for line in lines]
        self.clause_spans = split_clauses(claim.text)
        statements = [claim.text, *(span.of(claim.text) for span in self.clause_spans)]
        vectors = encoder.documents([without_shouting(line.text) for line in lines])
        self.retracting = _retracting(claim, vectors, encoder)
        """The kinds of the lines that take something back, unless the claim does so itself."""
        self.similarity = encoder.queries(statements) @ vectors.T
        """A row for the claim and one for each clause, and a column for each line."""
        self.relevance = self.similarity + np.array(list(map(self._shared_words, statements)))
        """The same, with the words that they share."""
        ranks = np.argsort(-self.relevance, axis=1, kind="stable").tolist()
        self.closest: int = ranks[0][0]
        self.clause_rows = [self.with_antecedents([*rank[:2], self.closest]) for rank in ranks[1:]]
        self.spells_names_alike = is_mostly_latin(lines[self.closest].text) == is_mostly_latin(
            claim.text
        )
        self.objections = objections_to(claim, lines)
        self._restated = sorted(restated(claim, lines))
        self.whole = self.pair(self.statement(), range(len(lines)))

    @property
    def is_disowned(self) -> bool:
        """Whether a notice or a heading names nothing in particular, and so takes back all."""
        return any(
            kind != DENIAL and not self._names_its_matter(row)
            for row, kind in self.retracting.items()
        )

    @property
    def is_withdrawn(self) -> bool:
        """Whether a notice takes back the whole page, and says so in plain words."""
        return any(
            kind == NOTICE and withdraws(self.lines[row].text) and not self._names_its_matter(row)
            for row, kind in self.retracting.items()
        )

    def has_the_like_of(self, other: "Comparison") -> bool:
        """Whether a line is the other's closest one, but for a dateline or a small edit."""
        theirs = other.line_stems[other.closest]
        return any(len(own & theirs) >= _ALIKE * len(own | theirs) for own in self.line_stems)

    def statement(self, mended: Sequence[tuple[Span, str]] = ()) -> str:
        """The claim as a model reads it, with figures that agree in the source's own words."""
        kept = (c for c in self._restated if not any(c[0].overlaps(part) for part, _ in mended))
        text = self.claim.text
        for (start, end), words in sorted([*kept, *mended], reverse=True):
            text = text[:start] + words + text[end:]
        return text

    def in_statement(self, part: Span) -> Span:
        """Where a part of the claim stands in `statement()`."""
        start, end = part
        for span, words in self._restated:
            growth = len(words) - (span.end - span.start)
            if span.end <= part.start:
                start += growth
            elif span.start < part.start:
                start -= part.start - span.start
            if span.start < part.end:
                end += growth + max(span.end - part.end, 0)
        return Span(start, end)

    def has(self, value: Value, rows: Collection[int]) -> bool:
        """Whether the lines have one of the claim's values. Most of a name's words will do."""
        if value.kind == "name":
            found = {term for row in rows for term in terms(self.lines[row].text)}
            words = value.key.split()
            if 2 * sum(_is_among(word, found) for word in words) > len(words):
                return True
        return any(is_same(value, other) for row in rows for other in self.line_values[row])

    def pair(self, statement: str, rows: Iterable[int]) -> Pair:
        """A statement beside some of the lines."""
        return Pair(statement, in_a_row(self.lines[r].text for r in self.with_antecedents(rows)))

    def with_antecedents(self, rows: Iterable[int]) -> tuple[int, ...]:
        """The rows in order, and before a line that opens with "it" the one that it refers to."""
        chosen = set(rows)
        before = {row - 1 for row in chosen if row and self._refers_back(row)}
        return tuple(sorted(chosen | before))

    def _names_its_matter(self, notice: int) -> bool:
        """Whether it shares a word with the claim, or with what else is quoted of its page."""
        page = self.lines[notice].piece.page_id
        said = set(stems(self.claim.text))
        for row, line in enumerate(self.lines):
            if line.piece.page_id == page and row not in self.retracting:
                said |= self.line_stems[row]
        return not (said - _THE_PAGE_ITSELF).isdisjoint(content_stems(self.lines[notice].text))

    def _refers_back(self, row: int) -> bool:
        line = self.lines[row]
        return self._follows(row) and refers_back(line.text, line.language)

    def _follows(self, row: int) -> bool:
        """Whether a line stands in its page soon after the one before it."""
        before, own = self.lines[row - 1].piece, self.lines[row].piece
        return before.page_id == own.page_id and own.start - before.end < _NEARBY_CHARACTERS

    def _shared_words(self, statement: str) -> NDArray[np.float64]:
        """The share of the statement's words that each line has. Rare and long ones count most."""
        wanted = sorted(set(stems(statement)))
        has = np.array([[stem in own for stem in wanted] for own in self.line_stems], float)
        weights = np.array([len(stem) for stem in wanted]) / np.sqrt(1 + has.sum(axis=0))
        return np.asarray(has @ weights / max(weights.sum(), 1))


def _retracting(claim: Claim, lines: Vectors, encoder: Encoder) -> dict[int, str]:
    known = _retraction_kinds()
    if not known.applies_to(encoder.space):
        return {}
    own, *kinds = known.of(np.vstack([encoder.documents([without_shouting(claim.text)]), lines]))
    return {row: kind for row, kind in enumerate(kinds) if kind != NONE and own == NONE}


_retraction_kinds = cache(RetractionKinds.load)


def is_same(one: Value, other: Value) -> bool:
    """Whether two values say the same. A name may be shortened."""
    if one.kind == other.kind == "name":
        shorter, longer = sorted([one.key.split(), other.key.split()], key=len)
        return all(_is_among(word, longer) for word in shorter)
    return one.key == other.key and (one.kind == other.kind or {one.kind, other.kind} == _COUNTED)


def _is_among(word: str, others: Iterable[str]) -> bool:
    """A name may have another ending, as in a genitive."""
    lengths = ((other, max(len(word), len(other)) - _ENDING) for other in others)
    cuts = ((other, max(_SHORTEST_NAME_STEM, length)) for other, length in lengths)
    return any(word[:cut] == other[:cut] for other, cut in cuts)
