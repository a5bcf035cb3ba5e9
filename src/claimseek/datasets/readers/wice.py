"""WiCE: Wikipedia sentences, each with the page that it cites and its supporting sentences."""

from itertools import accumulate

from claimseek.datasets.dataset import Dataset, choose_variant, public_file, read_label
from claimseek.datasets.settings import DatasetSettings
from claimseek.records import DEV, TRAIN, Claim, GoldSpan, LabelSet
from claimseek.storage.tables import Row, read_table

LABELS = LabelSet(
    definitions={
        "supported": "the evidence confirms all of it",
        "partially_supported": "the evidence confirms some of it",
        "not_supported": "the evidence confirms none of it",
    },
    # A page that confirms only part of a claim neither entails nor contradicts it.
    relations={
        "entailment": "supported",
        "neutral": "partially_supported",
        "contradiction": "not_supported",
    },
)
_VARIANTS = {
    "claims": {DEV: "dev.jsonl"},
    "subclaims": {TRAIN: "non_supported_tokens_train.jsonl", DEV: "non_supported_tokens_dev.jsonl"},
    "supported": {DEV: "dev.jsonl"},
}


def read(settings: DatasetSettings) -> Dataset:
    """The subclaims are all of one class: they serve to tune evidence, not to train a verifier."""
    claims = [
        _claim(row, split)
        for split, name in choose_variant(settings, _VARIANTS).items()
        for row in read_table(public_file(settings, name), "claim")
    ]
    if settings.variant == "supported":  # Only their gold sentences settle the whole claim.
        claims = [claim for claim in claims if claim.label == "supported"]
    return Dataset(claims, LABELS)


def _claim(row: Row, split: str) -> Claim:
    lines: list[str] = row["evidence"]
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    label = read_label(row, "label", LABELS, {})
    # Some unsupported claims have sentences marked too, but no evidence can be complete for them.
    alternatives = [] if label == "not_supported" else row["supporting_sentences"]
    gold = (
        tuple(
            GoldSpan(source="passage:0", start=starts[line], end=starts[line + 1] - 1)
            for line in alternative
            if lines[line].strip()
        )
        for alternative in alternatives
    )
    return Claim(
        id=row["meta"]["id"],
        text=row["claim"],
        language="en",
        context=row["meta"]["claim_context"],
        passages=("\n".join(lines),),
        label=label,
        split=split,
        gold=tuple(filter(None, gold)),
    )
