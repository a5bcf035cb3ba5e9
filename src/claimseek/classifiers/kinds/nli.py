"""A verifier that needs no training: a natural language inference model."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Example, Scores, score_usable
from claimseek.errors import ClaimseekError
from claimseek.models.pairs import nli_model
from claimseek.models.runtime import Runtime
from claimseek.records import Failure, LabelSet, Relation
from claimseek.storage.vectors import softmax

_RELATIONS: tuple[Relation, ...] = get_args(Relation)


class NliClassifier:
    """Reads each piece of evidence alone, and lets the least neutral one decide.

    With `joined`, it reads all of them as one text, as `nli_lora` does before it is trained.
    """

    def __init__(
        self, model: str, max_tokens: int, labels: LabelSet, runtime: Runtime, joined: bool = False
    ) -> None:
        require_relations(labels)
        self._joined = joined
        self.kind = "nli"
        self.precision: str | None = runtime.precision
        self.labels = labels
        self._model = nli_model(model, runtime, max_tokens)
        self._neutral = self._model.outputs.index("neutral")
        class_of = {str(relation): name for relation, name in labels.relations.items()}
        self._to_classes = np.array(
            [[class_of[output] == name for name in labels.names] for output in self._model.outputs]
        )

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """A claim without evidence is neutral."""
        too_long = Failure(reason=f"the claim leaves no room in {self._model.max_tokens} tokens")
        inputs = [each if self._model.fits(each.claim.text) else too_long for each in examples]
        return score_usable(inputs, self._score)

    def _score(self, examples: list[Example]) -> list[Scores]:
        if self._joined:
            examples = [e._replace(texts=(e.text,)) if e.texts else e for e in examples]
        pairs = [(example.claim.text, text) for example in examples for text in example.texts]
        logits = iter(self._model.logits(pairs, "Comparing claims with evidence"))
        return [self._decide([next(logits) for _ in example.texts]) for example in examples]

    def _decide(self, logits: list[NDArray[np.float32]]) -> Scores:
        if not logits:
            return Scores(self._to_classes[self._neutral].tolist())
        rows = softmax(np.concatenate(logits))
        return Scores((rows[rows[:, self._neutral].argmin()] @ self._to_classes).tolist())


def require_relations(labels: LabelSet) -> None:
    """Refuse classes into which an NLI model's answers cannot be put."""
    if set(labels.relations) != set(_RELATIONS):
        raise ClaimseekError(
            f"an NLI model needs a class for each of {', '.join(_RELATIONS)}: "
            "set verification.nli_classes, or switch it off with nli.model = null"
        )


def load(folder: Path, card: Card, runtime: Runtime) -> NliClassifier:
    """The model that the card names."""
    return NliClassifier(card.model, card.max_tokens, card.labels, runtime)
