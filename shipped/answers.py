"""Fit the decision on whole answers to the halves for choosing, and score it on the others."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from tabulate import tabulate

from claimseek.check.answers import checked_answer
from claimseek.check.checker import Checker
from claimseek.errors import ClaimseekError
from claimseek.progress import progress
from claimseek.storage.jsonl import write_json
from claimseek.verdicts.passing import PASSING_FILE, Passing
from shipped.answer_sets import FAITHFUL, sample
from shipped.verdicts.public_sets import SEED, Half
from stages._shell import run

# MEMERAG is not fitted to, as its authors ask. Factcheck-Bench stands in for its short answers.
A_SIDE: dict[Half, dict[str, int]] = {
    "choose": {"ragtruth summary": 8, "ragtruth data2txt": 8, "factcheck_bench": 30},
    "report": {"ragtruth summary": 12, "ragtruth data2txt": 10, "memerag en": 20, "memerag de": 20},
}
# Whatever noisy labels say, one plainly unsupported claim must fail an answer of any length.
_HIGHEST_LIMIT = 0.9
_RESAMPLES = 5000


class Case(NamedTuple):
    """What became of a labelled answer."""

    is_faithful: bool
    doubt: float
    is_all_supported: bool


def main(scores: Path = Path("shipped/scores/answers.md")) -> None:
    """The models' readings are cached, so a killed run goes on where it was."""
    checker = Checker()
    passing = fitted([case for own in _cases(checker, "choose").values() for case in own])
    write_json(PASSING_FILE, passing)
    scores.write_text(table(_cases(checker, "report"), passing) + "\n")


def fitted(cases: Sequence[Case]) -> Passing:
    """A logistic regression on the doubt."""
    model = LogisticRegression().fit([[c.doubt] for c in cases], [not c.is_faithful for c in cases])
    slope, intercept = model.coef_.item(), model.intercept_.item()
    if slope <= 0:
        raise ClaimseekError("in this sample, doubt does not go with faults: take more answers")
    return Passing(slope=round(slope, 3), limit=round(min(-intercept / slope, _HIGHEST_LIMIT), 3))


def table(sets: Mapping[str, Sequence[Case]], passing: Passing) -> str:
    """Balanced accuracy, beside that of asking for every claim to be supported."""
    generator = np.random.default_rng(SEED)
    lines, resampled = [], []
    for name, cases in sets.items():
        faithful, doubts, strict = map(np.array, zip(*cases, strict=True))
        passed = np.array([doubts < passing.limit, strict])
        resampled.append(_balanced(passed, faithful, generator))
        counts = (f"{sum(passed[0] & side)} of {sum(side)}" for side in (faithful, ~faithful))
        lines.append([name, *counts, *map(_with_interval, resampled[-1])])
    lines.append(["mean", "", "", *map(_with_interval, np.mean(resampled, axis=0))])
    header = "set", "faithful that pass", "unfaithful that pass", "`passed`", "`score` is 1"
    return tabulate(lines, header, tablefmt="github", disable_numparse=True)


def _cases(checker: Checker, half: Half) -> dict[str, list[Case]]:
    cases: dict[str, list[Case]] = {}
    for name, a_side in A_SIDE[half].items():
        for _, row in progress(sample(name, half, a_side), name, "answers"):
            answer, doubt = checked_answer(row, partial(checker.judge, detect=True))
            case = Case(row.label == FAITHFUL, doubt, not answer.unsupported)
            cases.setdefault(name, []).append(case)
    return cases


def _balanced(
    passed: NDArray[np.bool_], faithful: NDArray[np.bool_], generator: np.random.Generator
) -> NDArray[np.float64]:
    """In percent, for each rule: on the answers as they are, and then on each resample."""
    recalls = []
    for side in (faithful, ~faithful):
        count = side.sum()
        draws = generator.multinomial(count, [1 / count] * count, _RESAMPLES)
        recalls.append((passed == faithful)[:, side] @ np.vstack([np.ones(count), draws]).T / count)
    return np.asarray(100 * np.mean(recalls, axis=0))


def _with_interval(values: NDArray[np.float64]) -> str:
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return f"{values[0]:.0f} ({low:.0f} to {high:.0f})"


if __name__ == "__main__":
    run(main)
