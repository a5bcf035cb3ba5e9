"""What every classifier takes and gives."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from claimseek.blocks import in_blocks
from claimseek.errors import ClaimseekError
from claimseek.records import TRAIN, Claim, Failure, Findings, LabelSet, Prediction
from claimseek.storage.jsonl import beside_claims

Input = TypeVar("Input")

_EXAMPLES_PER_BLOCK = 512
_MAX_FAILURE_SHARE = 0.5

log = logging.getLogger(__name__)


class Example(NamedTuple):
    """A claim, and the texts gathered about it, best first."""

    claim: Claim
    texts: tuple[str, ...]
    failure: Failure | None = None
    """Why nothing could be gathered. Such a claim is neither scored nor trained on."""

    @property
    def text(self) -> str:
        """The texts as one."""
        return "\n\n".join(self.texts)


class Scores(NamedTuple):
    """A probability for each label, in the label set's order."""

    probabilities: Sequence[float]
    trimmed_tokens: int = 0


class Classifier(Protocol):
    """Anything that scores examples."""

    kind: str
    precision: str | None
    labels: LabelSet

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """One outcome for each example, in order."""


def join_texts(claims: Iterable[Claim], texts: Mapping[str, Sequence[str]]) -> list[Example]:
    """Give each claim the texts that are stored under its id."""
    return [Example(claim, tuple(filter(None, texts[claim.id]))) for claim in claims]


def with_evidence(claims: Iterable[Claim], findings: Iterable[Findings]) -> Iterator[Example]:
    """Give each claim the texts of its evidence."""
    for claim, found in beside_claims(claims, findings):
        if found.failure:  # Without its label, it cannot become a prompt's worked example.
            yield Example(
                claim.model_copy(update={"label": None}), (), Failure(reason=found.failure)
            )
        else:
            yield Example(claim, tuple(filter(None, found.texts)))


def score_usable(
    inputs: Sequence[Input | Failure], score: Callable[[list[Input]], Iterable[Scores | Failure]]
) -> list[Scores | Failure]:
    """Score the inputs that are no failures together, and put the outcomes in their places."""
    usable = [each for each in inputs if not isinstance(each, Failure)]
    outcomes = iter(score(usable) if usable else ())
    return [each if isinstance(each, Failure) else next(outcomes) for each in inputs]


def sound_scores(classifier: Classifier, examples: Sequence[Example]) -> list[Scores | Failure]:
    """The classifier's outcomes, with a failure in place of scores such as NaN."""
    return [
        each
        if isinstance(each, Failure) or all(0 <= p <= 1.0001 for p in each.probabilities)
        else Failure(reason="the model's scores are not numbers")
        for each in score_usable([each.failure or each for each in examples], classifier.score)
    ]


def predict(classifier: Classifier, examples: Iterable[Example]) -> list[Prediction]:
    """A prediction or a failure for every example outside the training split."""
    return reviewed(p for block in held_out_blocks(examples) for p in classify(classifier, block))


def held_out_blocks(examples: Iterable[Example]) -> Iterator[list[Example]]:
    """The examples outside the training split, in the groups that are scored together."""
    return in_blocks((e for e in examples if e.claim.split != TRAIN), _EXAMPLES_PER_BLOCK)


def classify(classifier: Classifier, examples: Sequence[Example]) -> list[Prediction]:
    """A prediction or a failure for each example."""
    outcomes = zip(examples, sound_scores(classifier, examples), strict=True)
    return [_prediction(classifier, example.claim, outcome) for example, outcome in outcomes]


def reviewed(made: Iterable[Prediction]) -> list[Prediction]:
    """The predictions, once what was trimmed or has failed is reported, unless most have failed."""
    predictions = list(made)
    if trimmed := sum(prediction.trimmed_tokens > 0 for prediction in predictions):
        log.info("%d of %d inputs were trimmed to max_tokens.", trimmed, len(predictions))
    if failures := [prediction.failure for prediction in predictions if prediction.failure]:
        summary = f"{len(failures)} of {len(predictions)} claims failed (the first: {failures[0]})"
        if len(failures) > _MAX_FAILURE_SHARE * len(predictions):
            raise ClaimseekError(f"{summary}, which leaves too little to score")
        log.warning("%s.", summary)
    return predictions


def labelled_inputs(
    examples: Iterable[Example], split: str, encode: Callable[[Example], Input | Failure]
) -> list[tuple[Input, str]]:
    """A split's examples as a model's inputs, each with its label. What is left out is logged."""
    usable = []
    left_out = []
    for example in (example for example in examples if example.claim.split == split):
        encoded = example.failure or encode(example)
        if isinstance(encoded, Failure):
            left_out.append(f"{example.claim.id}: {encoded.reason}")
        elif example.claim.label is None:
            left_out.append(f"{example.claim.id}: it has no label")
        else:
            usable.append((encoded, example.claim.label))
    if left_out and not usable and split == TRAIN:
        raise ClaimseekError(f"no training claim can be used (the first, {left_out[0]})")
    if left_out:
        log.warning("%d %s claims are left out (the first, %s).", len(left_out), split, left_out[0])
    return usable


def _prediction(classifier: Classifier, claim: Claim, outcome: Scores | Failure) -> Prediction:
    made = Prediction(claim_id=claim.id, classifier=classifier.kind, precision=classifier.precision)
    if isinstance(outcome, Failure):
        return made.model_copy(update={"failure": outcome.reason})
    exact = dict(zip(classifier.labels.names, map(float, outcome.probabilities), strict=True))
    answer = {
        "label": max(exact, key=exact.__getitem__),
        "probabilities": {label: round(probability, 6) for label, probability in exact.items()},
        "trimmed_tokens": outcome.trimmed_tokens,
    }
    return made.model_copy(update=answer)
