"""Verdicts against a user's labels: how often they agree, how sure they are, and the errors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from claimseek.datasets.label_spellings import Label
from claimseek.evaluation.calibration import Forecasts
from claimseek.records import Record

_DRAWS = 2000
_DECIMALS = 4
_LABELS: tuple[Label, ...] = get_args(Label)

GroupedBy = Literal["source", "best source", "wording"]


class Groups(NamedTuple):
    """The positions of the rows that belong together."""

    by: GroupedBy
    members: Sequence[Sequence[int]]


class Graded(Record):
    """A row's label beside its verdict. An answer that did not pass is `unsupported`."""

    id: str
    text: str
    label: Label
    verdict: Label
    confidence: float | None = None
    reason: str | None = None
    quote: str | None = None

    @property
    def agrees_on_support(self) -> bool:
        """Whether both or neither are `supported`."""
        return (self.label == "supported") == (self.verdict == "supported")

    @property
    def is_right(self) -> bool:
        """As far as the label can tell."""
        return self.agrees_on_support if self.label == "unsupported" else self.verdict == self.label


class Estimate(Record):
    """A figure, and its 95% interval."""

    value: float
    low: float
    high: float


class Accuracies(Record):
    """Balanced accuracies: the mean, over the classes, of the share of its rows that is right."""

    supported_or_not: Estimate | None
    """None if all labels are on one side."""
    by_label: Estimate | None
    """Each label is a class. None if the labels tell no more than supported or not."""


class Reliability(Record):
    """Whether a verdict's confidence means what it says."""

    rows: int
    confidence: float
    right: float
    error: float
    """The expected calibration error."""


class Scorecard(Record):
    """What `claimseek score` prints."""

    version: int = 1
    rows: int
    groups: int
    grouped_by: GroupedBy
    balanced_accuracy: Accuracies
    confusion: dict[Label, dict[Label, int]]
    """By label, and then by verdict."""
    calibration: dict[Label, Reliability]
    errors: tuple[Graded, ...]
    """The most confident first."""


class Trial(Record):
    """What `claimseek tune` prints. In `after`, no row is judged by weights that saw its group."""

    version: int = 1
    before: Scorecard
    after: Scorecard
    gain: Accuracies
    has_gained: bool


def scorecard(graded: Sequence[Graded], groups: Groups) -> Scorecard:
    """The intervals allow for the rows of a group being alike."""
    counts = Counter((each.label, each.verdict) for each in graded)
    labels, verdicts = (sorted(set(own), key=_LABELS.index) for own in zip(*counts, strict=True))
    errors = (each for each in graded if not each.is_right)
    return Scorecard(
        rows=len(graded),
        groups=len(groups.members),
        grouped_by=groups.by,
        balanced_accuracy=_Draws.of(graded, groups).accuracies(),
        confusion={own: {said: counts[own, said] for said in verdicts} for own in labels},
        calibration=dict(_reliabilities(graded)),
        errors=tuple(sorted(errors, key=lambda each: -(each.confidence or 0))),
    )


def gain(before: Sequence[Graded], after: Sequence[Graded], groups: Groups) -> Accuracies:
    """The difference between two runs on the same rows, which are drawn in pairs."""
    both = zip(_Draws.of(before, groups), _Draws.of(after, groups), strict=True)
    return _Draws(*(None if a is None or b is None else b - a for a, b in both)).accuracies()


class _Draws(NamedTuple):
    """Each accuracy on the rows as they are, and then under random weights for the groups.

    That is the Bayesian bootstrap. Unlike resampling, it never loses a rare class.
    """

    supported_or_not: NDArray[np.float64] | None
    by_label: NDArray[np.float64] | None

    @classmethod
    def of(cls, graded: Sequence[Graded], groups: Groups) -> "_Draws":
        labels = np.array([each.label for each in graded])
        return cls(
            _balanced(labels == "supported", [each.agrees_on_support for each in graded], groups),
            _balanced(labels, [each.is_right for each in graded], groups)
            if set(labels) - {"supported", "unsupported"}
            else None,
        )

    def accuracies(self) -> Accuracies:
        return Accuracies(**{name: _estimate(own) for name, own in self._asdict().items()})


def _balanced(
    classes: NDArray[np.generic], is_right: Sequence[bool], groups: Groups
) -> NDArray[np.float64] | None:
    members = classes[:, None] == np.unique(classes)
    if members.shape[1] < 2:
        return None
    hits = members & np.array(is_right)[:, None]
    rows = np.stack([hits, members & ~hits], axis=1)
    counts = np.array([rows[[*own]].sum(axis=0) for own in groups.members])
    generator = np.random.default_rng(0)
    # Half a right and half a wrong row in each class keep a few right rows from giving certainty.
    drawn = (
        np.tensordot(generator.exponential(size=len(counts)), counts, 1)
        + generator.gamma(0.5, size=counts.shape[1:])
        for _ in range(_DRAWS)
    )
    totals = (counts.sum(axis=0), *drawn)
    return np.array([np.mean(right / (right + wrong)) for right, wrong in totals])


def _estimate(draws: NDArray[np.float64] | None) -> Estimate | None:
    if draws is None:
        return None
    value, low, high = np.round([draws[0], *np.percentile(draws[1:], [2.5, 97.5])], _DECIMALS)
    return Estimate(value=value, low=min(low, value), high=max(high, value))


def _reliabilities(graded: Sequence[Graded]) -> Iterator[tuple[Label, Reliability]]:
    """The label `unsupported` cannot confirm a refutation, so beside it only two are rated."""
    is_vague = any(each.label == "unsupported" for each in graded)
    for verdict in ("supported", "unsupported") if is_vague else _LABELS:
        own = [each for each in graded if each.verdict == verdict and each.confidence is not None]
        if own:
            chances = np.array([each.confidence for each in own])
            is_right = np.array([each.is_right for each in own])
            error = Forecasts(chances, is_right, is_right).metrics()["calibration"]["ece"]
            sure, right = np.round([chances.mean(), is_right.mean()], _DECIMALS)
            yield verdict, Reliability(rows=len(own), confidence=sure, right=right, error=error)
