"""Fitting the probes that read from a claim's states how its parts fared."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from claimseek.records import Span
from claimseek.storage.vectors import Vectors
from claimseek.text.words import word_spans
from claimseek.verdicts.case import Case
from claimseek.verdicts.inference import States
from claimseek.verdicts.marks import UNITS, Chances, Probes, Unit, mean_within
from shipped.verdicts.trials import Marked

_INVERSE_PENALTIES = {"word": 0.003, "value": 0.01, "claim": 0.01}


class Lesson(NamedTuple):
    """A claim of a named set, and what the NLI model made of it."""

    set_name: str
    marked: Marked
    case: Case
    states: States

    def examples(self, unit: Unit) -> Iterator[tuple[Vectors, int]]:
        """The state of each part whose label is known, with that."""
        claim, label_of = self.marked.claim, self.marked.label_of
        labels = {
            "word": {span: label_of(span) for span in word_spans(claim.text)},
            "value": {value.span: label_of(value.span) for value in self.case.values},
            "claim": {Span(0, len(claim.text)): claim.label},
        }
        for span, label in labels[unit].items():
            if label:
                state = mean_within(span, self.states.places, self.states.rows)
                yield state, Chances._fields.index(label)


def fit_probes(lessons: Sequence[Lesson]) -> Probes:
    """The scaling of the states is folded into the weights."""
    weights, biases = [], []
    for unit in UNITS:
        states, labels = zip(*(e for each in lessons for e in each.examples(unit)), strict=True)
        scaler = StandardScaler()
        regression = LogisticRegression(C=_INVERSE_PENALTIES[unit], tol=1e-3, max_iter=500)
        regression.fit(scaler.fit_transform(np.stack(states)), labels)
        weights.append((regression.coef_ / scaler.scale_).T)
        biases.append(regression.intercept_ - scaler.mean_ @ weights[-1])
    return Probes(*(np.hstack(each).astype(np.float32, order="C") for each in (weights, biases)))
