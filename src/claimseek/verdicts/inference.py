"""Putting cases to an NLI model."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scipy.special import softmax

from claimseek.models.pairs import PairModel
from claimseek.records import Span
from claimseek.storage.vectors import Vectors
from claimseek.verdicts.case import Case, Question
from claimseek.verdicts.marks import Chances, Marks, Probes

LIKELY = 0.5
"""From here on, an answer counts as a yes."""

_RELATIONS = "entailment", "contradiction", "neutral"
_TITLE = "Weighing evidence"

Answers = Mapping[Question, Chances]


class Hearing(NamedTuple):
    """A case, the answers to its questions, and how each part of its claim fared."""

    case: Case
    answers: Answers
    marks: Marks


class States(NamedTuple):
    """The answer about all of a case's evidence, and a row for each token of the claim."""

    answer: Chances
    places: list[Span]
    rows: Vectors


def hear(cases: Sequence[Case], model: PairModel, probes: Probes | None) -> list[Hearing]:
    """All cases' questions go to the model together."""
    answers = answer((question for case in cases for question in case.short_questions), model)
    if probes is None:
        answers |= answer((case.whole for case in cases), model)
        return [Hearing(c, answers, Marks.alike(c.claim.text, answers[c.whole])) for c in cases]
    hearings = []
    for case, states in zip(cases, read_states(cases, model, probes.weights), strict=True):
        answers[case.whole] = states.answer
        hearings.append(Hearing(case, answers, probes.marks(states.places, states.rows)))
    return hearings


def answer(questions: Iterable[Question], model: PairModel) -> dict[Question, Chances]:
    """Each distinct question is asked once."""
    asked = list(dict.fromkeys(questions))
    logits = model.logits([(question.statement, question.text) for question in asked], _TITLE)
    return {q: _least_neutral(own, model)[1] for q, own in zip(asked, logits, strict=True)}


def read_states(cases: Sequence[Case], model: PairModel, lens: Vectors) -> list[States]:
    """Each claim beside all of its evidence."""
    found = []
    for reading in model.read([(c.claim.text, c.whole.text) for c in cases], lens, _TITLE):
        window, chances = _least_neutral(reading.logits, model)
        found.append(States(chances, reading.places, reading.states[window]))
    return found


def _least_neutral(logits: Vectors, model: PairModel) -> tuple[int, Chances]:
    """Of a text that is read in several windows, the one that counts."""
    windows = softmax(logits, axis=1)[:, list(map(model.outputs.index, _RELATIONS))]
    best = int(windows[:, -1].argmin())
    return best, Chances(*windows[best].tolist())
