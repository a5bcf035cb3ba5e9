"""Claims with one page each and a known verdict, in two halves: one to fit on, one to score."""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.datasets.splitting import assign_splits
from claimseek.documents.settings import ExtractSettings
from claimseek.inputs import read_document
from claimseek.records import Claim
from claimseek.text.language import detect_language
from claimseek.text.lexical import terms
from claimseek.text.sentences import split_sentences
from claimseek.text.values import Value, find_values
from claimseek.web.settings import CrawlSettings

Half = Literal["fit", "score"]

OPEN = "not_enough_evidence"
_SEED = 42
_BENCHMARKS = Path(__file__).parents[1]


def wice(half: Half) -> list[Claim]:
    """WiCE's dev claims. Those that their page supports only in part, or not at all, are open."""
    claims = load_dataset(VerificationData(reader="wice", path=Path("data/wice"))).claims
    return [
        claim if claim.label == "supported" else claim.model_copy(update={"label": OPEN})
        for claim in assign_splits(claims, {"fit": 0.5, "score": 0.5}, _SEED)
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


def swapped(claims: Iterable[Claim]) -> Iterator[Claim]:
    """Each claim with a number, date or name replaced by another from its page, if it has one."""
    for claim in claims:
        (page,) = claim.passages
        language, said = detect_language(page), set(terms(claim.text))
        own = _sure_values(claim.text, claim.language or "und")
        sentences = (span.of(page) for span in split_sentences(page, language))
        others = {
            (value.kind, value.span.of(sentence))
            for sentence in sentences
            for value in _sure_values(sentence, language)
            if value.key not in (each.key for each in own)
            and said.isdisjoint(terms(value.span.of(sentence)))
        }
        choices = {v: sorted(text for kind, text in others if kind == v.kind) for v in own}
        if swappable := [value for value in own if choices[value]]:
            shuffler = random.Random(f"{_SEED} {claim.id}")
            kind = shuffler.choice(sorted({value.kind for value in swappable}))
            value = shuffler.choice([each for each in swappable if each.kind == kind])
            start, end = value.span
            text = claim.text[:start] + shuffler.choice(choices[value]) + claim.text[end:]
            yield claim.model_copy(
                update={"id": f"{claim.id}-swap", "text": text, "label": "refuted"}
            )


def unrelated(claims: Sequence[Claim], count: int) -> Iterator[Claim]:
    """Some of the claims, each beside another claim's page."""
    shuffler = random.Random(_SEED)
    for claim in shuffler.sample(claims, count):
        other = shuffler.choice([each for each in claims if each.passages != claim.passages])
        changes = {"id": f"{claim.id}-far", "passages": other.passages, "label": OPEN, "gold": ()}
        yield claim.model_copy(update=changes)


def _sure_values(sentence: str, language: str) -> list[Value]:
    """A first word, and any German noun, has its capital whether or not it is a name."""
    values = find_values(sentence, language)
    return [v for v in values if v.kind != "name" or (v.span.start and language != "de")]


def among_others(claims: Sequence[Claim]) -> Iterator[Claim]:
    """Each claim with all pages of the set, as when a folder is searched."""
    pages = tuple(dict.fromkeys(page for claim in claims for page in claim.passages))
    return (c.model_copy(update={"id": f"{c.id}-folder", "passages": pages}) for c in claims)


def _rows(name: str) -> list[Any]:
    return list(map(json.loads, (_BENCHMARKS / name).read_bytes().splitlines()))


def _claim(name: str, row: dict[str, str], page: str) -> Claim:
    return Claim(
        id=name, text=row["claim"], language=row["language"], passages=(page,), label=row["label"]
    )
