"""Setting a form's values, and boxes that are only drawn, beside their labels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from claimseek.documents.pdf.annotations import TICKED, UNTICKED
from claimseek.documents.pdf.shapes import Box, Floats, Phrase

Entry = tuple[Box, str]

_CHECKBOX_SIDES = (5, 18)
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
    """Small squares before a label: empty frames, and frames or tiles with a tick in them."""
    for squares in (frames, tints):
        width, height = (squares[:, 2:] - squares[:, :2]).T
        is_small = (width > _CHECKBOX_SIDES[0]) & (width < _CHECKBOX_SIDES[1])
        for square in squares[is_small & (abs(width - height) < 0.1 * width)]:
            box = Box(*square.tolist())
            if not any(_labels(phrase, box) for phrase in phrases):
                continue
            is_inside = (slants[:, :2] > square[:2] - 4) & (slants[:, 2:] < square[2:] + 4)
            if squares is tints:
                is_inside &= (slants != square).any(axis=1, keepdims=True)
            if is_inside.all(axis=1).any() or any(
                phrase.text in _TICKS and box.holds(phrase) for phrase in phrases
            ):
                yield box, TICKED
            elif squares is frames and not (abs(tints - square) < 2).all(axis=1).any():
                yield box, UNTICKED


def _labels(phrase: Phrase, box: Box) -> bool:
    is_level = box.top < (phrase.top + phrase.bottom) / 2 < box.bottom
    return is_level and -1 < phrase.left - box.right < 2 * phrase.size
