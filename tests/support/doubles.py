"""Stand-ins whose answers can be worked out by hand, and short ways to make records."""

import zlib

import numpy as np

from claimseek.corpus.sentence_vectors import embed_pages
from claimseek.models.pairs import Reading
from claimseek.records import Claim, Page
from claimseek.storage.vectors import VectorSpace, unit_length
from claimseek.text.lexical import terms
from claimseek.text.words import word_spans
from claimseek.verdicts.marks import Probes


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


class WordInference:
    """Agrees if a sentence has all of a statement's words; objects if it lacks only a number."""

    revision, max_tokens, outputs = "words", 64, ("entailment", "neutral", "contradiction")

    def fits(self, claim):
        return len(claim.split()) < self.max_tokens

    def logits(self, pairs, title):
        return [8 * np.eye(3)[[self._relation(*pair)]] for pair in pairs]

    def read(self, pairs, lens, title):
        return [self._reading(*pair) for pair in pairs]

    def _reading(self, claim, text):
        """The states come as the probes' logits for a word, a value and the claim."""
        relation, places = self._relation(claim, text), word_spans(claim)
        lacking, as_verdict = self._lacking(claim, text), 8 * np.eye(3)[[0, 2, 1]]
        bias = Probes.shipped().bias
        own = [relation if lacking & set(terms(place.of(claim))) else 0 for place in places]
        states = [as_verdict[[each, each, relation]].ravel() - bias for each in own]
        return Reading(8 * np.eye(3)[[relation]], np.array([states]), places)

    def _relation(self, statement, text):
        if not (lacking := self._lacking(statement, text)):
            return 2 if {"false", "never"} & set(terms(text)) else 0
        return 2 if all(word.isdigit() for word in lacking) else 1

    def _lacking(self, statement, text):
        clauses = [set(terms(clause)) for clause in statement.split(" and ")]
        sentences = [set(terms(sentence)) for sentence in text.split(". ")]
        return set().union(*(min((c - own for own in sentences), key=len) for c in clauses))
