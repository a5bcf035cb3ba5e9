"""Fit the weights of `cover` on WiCE's training subclaims, which share no page with dev."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from claimseek.corpus.chunk_vectors import sentences_within
from claimseek.corpus.sentence_vectors import embed_pages
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.documents.pages import passage_pages
from claimseek.evidence.cover.greedy import COVER_FILE, choose
from claimseek.evidence.cover.needs import claim_needs
from claimseek.evidence.cover.signals import Signals
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import TRAIN, Claim, Page, Span
from claimseek.storage.jsonl import write_json
from stages._shell import run

# The choices of a plain rule give the situations in which the model learns to choose.
_PLAIN_RULE = {"bias": -3.0, "new_numbers": 1, "new_names": 1, "new_words": 1, "meaning": 3}
_CHOICES_LEARNT = 5
_GOLD_SETS_JOINED = 8
_FOLDS = 3
_BUDGETS = (60, 100, 200)


class Case(NamedTuple):
    """A claim's signals, and its alternative gold sets as rows of them."""

    signals: Signals
    gold: list[set[int]]
    fold: int

    def choice(self, words: int, weights: dict[str, float]) -> list[int]:
        """The rows that `cover` takes from the whole page."""
        return choose(self.signals, np.ones(len(self.signals.words), bool), words, weights)


def main(wice: Path = Path("data/wice"), scores: Path = Path("shipped/scores/cover.json")) -> None:
    """Write the weights, and the cross-validated share of complete evidence by its words."""
    data = VerificationData(reader="wice", variant="subclaims", splits=[TRAIN], path=wice)
    cases = list(_cases([claim for claim in load_dataset(data).claims if claim.gold]))
    fitted = [_fit([case for case in cases if case.fold != fold]) for fold in range(_FOLDS)]
    shares = {}
    for words in _BUDGETS:
        chosen = [(case, set(case.choice(words, fitted[case.fold]))) for case in cases]
        complete = [any(gold <= rows for gold in case.gold) for case, rows in chosen]
        shares[str(words)] = round(float(np.mean(complete)), 4)
    write_json(scores, {"n": len(cases), "complete": shares})
    write_json(COVER_FILE, _fit(cases))


def _cases(subclaims: Sequence[Claim]) -> Iterator[Case]:
    by_page = defaultdict(list)
    for claim in subclaims:
        by_page[claim.passages].append(claim)
    folds = {page: number % _FOLDS for number, page in enumerate(by_page)}
    claims = [*subclaims, *(_joined(*own[:2]) for own in by_page.values() if len(own) > 1)]
    embedder = Embedder(EmbedderSettings(), Runtime(RuntimeSettings()))
    pages = embed_pages((p for p in passage_pages(claims) if isinstance(p, Page)), embedder)
    for claim, needs, page in zip(claims, claim_needs(claims, embedder), pages, strict=True):
        gold = [
            {row for g in spans for row in sentences_within(page, Span(g.start or 0, g.end or 0))}
            for spans in claim.gold
        ]
        yield Case(Signals(needs, [page]), gold, folds[claim.passages])


def _joined(one: Claim, other: Claim) -> Claim:
    """Two subclaims of a page as one claim, since real claims have several parts."""
    pairs = product(one.gold[:_GOLD_SETS_JOINED], other.gold[:_GOLD_SETS_JOINED])
    gold = tuple(first + second for first, second in pairs)
    return one.model_copy(update={"text": f"{one.text} {other.text}", "gold": gold})


def _fit(cases: Sequence[Case]) -> dict[str, float]:
    rows, is_gold = [], []
    for case in cases:
        chosen, gold = case.choice(max(_BUDGETS), _PLAIN_RULE), list(set().union(*case.gold))
        for step in range(min(_CHOICES_LEARNT, len(chosen))):
            columns = case.signals.given(chosen[:step])
            open_rows = np.setdiff1d(np.arange(len(case.signals.words)), chosen[:step])
            rows.append(np.stack(list(columns.values()), axis=1)[open_rows])
            is_gold.append(np.isin(open_rows, gold))
    model = LogisticRegression(solver="newton-cholesky").fit(np.vstack(rows), np.hstack(is_gold))
    weights = zip(["bias", *columns], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(weight), 2) for name, weight in weights}


if __name__ == "__main__":
    run(main)
