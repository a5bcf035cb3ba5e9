"""From a dataset's settings to claims that are ready for a track."""

import logging
from collections import Counter
from collections.abc import Sequence
from importlib import import_module

from claimseek.datasets.dataset import Dataset
from claimseek.datasets.overlap import count_seen_in_training, wording
from claimseek.datasets.settings import DatasetSettings, DetectionData, VerificationData
from claimseek.datasets.splitting import assign_splits, in_splits, limit_splits
from claimseek.errors import ClaimseekError
from claimseek.records import DEV, TEST, TRAIN, Claim, LabelSet
from claimseek.text.language import detect_language

log = logging.getLogger(__name__)


def load_dataset(settings: DatasetSettings) -> Dataset:
    """Read, split and limit a dataset. Every claim comes with a split and a language."""
    claims, labels = _read(settings)
    if isinstance(settings, DetectionData):
        for name, further in settings.training_sets.items():
            claims += _new_claims(name, _read(further).claims, claims)
    if isinstance(settings, VerificationData) and settings.evidence in ("none", "corpus"):
        without = {"sources": (), "passages": (), "gold": ()}
        claims = [claim.model_copy(update=without) for claim in claims]
    _describe(claims)
    return Dataset([_with_language(claim) for claim in claims], _with_relations(labels, settings))


def _read(settings: DatasetSettings) -> Dataset:
    read: Dataset = import_module(f"claimseek.datasets.readers.{settings.reader}").read(settings)
    claims = _with_splits(read.claims, settings)
    claims = in_splits(claims, settings.splits, f"{settings.section}.splits")
    if settings.limit:
        claims = limit_splits(claims, settings.limit, settings.seed)
    return Dataset(claims, read.labels)


def _new_claims(name: str, further: list[Claim], claims: Sequence[Claim]) -> list[Claim]:
    """Another dataset's claims, but for repeats, which could give a held-out label away."""
    known = {wording(claim.text) for claim in claims}
    new = [claim for claim in further if wording(claim.text) not in known]
    log.info("%s adds %d training claims, and repeats %d.", name, len(new), len(further) - len(new))
    return [claim.model_copy(update={"id": f"{name}-{claim.id}"}) for claim in new]


def _with_splits(claims: list[Claim], settings: DatasetSettings) -> list[Claim]:
    unsplit = [claim for claim in claims if claim.split is None]
    if not unsplit:
        return claims
    if len(unsplit) < len(claims):
        raise ClaimseekError(
            f"{settings.path}: claim {unsplit[0].id!r} has no split, though others do; "
            "give one to every claim or to none"
        )
    dev, test = settings.dev_share, settings.test_share
    shares = {TRAIN: round(1 - dev - test, 9), DEV: dev, TEST: test}
    return assign_splits(claims, shares, settings.seed)


def _with_relations(labels: LabelSet, settings: DatasetSettings) -> LabelSet:
    if not (isinstance(settings, VerificationData) and settings.nli_classes):
        return labels
    if unknown := set(settings.nli_classes.values()) - set(labels.names):
        raise ClaimseekError(
            f"verification.nli_classes names {min(unknown)!r}, "
            f"which is none of {', '.join(labels.names)}"
        )
    return labels.model_copy(update={"relations": labels.relations | settings.nli_classes})


def _with_language(claim: Claim) -> Claim:
    return claim.model_copy(update={"language": claim.language or detect_language(claim.text)})


def _describe(claims: Sequence[Claim]) -> None:
    sizes = Counter(claim.split for claim in claims)
    log.info("Claims: %s.", ", ".join(f"{count} {split}" for split, count in sizes.items()))
    for split, count in count_seen_in_training(claims).items():
        log.warning("%d of the %s claims have the wording of a training claim.", count, split)
