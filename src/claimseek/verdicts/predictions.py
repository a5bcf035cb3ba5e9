"""A verifier's decisions in a dataset's classes, so that experiments can score `check`."""

from collections.abc import Iterable, Iterator
from functools import partial

from claimseek.blocks import in_blocks
from claimseek.classifiers.kinds.nli import require_relations
from claimseek.records import TRAIN, Claim, Findings, LabelSet, Prediction, Relation
from claimseek.results import Result, Verdict
from claimseek.verdicts.decision import Decision, Verifier

_CLAIMS_PER_BLOCK = 128
_RELATIONS: dict[Verdict | None, Relation] = {"supported": "entailment", "refuted": "contradiction"}


def predict_verdicts(
    verifier: Verifier, claims: Iterable[tuple[Claim, Findings]], labels: LabelSet, precision: str
) -> Iterator[Prediction]:
    """A prediction for every claim outside the training split."""
    for block in in_blocks((pair for pair in claims if pair[0].split != TRAIN), _CLAIMS_PER_BLOCK):
        decisions = iter(verifier.decide([pair for pair in block if not pair[1].failure]))
        for claim, found in block:
            decision = Decision("failed", found.failure) if found.failure else next(decisions)
            yield as_prediction(claim.id, decision, labels, precision)


def as_prediction(
    claim_id: str, decided: Decision | Result, labels: LabelSet, precision: str
) -> Prediction:
    """A conflict counts as neutral. Only the chosen class has a probability, and 1 if unknown."""
    require_relations(labels)
    made = partial(Prediction, claim_id=claim_id, classifier="check", precision=precision)
    if decided.verdict == "failed":
        return made(failure=decided.reason)
    label = labels.relations[_RELATIONS.get(decided.verdict, "neutral")]
    return made(label=label, probabilities={label: round(decided.confidence or 1, 6)})
