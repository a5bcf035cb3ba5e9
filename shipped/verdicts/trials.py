"""Claims with one page each and a known verdict, in two halves: one to fit on, one to score."""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from claimseek.check.inputs import read_document
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.datasets.splitting import assign_splits
from claimseek.documents.settings import ExtractSettings
from claimseek.records import TRAIN, Claim, Span
from claimseek.storage.tables import read_table
from claimseek.web.settings import CrawlSettings

Half = Literal["fit", "score"]

OPEN = "not_enough_evidence"
SEED = 42
_WICE = Path("data/wice")
_HERE = Path(__file__).parent


class Marked(NamedTuple):
    """A claim, and the parts to which it owes its label, if those are known."""

    claim: Claim
    flaws: tuple[Span, ...] = ()

    def label_of(self, part: Span) -> str | None:
        """Beside a wrong value, the rest is in doubt too."""
        if any(map(part.overlaps, self.flaws)):
            return self.claim.label
        is_sound = self.claim.label == (OPEN if self.flaws else "supported")
        return "supported" if is_sound else None


def wice_subclaims() -> Iterator[Marked]:
    """From WiCE's training split, with the words that its annotators found unsupported."""
    data = VerificationData(reader="wice", variant="subclaims", splits=[TRAIN], path=_WICE)
    rows = read_table(_WICE / "non_supported_tokens_train.jsonl", "claim")
    for claim, row in zip(load_dataset(data).claims, rows, strict=True):
        flaws, end = [], 0
        for token, is_flaw in zip(row["claim_tokens"], row["non_supported_spans"], strict=True):
            if (start := claim.text.find(token, end)) >= 0:
                end = start + len(token)
                flaws += [Span(start, end)] if is_flaw else []
        yield Marked(claim.model_copy(update={"label": OPEN}), tuple(flaws))


def wice(half: Half) -> list[Claim]:
    """WiCE's dev claims. Those that their page supports only in part, or not at all, are open."""
    claims = load_dataset(VerificationData(reader="wice", path=_WICE)).claims
    return [
        claim if claim.label == "supported" else claim.model_copy(update={"label": OPEN})
        for claim in assign_splits(claims, {"fit": 0.5, "score": 0.5}, SEED)
        if claim.split == half
    ]


def page_claims(half: Half, folder: Path) -> list[Claim]:
    """Our claims about the real pages in `folder`."""
    split = "dev" if half == "fit" else "test"
    rows = [row for row in _rows("page_claims/claims.jsonl") if row["split"] == split]
    texts = {
        name: read_document(str(folder / name), CrawlSettings(), ExtractSettings()).text
        for name in {row["sources"][0] for row in rows}
    }
    return [_claim(row["id"], row, texts[row["sources"][0]]) for row in rows]


def written_claims() -> list[Claim]:
    """Our claims about invented pages. They are all for fitting."""
    return [
        _claim(f"{page['id']}-{number}", row, page["text"])
        for page in _rows("written_claims/pages.jsonl")
        for number, row in enumerate(page["claims"])
    ]


def unrelated(claims: Sequence[Claim], count: int) -> Iterator[Claim]:
    """Some of the claims, each beside another claim's page."""
    shuffler = random.Random(SEED)
    for claim in shuffler.sample(claims, count):
        other = shuffler.choice([each for each in claims if each.passages != claim.passages])
        changes = {"id": f"{claim.id}-far", "passages": other.passages, "label": OPEN, "gold": ()}
        yield claim.model_copy(update=changes)


def among_others(claims: Sequence[Claim]) -> Iterator[Claim]:
    """Each claim with all pages of the set, as when a folder is searched."""
    pages = tuple(dict.fromkeys(page for claim in claims for page in claim.passages))
    return (c.model_copy(update={"id": f"{c.id}-folder", "passages": pages}) for c in claims)


def _rows(name: str) -> list[Any]:
    return list(map(json.loads, (_HERE / name).read_bytes().splitlines()))


def _claim(name: str, row: dict[str, str], page: str) -> Claim:
    return Claim(
        id=name, text=row["claim"], language=row["language"], passages=(page,), label=row["label"]
    )
