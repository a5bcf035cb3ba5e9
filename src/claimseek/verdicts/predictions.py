"""A verifier's rulings in a dataset's classes, so that experiments can score what `check` does."""

from collections.abc import Iterable, Iterator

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

    Only the chosen class has a probability, which is 1 for a claim without evidence.
    """
    require_relations(labels)
    blocks = in_blocks((pair for pair in claims if pair[0].split != TRAIN), _CLAIMS_PER_BLOCK)
    ruled = (each for block in blocks for each in zip(block, verifier.rule(block), strict=True))
    for (claim, _), ruling in ruled:
        has_failed = ruling.verdict == "failed"
        label = labels.relations[_RELATIONS.get(ruling.verdict, "neutral")]
        yield Prediction(
            claim_id=claim.id,
            classifier="check",
            precision=precision,
            label=None if has_failed else label,
            probabilities={} if has_failed else {label: round(ruling.confidence or 1, 6)},
            failure=ruling.reason if has_failed else None,
        )
