"""Fit the head that turns signals into verdicts, and print its cross-validated figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from benchmarks.verdicts import trials
from benchmarks.verdicts.tally import tally_table
from claimseek.checking import standing_alone_claim
from claimseek.classifiers.settings import NliSettings
from claimseek.gathering import Gatherer
from claimseek.inputs import Claims, Sources
from claimseek.models.pairs import nli_model
from claimseek.models.settings import DEFAULT_EMBEDDER
from claimseek.parameters import CHECKING, settings_for
from claimseek.records import Claim
from claimseek.storage.jsonl import write_json
from claimseek.verdicts.case import Case
from claimseek.verdicts.head import HEAD_FILE, Chances, Head
from claimseek.verdicts.inference import answer
from claimseek.verdicts.lines import lines_by_page
from claimseek.verdicts.signals import signals
from stages._shell import run

_UNRELATED = 30
_CLAIMS_PER_SAVE = 32
_FOLDS = 10
_INVERSE_PENALTY = 0.7
_WEIGHT_OF_PAGES = 2
# Below a half, as the rest is shared by two verdicts, and objections can still rule it out.
_LEAST_TO_SUPPORT = 0.35
_LEAST_TO_REFUTE = 0.5


def fitting_sets(pages: Path) -> dict[str, list[Claim]]:
    """The half of the trials that may be looked at."""
    wice, real = trials.wice("fit"), trials.page_claims("fit", pages)
    true = [claim for claim in [*wice, *real] if claim.label == "supported"]
    return {
        "pages": real,
        "wice": wice,
        "swapped": list(trials.swapped(true)),
        "written": trials.written_claims(),
        "unrelated": list(trials.unrelated([*wice, *real], _UNRELATED)),
    }


def read_signals(claims: Sequence[Claim]) -> dict[str, dict[str, float]]:
    """By claim, as `check` finds them. A claim whose page is rejected as junk has none."""
    settings = settings_for(CHECKING, {})
    gatherer, nli = Gatherer(settings), settings[NliSettings]
    model = nli_model(str(nli.model), gatherer.runtime, nli.max_tokens)
    named = Claims(list(map(standing_alone_claim, claims)), {}, Path())
    cases = [
        Case(each.claim, lines, gatherer.embedder)
        for each in gatherer.gather(named, Sources())
        for lines in lines_by_page(each.findings.evidence)
    ]
    found: dict[str, dict[str, float]] = {}
    for start in range(0, len(cases), _CLAIMS_PER_SAVE):
        block = cases[start : start + _CLAIMS_PER_SAVE]
        answers = answer((question for case in block for question in case.questions), model)
        found |= {case.claim.id: signals(case, answers) for case in block}
    return found


def fit_head(
    rows: Sequence[Mapping[str, float]], labels: Sequence[str], weights: NDArray[np.float64]
) -> Head:
    """A multinomial logistic regression, whose chances need no further calibration."""
    names = list(rows[0])
    regression = LogisticRegression(C=_INVERSE_PENALTY, max_iter=2000)
    classes = [Chances._fields.index(label) for label in labels]
    regression.fit([[row[name] for name in names] for row in rows], classes, weights)
    table = np.vstack([regression.intercept_, regression.coef_.T]).round(3).tolist()
    settings = settings_for(CHECKING, {})
    return Head(
        nli_model=str(settings[NliSettings].model),
        embedder=DEFAULT_EMBEDDER,
        least_to_support=_LEAST_TO_SUPPORT,
        least_to_refute=_LEAST_TO_REFUTE,
        weights={name: Chances(*row) for name, row in zip(["bias", *names], table, strict=True)},
    )


def main(pages: Path) -> None:
    """PAGES is the folder of the pages that `benchmarks/page_claims` is about."""
    sets = fitting_sets(pages)
    found = read_signals([claim for claims in sets.values() for claim in claims])
    usable = [(name, claim) for name, own in sets.items() for claim in own if claim.id in found]
    rows = np.array([found[claim.id] for _, claim in usable])
    labels = np.array([claim.label for _, claim in usable])
    # Within a set, each verdict counts the same.
    sizes, strata = Counter(name for name, _ in usable), Counter((n, c.label) for n, c in usable)
    kinds = Counter(name for name, _ in strata)
    weights = np.array([sizes[n] / kinds[n] / strata[n, claim.label] for n, claim in usable])
    weights *= [_WEIGHT_OF_PAGES if name == "pages" else 1 for name, _ in usable]
    verdicts: dict[str, str] = {}
    groups = [claim.passages[0] for _, claim in usable]
    for seen, unseen in GroupKFold(_FOLDS).split(rows, groups=groups):
        head = fit_head(rows[seen].tolist(), labels[seen].tolist(), weights[seen])
        verdicts |= {usable[at][1].id: head.verdict(rows[at])[0] for at in unseen}
    typer.echo(tally_table(sets, verdicts))
    write_json(HEAD_FILE, fit_head(rows.tolist(), labels.tolist(), weights))


if __name__ == "__main__":
    run(main)
