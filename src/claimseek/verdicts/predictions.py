"""A verifier's rulings in a dataset's classes, so that experiments can score what `check` does."""

from collections.abc import Iterable, Iterator
from functools import partial

from claimseek.blocks import in_blocks
from claimseek.classifiers.kinds.nli import require_relations
from claimseek.records import TRAIN, Claim, Findings, LabelSet, Prediction, Relation
from claimseek.results import Verdict
from claimseek.verdicts.ruling import Verifier

_CLAIMS_PER_BLOCK = 128
_RELATIONS: dict[Verdict, Relation] = {"supported": "entailment", "refuted": "contradiction"}


def predict_verdicts(
    verifier: Verifier, claims: Iterable[tuple[Claim, Findings]], labels: LabelSet, precision: str
) -> Iterator[Prediction]:
    """For every claim outside the training split. A conflict counts as neutral.

    Only the chosen class has a probability, which is 1 for a claim that names no source.
    """
    require_relations(labels)
    for block in in_blocks((pair for pair in claims if pair[0].split != TRAIN), _CLAIMS_PER_BLOCK):
        rulings = iter(verifier.rule([pair for pair in block if not pair[1].failure]))
        for claim, found in block:
            made = partial(Prediction, claim_id=claim.id, classifier="check", precision=precision)
            if found.failure:
                yield made(failure=found.failure)
            elif (ruling := next(rulings)).verdict == "failed":
                yield made(failure=ruling.reason)
            else:
                label = labels.relations[_RELATIONS.get(ruling.verdict, "neutral")]
                yield made(label=label, probabilities={label: round(ruling.confidence or 1, 6)})
