"""What stands on a page. Lengths are in points; x runs along the text, and y down the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_SAME_LINE_EMS = 0.45


class Placed(Protocol):
    """Anything that has edges."""

    @property
    def left(self) -> float: ...  # noqa: D102
    @property
    def top(self) -> float: ...  # noqa: D102
    @property
    def right(self) -> float: ...  # noqa: D102
    @property
    def bottom(self) -> float: ...  # noqa: D102


class Box(NamedTuple):
    """An upright rectangle. A rule is one that has no height or no width."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, things: Iterable[Placed]) -> "Box":
        """The smallest box that holds all of them."""
        lefts, tops, rights, bottoms = zip(*map(_EDGES, things), strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def area(self) -> float:
        """In square points."""
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, thing: Placed) -> bool:
        """Whether the middle of `thing` lies inside."""
        return (
            self.top <= (thing.top + thing.bottom) / 2 <= self.bottom
            and self.left <= (thing.left + thing.right) / 2 <= self.right
        )


_EDGES = attrgetter(*Box._fields)


class Rules(NamedTuple):
    """The straight lines that are drawn: those across from the top, those down from the left."""

    across: Sequence[Box] = ()
    down: Sequence[Box] = ()

    def near(self, box: Box, margin: float) -> "Rules":
        """Those that reach into `box`, or within `margin` of it."""
        left, top = box.left - margin, box.top - margin
        right, bottom = box.right + margin, box.bottom + margin
        across, down = (
            [
                rule
                for rule in rules
                if rule.bottom >= top
                and rule.top <= bottom
                and rule.right >= left
                and rule.left <= right
            ]
            for rules in self
        )
        return Rules(across, down)

    def between(self, above: float, below: float) -> list[Box]:
        """Those across that lie between two heights."""
        return [rule for rule in self.across if above < rule.top < below]


class Run(NamedTuple):
    """Neighbouring glyphs of one size and weight on one baseline, from left to right."""

    text: str
    edges: NDArray[np.float32]
    """The left and right of each character of `text`."""
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    order: int
    """When it was drawn."""
    spaced: bool = False
    """Whether a space comes before it."""
    apart: bool = False
    """Whether a rule or a wide gap comes before it."""


@dataclass(slots=True, eq=False)
class Phrase:
    """Text on one line that no rule or wide gap divides: a line of a column, or of a cell."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float
    bold: bool
    order: int
    runs: Sequence[Run]
    marked: bool
    """Whether it opens with a raised mark, as a footnote does."""


class Line:
    """The phrases that stand side by side, from left to right."""

    def __init__(self, phrases: list[Phrase]) -> None:
        longest = phrases[0]
        self.phrases, self.text, self.bold = phrases, longest.text, longest.bold
        if len(phrases) > 1:
            self.phrases = sorted(phrases, key=attrgetter("left"))
            self.text = " ".join([phrase.text for phrase in self.phrases])
            self.bold = all(phrase.bold for phrase in phrases)
            longest = max(phrases, key=lambda phrase: len(phrase.text))
        self.left, self.right = self.phrases[0].left, self.phrases[-1].right
        self.top, self.bottom = longest.top, longest.bottom
        self.baseline, self.size = longest.baseline, longest.size


class Sheet(NamedTuple):
    """The text of a page that runs in one direction, turned upright."""

    page: int
    box: Box
    phrases: Sequence[Phrase]
    rules: Rules
    pictures: Sequence[Box]


def side_by_side(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Phrases grouped by baseline, from the top."""
    groups: list[list[Phrase]] = []
    baseline, size = -np.inf, 0.0
    for phrase in sorted(phrases, key=attrgetter("baseline")):
        step = phrase.baseline - baseline
        if step > size or (step and step > _SAME_LINE_EMS * _common_size(size, phrase.size)):
            groups.append([])
            size = 0.0
        if phrase.size > size:
            baseline, size = phrase.baseline, phrase.size
        groups[-1].append(phrase)
    return groups


def _common_size(one: float, other: float) -> float:
    """The larger, as a raised mark belongs to its text, but not that of a much larger title."""
    return min(max(one, other), 1.5 * min(one, other))


def lines_of(phrases: Iterable[Phrase]) -> list[Line]:
    """The lines that phrases form, from the top."""
    return [Line(group) for group in side_by_side(phrases)]


def overlap(one: Placed, other: Placed) -> float:
    """How much of their widths two things share; negative for the gap between them."""
    return min(one.right, other.right) - max(one.left, other.left)


def is_alike(size: float, other: float) -> bool:
    """Whether two sizes of type are the same to the eye."""
    return abs(size - other) < 0.07 * size


def centre(thing: Placed) -> float:
    """Halfway from its left to its right."""
    return (thing.left + thing.right) / 2


def turned(boxes: Floats, degrees: float) -> Floats:
    """Rows of PDF's (x0, y0, x1, y1) as boxes in which text that runs at `degrees` is upright."""
    if not degrees:
        return boxes.reshape(-1, 4)[:, [0, 3, 2, 1]] * [1, -1, 1, -1]
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    x0, y0, x1, y1 = boxes.reshape(-1, 4).T
    xs, ys = (
        (x0 * cos + y0 * sin, x1 * cos + y1 * sin),
        (x0 * sin - y0 * cos, x1 * sin - y1 * cos),
    )
    return np.column_stack([np.minimum(*xs), np.minimum(*ys), np.maximum(*xs), np.maximum(*ys)])
