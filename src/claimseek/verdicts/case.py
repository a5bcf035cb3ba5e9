"""A claim set against some evidence, and the questions about them to put to an NLI model."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimseek.evidence.cover.needs import stems
from claimseek.models.encoder import Encoder
from claimseek.records import Claim, Span
from claimseek.text.anaphora import refers_back
from claimseek.text.clauses import split_clauses
from claimseek.text.hearsay import DENIAL_REACH, denies, negates
from claimseek.text.language import is_mostly_latin
from claimseek.text.lexical import terms
from claimseek.text.values import Kind, Value, find_values
from claimseek.verdicts.lines import Line, joined

_CLOSEST_LINES = 3
_RIVALS = 2
_NEIGHBOURING_STEMS = 4
_SHORTEST_NAME_STEM, _ENDING = 4, 3
_COUNTED = {"number", "year"}
_NEARBY_CHARACTERS = 400


class Question(NamedTuple):
    """Does the text bear out the statement? `rows` are the lines that the text is made of."""

    statement: str
    text: str
    rows: tuple[int, ...]


class Rival(NamedTuple):
    """A clause with one of its values replaced by another that the evidence has."""

    question: Question
    clause: int
    kind: Kind
    claimed: str
    found: str
    row: int
    fit: float
    """How much better than the claim's own value it fits the words around that."""
    is_missing: bool
    """Whether the evidence lacks the claim's own value."""

    @property
    def promise(self) -> float:
        """Which are worth asking about. Much that looks like a name is none."""
        return self.fit + (self.is_missing + (self.kind != "name")) / 3


