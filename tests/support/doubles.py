"""Stand-ins whose answers can be worked out by hand, and short ways to make records."""

import zlib

import numpy as np

from claimseek.corpus.sentence_vectors import embed_pages
from claimseek.records import Claim, Page
from claimseek.storage.vectors import VectorSpace, unit_length
from claimseek.text.lexical import terms
from claimseek.text.words import word_spans
from claimseek.verdicts.calibration import Chances
from claimseek.verdicts.reader import Reading


class WordEncoder:
    """Texts are as alike as the words that they share."""

    def __init__(self, name="words", dimensions=512):
        self.space = VectorSpace(model=name, revision=name, document_prefix="", precision="fp32")
        self.revision, self.dimensions = name, dimensions

    def documents(self, texts):
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for term in terms(text):
                vector[zlib.crc32(term.encode()) % self.dimensions] += 1
        return unit_length(vectors)

    queries = documents


def page(text, id="page", language="en", **fields):
    return Page(id=id, source=id, text=text, language=language, **fields)


def claim(text="A claim.", id="1", language="en", **fields):
    return Claim(id=id, text=text, language=language, **fields)


def embedded(text, id="page", language="en"):
    (only,) = embed_pages([page(text, id, language)], WordEncoder())
    return only


class WordReaders:
    """Agrees if a sentence has all of a statement's words; objects if it lacks only a number."""

    def __init__(self, *, has_a_head=True):
        self._has_a_head = has_a_head

    def fits(self, pair):
        return len(pair.statement.split()) < 64

    def read(self, pairs):
        return {pair: self._reading(*pair) for pair in pairs}

    def _reading(self, statement, lines):
        text, sure = " ".join(lines), [Chances.of(8 * row) for row in np.eye(3)]
        whole, lacking = sure[self._relation(statement, text)], self._lacking(statement, text)
        if not self._has_a_head:
            return Reading(whole.verdict, max(whole), whole, (), {})
        tokens = [
            (place, whole if lacking & set(terms(place.of(statement))) else sure[0])
            for place in word_spans(statement)
        ]
        telling = {*terms(statement), "false", "never"} - {"the", "in", "a", "to", "is"}
        pointed = {row: float(bool(telling & set(terms(line)))) for row, line in enumerate(lines)}
        return Reading(whole.verdict, max(whole), whole, tokens, pointed)

    def _relation(self, statement, text):
        if not (lacking := self._lacking(statement, text)):
            return 1 if {"false", "never"} & set(terms(text)) else 0
        return 1 if all(word.isdigit() for word in lacking) else 2

    def _lacking(self, statement, text):
        clauses = [set(terms(clause)) for clause in statement.split(" and ")]
        sentences = [set(terms(sentence)) for sentence in text.split(". ")]
        return set().union(*(min((c - own for own in sentences), key=len) for c in clauses))


class FixedReaders(WordReaders):
    """Gives the statements that it knows their verdicts, whatever the lines say."""

    def __init__(self, verdicts):
        super().__init__()
        self._verdicts = verdicts

    def _relation(self, statement, text):
        return Chances._fields.index(self._verdicts.get(statement, "not_enough_evidence"))
