"""Fit the probes and the head behind the verdicts, and print their cross-validated figures."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import typer
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression

from claimseek.check.evidence_finder import EvidenceFinder
from claimseek.check.inputs import Claims, Sources
from claimseek.check.parameters import CHECKING, settings_for
from claimseek.claims.subjects import standalone_claim
from claimseek.classifiers.settings import NliSettings
from claimseek.models.pairs import nli_model
from claimseek.models.settings import DEFAULT_EMBEDDER
from claimseek.records import Claim
from claimseek.storage.jsonl import write_json
from claimseek.verdicts.case import Case
from claimseek.verdicts.head import HEAD_FILE, Head
from claimseek.verdicts.inference import Answers, Hearing, answer, read_states
from claimseek.verdicts.lines import lines_by_page
from claimseek.verdicts.marks import PROBES_FILE, Chances, Probes
from claimseek.verdicts.signals import signals
from shipped.verdicts import trials
from shipped.verdicts.probes import Lesson, fit_probes
from shipped.verdicts.swaps import swaps
from shipped.verdicts.tally import tally_table
from shipped.verdicts.trials import Marked
from stages._shell import run

_WIDTH = 768  # Of the NLI model's states.
_UNRELATED = 30
_FOLDS = 5
_INVERSE_PENALTY = 0.3
# What a claim of each set counts for in the head. The subclaims teach the probes alone.
_WEIGHTS = {
    **{"pages": 2, "wice": 1.5, "swapped": 0.7},
    **{"written": 1, "written, swapped": 0.2, "unrelated": 1},
}

Signals = Mapping[str, float]


def fitting_sets(pages: Path) -> dict[str, list[Marked]]:
    """The half of the trials that may be looked at."""

    def unmarked(claims: Sequence[Claim]) -> list[Marked]:
        return [Marked(standalone_claim(claim)) for claim in Claims.of_rows(claims).claims]

    wice, real = trials.wice("fit"), trials.page_claims("fit", pages)
    written, subclaims = unmarked(trials.written_claims()), list(trials.wice_subclaims())
    return {
        "pages": unmarked(real),
        "wice": unmarked(wice),
        "swapped": [false for each in unmarked([*wice, *real]) for false in swaps(each)],
        "written": written,
        "written, swapped": [false for each in written for false in swaps(each, 2)],
        "unrelated": unmarked(list(trials.unrelated([*wice, *real], _UNRELATED))),
        "subclaims": subclaims,
        "subclaims, swapped": [false for each in subclaims for false in swaps(each, 1)],
    }


def study(sets: Mapping[str, Sequence[Marked]]) -> tuple[list[Lesson], Answers]:
    """Gather and ask as `check` does. A claim whose page is rejected as junk drops out."""
    settings = settings_for(CHECKING, {})
    finder, nli = EvidenceFinder(settings), settings[NliSettings]
    model = nli_model(str(nli.model), finder.runtime, nli.max_tokens)
    by_id = {each.claim.id: (name, each) for name, own in sets.items() for each in own}
    named = Claims.of_rows(each.claim for _, each in by_id.values())
    cases = [
        Case(each.claim, lines, finder.embedder)
        for each in finder.find(named, Sources())
        for lines in lines_by_page(each.findings.evidence, each.claim.text)
    ]
    states = read_states(cases, model, np.eye(_WIDTH, dtype=np.float32))
    lessons = [Lesson(*by_id[c.claim.id], c, own) for c, own in zip(cases, states, strict=True)]
    asked = (q for each in lessons if each.set_name in _WEIGHTS for q in each.case.short_questions)
    return lessons, answer(asked, model) | {each.case.whole: each.states.answer for each in lessons}


def unseen_signals(lessons: Sequence[Lesson], answers: Answers) -> dict[str, Signals]:
    """By claim, from probes that were fitted on other pages, as those of `check` are."""

    def hearing(lesson: Lesson, probes: Probes) -> Hearing:
        _, places, rows = lesson.states
        return Hearing(lesson.case, answers, probes.marks(places, rows @ probes.weights))

    found: dict[str, Signals] = {}
    for fold in range(_FOLDS):
        probes = fit_probes([each for each in lessons if _fold(each) != fold])
        unseen = (each for each in lessons if _fold(each) == fold and each.set_name in _WEIGHTS)
        found |= {each.case.claim.id: signals(hearing(each, probes)) for each in unseen}
    return found


def fit_head(lessons: Sequence[Lesson], found: Mapping[str, Signals]) -> Head:
    """A multinomial logistic regression. Within a set, each verdict counts the same."""
    pairs = [(each.set_name, str(each.case.claim.label)) for each in lessons]
    sizes, strata = Counter(name for name, _ in pairs), Counter(pairs)
    kinds = Counter(name for name, _ in strata)
    rows = [found[each.case.claim.id] for each in lessons]
    regression = LogisticRegression(C=_INVERSE_PENALTY, max_iter=2000).fit(
        [list(row.values()) for row in rows],
        [Chances._fields.index(label) for _, label in pairs],
        [_WEIGHTS[name] * sizes[name] / kinds[name] / strata[name, label] for name, label in pairs],
    )
    table = np.vstack([regression.intercept_, regression.coef_.T]).round(3).tolist()
    return Head(
        nli_model=str(NliSettings().model),
        embedder=DEFAULT_EMBEDDER,
        weights={name: Chances(*row) for name, row in zip(["bias", *rows[0]], table, strict=True)},
    )


def _fold(lesson: Lesson) -> int:
    return zlib.crc32(lesson.case.claim.passages[0].encode()) % _FOLDS


def main(pages: Path) -> None:
    """PAGES is the folder of the pages that `page_claims/` is about."""
    sets = fitting_sets(pages)
    lessons, answers = study(sets)
    found = unseen_signals(lessons, answers)
    weighed = [each for each in lessons if each.set_name in _WEIGHTS]
    verdicts: dict[str, str] = {}
    for fold in range(_FOLDS):
        head = fit_head([each for each in weighed if _fold(each) != fold], found)
        unseen = (each.case.claim.id for each in weighed if _fold(each) == fold)
        verdicts |= {name: head.verdict(found[name])[0] for name in unseen}
    typer.echo(tally_table({name: [m.claim for m in sets[name]] for name in _WEIGHTS}, verdicts))
    write_json(HEAD_FILE, fit_head(weighed, found))
    save_file(fit_probes(lessons)._asdict(), PROBES_FILE)


if __name__ == "__main__":
    run(main)