class Case:
    """Small questions get better answers than one about the whole claim and all evidence."""

    def __init__(self, claim: Claim, lines: Sequence[Line], encoder: Encoder) -> None:
        self.claim, self.lines = claim, lines
        self.values = find_values(claim.text, claim.language or "und")
        self.line_values = [find_values(line.text, line.language) for line in lines]
        self.line_stems = [set(stems(line.text)) for line in lines]
        self.clause_spans = split_clauses(claim.text)
        statements = [claim.text, *(span.of(claim.text) for span in self.clause_spans)]
        vectors = encoder.documents([line.text for line in lines])
        self.similarity = encoder.queries(statements) @ vectors.T
        """A row for the claim and one for each clause, and a column for each line."""
        self._relevance = self.similarity + np.array(list(map(self._shared_words, statements)))
        ranks = np.argsort(-self._relevance, axis=1, kind="stable").tolist()
        self.closest: list[int] = ranks[0][:_CLOSEST_LINES]
        best = self.closest[0]
        self.spells_names_alike = is_mostly_latin(lines[best].text) == is_mostly_latin(claim.text)
        self.whole = self._ask(claim.text, range(len(lines)))
        self.focus = self._ask(claim.text, self.closest)
        self.singles = [self._ask(claim.text, [row]) for row in self.closest[:2]]
        self.negations: dict[int, Question] = {
            row: self._ask(claim.text, [row])
            for row in self.closest
            if negates(lines[row].text) and not negates(claim.text)
        }
        self.sequel = self._ask(claim.text, range(best, (self.denial or best) + 1))
        self.clauses = [self.focus]
        if len(self.clause_spans) > 1:
            pairs = zip(statements[1:], ranks[1:], strict=True)
            self.clauses = [self._ask(clause, [*rank[:2], best]) for clause, rank in pairs]
        self.rivals = sorted(self._rivals(), key=lambda rival: -rival.promise)[:_RIVALS]

    @property
    def questions(self) -> list[Question]:
        """All that is asked."""
        rivals = [rival.question for rival in self.rivals]
        by_line = [*self.singles, *self.negations.values()]
        return [self.whole, self.focus, self.sequel, *by_line, *self.clauses, *rivals]

    @property
    def denial(self) -> int | None:
        """The line that calls the closest one false, unless the claim says as much itself."""
        rows = () if denies(self.claim.text) else self._from(self.closest[0], DENIAL_REACH)
        return next((row for row in rows if denies(self.lines[row].text)), None)

    def has(self, value: Value, rows: Collection[int]) -> bool:
        """Whether the lines have one of the claim's values. Most of a name's words will do."""
        if value.kind == "name":
            found = {term for row in rows for term in terms(self.lines[row].text)}
            words = value.key.split()
            if 2 * sum(_is_among(word, found) for word in words) > len(words):
                return True
        return any(_same(value, other) for row in rows for other in self.line_values[row])

    def with_antecedents(self, rows: Iterable[int]) -> tuple[int, ...]:
        """The rows in order, and before a line that opens with "it" the one that it refers to."""
        chosen = set(rows)
        before = {row - 1 for row in chosen if row and self._refers_back(row)}
        return tuple(sorted(chosen | before))

    def _refers_back(self, row: int) -> bool:
        line = self.lines[row]
        return self._follows(row) and refers_back(line.text, line.language)

    def _follows(self, row: int) -> bool:
        """Whether a line stands in its page soon after the one before it."""
        before, own = self.lines[row - 1].piece, self.lines[row].piece
        return before.page_id == own.page_id and own.start - before.end < _NEARBY_CHARACTERS

    def _from(self, row: int, count: int) -> list[int]:
        following = range(row + 1, min(row + count + 1, len(self.lines)))
        return [row, *takewhile(self._follows, following)]

    def _ask(self, statement: str, rows: Iterable[int]) -> Question:
        ordered = self.with_antecedents(rows)
        return Question(statement, joined(self.lines[row] for row in ordered), ordered)

    def _shared_words(self, statement: str) -> NDArray[np.float64]:
        """The share of the statement's words that each line has. Rare and long ones count most."""
        wanted = sorted(set(stems(statement)))
        has = np.array([[stem in own for stem in wanted] for own in self.line_stems], float)
        weights = np.array([len(stem) for stem in wanted]) / np.sqrt(1 + has.sum(axis=0))
        return np.asarray(has @ weights / max(weights.sum(), 1))

    def _rivals(self) -> Iterator[Rival]:
        for number, span in enumerate(self.clause_spans):
            for value in self.values:
                if span.start <= value.span.start < value.span.end <= span.end:
                    yield from self._best_rival(value, number)

    def _best_rival(self, value: Value, clause: int) -> Iterator[Rival]:
        asked, span, text = self.clauses[clause], self.clause_spans[clause], self.claim.text
        is_missing = not self.has(value, range(len(self.lines)))
        fits = [
            (self._fit(value, clause, row, other), row, other)
            for row in (range(len(self.lines)) if is_missing else asked.rows)
            for other in self.line_values[row]
            if other.kind == value.kind and (value.kind != "name" or self.spells_names_alike)
        ]
        own = max((fit for fit, _, other in fits if _same(value, other)), default=0.0)
        if unclaimed := [f for f in fits if not any(_same(v, f[2]) for v in self.values)]:
            fit, row, other = max(unclaimed, key=lambda each: each[0])
            found = other.span.of(self.lines[row].text)
            statement = (
                text[span.start : value.span.start] + found + text[value.span.end : span.end]
            )
            question = self._ask(statement, [*asked.rows, row])
            claimed = value.span.of(text)
            yield Rival(question, clause, value.kind, claimed, found, row, fit - own, is_missing)

    def _fit(self, value: Value, clause: int, row: int, other: Value) -> float:
        mine = _around(self.claim.text, value.span)
        theirs = _around(self.lines[row].text, other.span)
        shared = sum(min(weight, theirs.get(stem, 0)) for stem, weight in mine.items())
        # A first word has its capital whether or not it is a name.
        doubt = 0.3 * (other.kind == "name" and other.span.start == 0 and " " not in other.key)
        relevance = float(self._relevance[1 + clause, row])
        return shared / max(sum(mine.values()), 1) + relevance / 2 - doubt


def _same(one: Value, other: Value) -> bool:
    if one.kind == other.kind == "name":
        shorter, longer = sorted([one.key.split(), other.key.split()], key=len)
        return all(_is_among(word, longer) for word in shorter)
    return one.key == other.key and (one.kind == other.kind or {one.kind, other.kind} == _COUNTED)


def _is_among(word: str, others: Iterable[str]) -> bool:
    """A name may have another ending, as in a genitive."""
    lengths = ((other, max(len(word), len(other)) - _ENDING) for other in others)
    cuts = ((other, max(_SHORTEST_NAME_STEM, length)) for other, length in lengths)
    return any(word[:cut] == other[:cut] for other, cut in cuts)


def _around(text: str, span: Span) -> dict[str, float]:
    """The stems beside a value. The nearer, the more they weigh."""
    sides = stems(text[: span.start])[::-1], stems(text[span.end :])
    return {
        stem: 1 / (1 + distance) ** 0.5
        for side in sides
        for distance, stem in enumerate(side[:_NEIGHBOURING_STEMS])
    }
