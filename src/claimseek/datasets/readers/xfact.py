"""X-FACT: fact-checked claims in 25 languages, with five search results each."""

from claimseek.datasets.dataset import Dataset, choose_variant, public_file, read_label
from claimseek.datasets.dates import leading_date
from claimseek.datasets.settings import DatasetSettings
from claimseek.records import DEV, TEST, TRAIN, Claim, LabelSet
from claimseek.storage.tables import Row, read_unquoted_tsv

LABELS = LabelSet(
    definitions={
        "true": "accurate throughout",
        "mostly true": "accurate but for a detail",
        "partly true/misleading": "a mix of right and wrong, or right but deceptive",
        "mostly false": "wrong but for a detail",
        "false": "wrong throughout",
        "complicated/hard to categorise": "no simple rating fits",
        "other": "none of these",
    },
    relations={"entailment": "true", "neutral": "partly true/misleading", "contradiction": "false"},
)
_FILES = {
    TRAIN: "train.all.tsv",
    DEV: "dev.all.tsv",
    TEST: "test.all.tsv",
    "out_of_domain": "ood.tsv",
    "zero_shot": "zeroshot.tsv",
}
_NO_SNIPPET = {"", "<dummy_evidence>", "no_evidence", "none"}
_RESULTS = range(1, 6)


def read(settings: DatasetSettings) -> Dataset:
    """The evidence is the results' `pages`, or their `snippets`. Test is the in-domain split."""
    use_snippets = choose_variant(settings, {"pages": False, "snippets": True})
    claims = []
    for split, name in _FILES.items():
        path = public_file(settings, name)
        for number, row in enumerate(read_unquoted_tsv(path.read_bytes(), path, "claim"), 1):
            claim = Claim(
                id=f"{split}-{number}",
                text=row["claim"],
                language=row["language"],
                date=leading_date(row.text("claimdate")),
                sources=() if use_snippets else _links(row),
                passages=_snippets(row) if use_snippets else (),
                label=read_label(row, "label", LABELS, {}),
                split=split,
            )
            claims.append(claim)
    return Dataset(claims, LABELS)


def _links(row: Row) -> tuple[str, ...]:
    links = (row.text(f"link_{number}") or "" for number in _RESULTS)
    return tuple(link for link in links if link.startswith("http"))


def _snippets(row: Row) -> tuple[str, ...]:
    snippets = (row.text(f"evidence_{number}") or "" for number in _RESULTS)
    return tuple(snippet for snippet in snippets if snippet.lower() not in _NO_SNIPPET)
