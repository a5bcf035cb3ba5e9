"""2,344 of X-FACT's in-domain test claims, with passages of their crawled pages.

The passages were published only as parts of logged prompts, from which they are cut out again.
"""

import re

from claimseek.datasets.dataset import Dataset, public_file, read_label
from claimseek.datasets.readers.xfact import LABELS
from claimseek.datasets.settings import DatasetSettings
from claimseek.records import Claim
from claimseek.storage.tables import Row, read_table

_LANGUAGES = ["ar", "de", "es", "hi", "id", "it", "ka", "pl", "sr", "tr"]
_PROMPT = re.compile(r"##input: Claim: (.*?)\n\nEvidences:(.*)##output:", re.DOTALL)
_PASSAGE_MARK = re.compile(r"\n+Evidence_\d: ")


def read(settings: DatasetSettings) -> Dataset:
    """The claims come without splits."""
    claims = []
    for language in _LANGUAGES:
        path = public_file(settings, f"upstream_prompts/predictions_{language}_original.jsonl")
        rows = enumerate(read_table(path, "prompt"))
        claims += [_claim(row, f"{language}-{number}", language) for number, row in rows]
    return Dataset(claims, LABELS)


def _claim(row: Row, claim_id: str, language: str) -> Claim:
    parts = _PROMPT.search(row["prompt"])
    if parts is None:
        raise row.error("the prompt has no claim followed by evidence")
    return Claim(
        id=claim_id,
        text=parts[1],
        language=language,
        passages=tuple(passage.strip() for passage in _PASSAGE_MARK.split(parts[2])[1:]),
        label=read_label(row, "true_label", LABELS, {}),
    )
