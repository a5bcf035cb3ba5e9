"""What a run's verdicts come to, as the tables of a Markdown page."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tabulate import tabulate

from claimseek.evaluation.calibration import Forecasts
from shipped.verdicts.public_sets import OPEN, REFUTED, SEED, SUPPORTED, UNSUPPORTED, Row

_RESAMPLES = 5000
_SURE = 0.9
_VERDICTS = (SUPPORTED, REFUTED, "conflicting", OPEN, "failed")


class Given(NamedTuple):
    """A verdict and its confidence."""

    verdict: str
    confidence: float | None


Run = Mapping[str, Given]
"""By the claims' ids."""

Sets = Mapping[str, Sequence[Row]]


def accuracy_table(sets: Sets, run: Run, earlier: Run) -> str:
    """Balanced accuracy for supported or not. The intervals come from resampling documents."""
    resampled = {name: _balanced(rows, [earlier, run]) for name, rows in sets.items()}
    resampled["mean"] = np.mean(list(resampled.values()), axis=0)
    return _table(
        ["set", "before", "now", "gain"],
        [
            [name, f"{before[0]:.1f}", _with_interval(now, ""), _with_interval(now - before, "+")]
            for name, (before, now) in resampled.items()
        ],
    )


def shares_table(sets: Sets, run: Run, earlier: Run) -> str:
    """What is refuted, and what `supported` is worth when it is sure."""
    before, now = dict(_shares(sets, earlier)), dict(_shares(sets, run))
    return _table(["", "before", "now"], [[name, before[name], now[name]] for name in now])


def tally_table(sets: Sets, run: Run) -> str:
    """Which verdicts the claims of each set and label were given."""
    lines = []
    for name, rows in sets.items():
        for label in (SUPPORTED, REFUTED, OPEN, UNSUPPORTED):
            given = Counter(run[claim.id].verdict for _, claim in rows if claim.label == label)
            if given:
                lines.append([name, label, *(str(given[verdict]) for verdict in _VERDICTS)])
    return _table(["set", "label", *_VERDICTS], lines)


def language_table(rows: Sequence[Row], run: Run, earlier: Run) -> str:
    """How many verdicts are right, by the claim's language."""
    groups = {
        language: [claim for _, claim in rows if claim.language == language]
        for language in sorted({str(claim.language) for _, claim in rows})
    } | {"all": [claim for _, claim in rows]}
    right = [
        [name, *(str(sum(of[c.id].verdict == c.label for c in own)) for own in groups.values())]
        for name, of in (("before", earlier), ("now", run))
    ]
    return _table(["", *groups], [["claims", *(str(len(own)) for own in groups.values())], *right])


def forecasts(sets: Sets, run: Run, verdict: str) -> Forecasts:
    """A verdict's confidences, in the sets whose labels can tell whether it is right."""
    rated = [
        (run[claim.id].confidence, claim.label == verdict)
        for rows in sets.values()
        if verdict == SUPPORTED or all(claim.label != UNSUPPORTED for _, claim in rows)
        for _, claim in rows
        if run[claim.id].verdict == verdict and run[claim.id].confidence is not None
    ]
    chances, is_right = map(np.array, zip(*rated, strict=True))
    return Forecasts(chances, is_right, np.ones_like(is_right))


def _shares(sets: Sets, run: Run) -> Iterator[tuple[str, str]]:
    def refuted(label: str) -> list[bool]:
        claims = (claim for rows in sets.values() for _, claim in rows)
        return [run[claim.id].verdict == REFUTED for claim in claims if claim.label == label]

    yield "false claims that are refuted", _share(refuted(REFUTED))
    yield "true claims that are refuted", _share(refuted(SUPPORTED))
    chances, is_right, _ = forecasts(sets, run, SUPPORTED)
    yield "`supported` that are right", _share(is_right.tolist())
    yield f"`supported` at {_SURE:.0%} or more", _share((chances >= _SURE).tolist())
    yield "of those, right", _share(is_right[chances >= _SURE].tolist())
    for verdict in (SUPPORTED, REFUTED, OPEN):
        error = forecasts(sets, run, verdict).metrics()["calibration"]["ece"]
        yield f"calibration error of `{verdict}`", f"{error:.2f}"


def _balanced(rows: Sequence[Row], runs: Sequence[Run]) -> NDArray[np.float64]:
    """In percent, for each run: on the rows as they are, and then on each resample."""
    documents, owners = np.unique([row.document for row in rows], return_inverse=True)
    generator = np.random.default_rng([SEED, len(documents)])
    draws = generator.multinomial(len(documents), [1 / len(documents)] * len(documents), _RESAMPLES)
    weights = np.vstack([np.ones(len(documents)), draws])[:, owners]
    is_true = np.array([claim.label == SUPPORTED for _, claim in rows])
    passed = np.array([[run[claim.id].verdict == SUPPORTED for _, claim in rows] for run in runs])
    recalls = [
        (passed == is_true)[:, side] @ weights[:, side].T / weights[:, side].sum(axis=1)
        for side in (is_true, ~is_true)
    ]
    return np.asarray(100 * np.mean(recalls, axis=0))


def _with_interval(values: NDArray[np.float64], sign: str) -> str:
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return f"{values[0]:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def _share(flags: Sequence[bool]) -> str:
    return f"{np.mean(flags):.1%} ({sum(flags)} of {len(flags)})" if flags else "none"


def _table(headers: Sequence[str], lines: Sequence[Sequence[str]]) -> str:
    return tabulate(lines, headers, tablefmt="github", disable_numparse=True)
