"""An NLI model's answers to a case's questions."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scipy.special import softmax

from claimseek.models.pairs import PairModel
from claimseek.verdicts.case import Question

LIKELY = 0.5
"""From here on, an answer counts as a yes."""


class Answer(NamedTuple):
    """How likely a text is to bear out a statement, and to contradict it."""

    agrees: float
    contradicts: float


Answers = Mapping[Question, Answer]


def answer(questions: Iterable[Question], model: PairModel) -> Answers:
    """Of a text that is read in several windows, the least neutral one counts."""
    asked = list(dict.fromkeys(questions))
    pairs = [(question.statement, question.text) for question in asked]
    columns = [model.outputs.index("entailment"), model.outputs.index("contradiction")]
    answers = {}
    for question, logits in zip(asked, model.logits(pairs, "Weighing evidence"), strict=True):
        windows = softmax(logits, axis=1)[:, columns]
        answers[question] = Answer(*windows[windows.sum(axis=1).argmax()].tolist())
    return answers
