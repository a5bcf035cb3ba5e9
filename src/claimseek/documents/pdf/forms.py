"""Setting a form's values, and boxes that are only drawn, beside their labels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from claimseek.documents.pdf.annotations import TICKED, UNTICKED
from claimseek.documents.pdf.shapes import Box, Floats, Phrase

Entry = tuple[Box, str]

_CHECKBOX_SIDES = (5, 18)
_MOST_CHECKBOXES = 500  # More are the marks of a map or a chart.
_TICKS = frozenset("Xx×✓✔✗✘")
_USUAL_SIZE = 10.0


def filled_in(phrases: Sequence[Phrase], entries: Iterable[Entry]) -> list[Phrase]:
    """The phrases and the entries. Of two boxes in one place the later counts."""
    filled = list(phrases)
    for box, text in entries:
        # A box may hold a typed tick, and a page may print a field's value as well.
        repeats = {*_TICKS, TICKED, UNTICKED} if text in (TICKED, UNTICKED) else {text}
        filled = [each for each in filled if not (each.text in repeats and box.holds(each))]
        if text:
            filled.append(_beside_its_label(box, text, filled))
    return filled


def _beside_its_label(box: Box, text: str, phrases: Sequence[Phrase]) -> Phrase:
    beside = [each for each in phrases if box.top < (each.top + each.bottom) / 2 < box.bottom]
    if not beside:
        baseline = min(box.top + _USUAL_SIZE, box.bottom)
        return Phrase(text, *box, baseline, _USUAL_SIZE, False, len(phrases), (), False)
    label = min(beside, key=lambda each: max(box.left - each.right, each.left - box.right))
    right = min(box.right, box.left + 0.5 * label.size * len(text))
    return replace(label, text=text, left=box.left, right=right, bold=False, runs=(), marked=False)


def drawn_checkboxes(
    phrases: Sequence[Phrase], frames: Floats, tints: Floats, slants: Floats
) -> Iterator[Entry]:
    """Small frames before a label, ticked by whatever is in them. Also tiles that have a tick."""
    for square, box in _squares(frames, phrases):
        has_a_letter = any(phrase.text in _TICKS and box.holds(phrase) for phrase in phrases)
        if has_a_letter or _lie_within(slants, square, 4) or _lie_within(tints, square, -1.5):
            yield box, TICKED
        elif not _lie_within(tints, square, 2):  # As the key of a chart does.
            yield box, UNTICKED
    for square, box in _squares(tints, phrases):
        if _lie_within(slants[(slants != square).any(axis=1)], square, 4):
            yield box, TICKED


def _squares(bounds: Floats, phrases: Sequence[Phrase]) -> Iterator[tuple[Floats, Box]]:
    """Those of about the size of a letter that stand before a phrase."""
    width, height = (bounds[:, 2:] - bounds[:, :2]).T
    is_small = (width > _CHECKBOX_SIDES[0]) & (width < _CHECKBOX_SIDES[1])
    squares = bounds[is_small & (abs(width - height) < 0.1 * width)]
    if not (phrases and 0 < len(squares) <= _MOST_CHECKBOXES):
        return
    lefts, baselines, sizes = np.array([(e.left, e.baseline, e.size) for e in phrases]).T
    middles = baselines - 0.3 * sizes
    for square in squares:
        box = Box(*square.tolist())
        is_level = (box.top < middles) & (middles < box.bottom)
        is_next = (lefts > box.right - 1) & (lefts < box.right + 2 * sizes)
        if (is_level & is_next & (sizes < 1.5 * (box.right - box.left))).any():
            yield square, box


def _lie_within(bounds: Floats, square: Floats, margin: float) -> bool:
    is_inside = (bounds[:, :2] > square[:2] - margin) & (bounds[:, 2:] < square[2:] + margin)
    return bool(is_inside.all(axis=1).any())
