"""Where a table's columns are."""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from claimseek.documents.pdf.phrases import spaces_in, split
from claimseek.documents.pdf.runs import CELL_GAP_EMS
from claimseek.documents.pdf.shapes import Box, Line, Phrase, Placed, Rules, centre, overlap
from claimseek.documents.pdf.tables.figures import is_amount

_MOST_CROSSINGS_A_GAP = 0.5
_ALIGNED = 0.7


class Columns:
    """The columns' extents, from the left."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.boxes = boxes
        self._lefts, self._rights = [box.left for box in boxes], [box.right for box in boxes]

    def under(self, thing: Placed) -> range:
        """The columns that it overlaps, or else the nearest."""
        first, end = bisect(self._rights, thing.left + 1), bisect_left(self._lefts, thing.right - 1)
        if first < end:
            return range(first, end)
        nearest = max(range(len(self.boxes)), key=lambda at: overlap(self.boxes[at], thing))
        return range(nearest, nearest + 1)

    def enclosed_with(self, phrase: Phrase, line: Line, rules: Rules) -> range:
        """The columns between the rules on either side, if it stands there alone."""
        walls = [rule.left for rule in rules.down if rule.top < phrase.baseline - 1 < rule.bottom]
        at = bisect(walls, centre(phrase))
        left, right = [-np.inf, *walls][at], [*walls, np.inf][at]
        if not walls or sum(left < centre(each) < right for each in line.phrases) > 1:
            return range(0)
        inside = [at for at, box in enumerate(self.boxes) if left < centre(box) < right]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def divided(self, line: Line, *, is_last: bool) -> Line:
        """With cells that nearly touch taken apart. No headers lie below a line that `is_last`."""
        if all(len(self.under(phrase)) == 1 for phrase in line.phrases):
            return line
        is_a_row = is_last and (len(line.phrases) > 1 or is_amount(line.text.rpartition(" ")[2]))
        pieces = (piece for each in line.phrases for piece in self._pieces(each, is_last, is_a_row))
        return Line([piece for piece in pieces if piece.text])  # Some are wholly struck out.

    def _pieces(self, phrase: Phrase, is_last: bool, is_in_a_row: bool) -> Iterator[Phrase]:
        for at in self.under(phrase)[1:]:
            end, start = self._rights[at - 1], self._lefts[at]
            between = [
                (left, right)
                for left, right in spaces_in(phrase)
                if left < start + _ALIGNED and right > end - _ALIGNED
            ]
            if not between:
                continue
            left, right = max(between, key=lambda space: space[1] - space[0])
            is_flush = abs(left - end) < _ALIGNED or abs(right - start) < _ALIGNED
            is_wide = right - left > (CELL_GAP_EMS if is_last else 0.6) * phrase.size
            if is_wide or (is_flush and is_in_a_row):
                piece, phrase = split(phrase, (left + right) / 2)
                yield piece
        yield phrase


def columns_of(header: Sequence[Line], body: Sequence[Line], rules: Rules) -> Columns:
    """The body decides. The header's last line adds empty columns, and joins those it shares."""
    rows = [line for line in body if len(line.phrases) > 1] or body
    cells = [phrase for line in rows for phrase in line.phrases]
    walls = _walls(body, rules)
    gaps = [gap for gap in _gaps(rows) if not any(gap[0] - 1 < x < gap[1] + 1 for x in walls)]
    if _is_ruled_throughout(header, walls):
        gaps, cells = [], [phrase for line in (*header, *body) for phrase in line.phrases]
    cuts = sorted([*walls, *((left + right) / 2 for left, right in gaps)])
    slots: list[list[Phrase]] = [[] for _ in range(len(cuts) + 1)]
    for phrase in cells:
        if (slot := bisect(cuts, phrase.left + 1)) == bisect(cuts, phrase.right - 1):
            slots[slot].append(phrase)
    boxes = [Box.around(slot) for slot in slots if slot]
    return Columns(_with_header(boxes, header, rows) if header and boxes and gaps else boxes)


def _walls(body: Sequence[Line], rules: Rules) -> list[float]:
    table = Box.around(body)
    return sorted(
        {
            rule.left
            for rule in rules.down
            if table.left < rule.left
            and rule.top < table.bottom - 2
            and rule.bottom > table.top + 2
        }
    )


def _is_ruled_throughout(header: Sequence[Line], walls: Sequence[float]) -> bool:
    """Whether a rule parts any two neighbours in the header, so that no other gap counts."""
    pairs = [pair for line in header for pair in pairwise(line.phrases)]
    return bool(pairs) and all(
        bisect(walls, centre(one)) != bisect(walls, centre(other)) for one, other in pairs
    )


def _gaps(rows: Sequence[Line]) -> list[tuple[float, float]]:
    """The stretches from an end of a cell to the next start of one that few cells cross."""
    edges = sorted(
        edge
        for line in rows
        for phrase in line.phrases
        for edge in ((phrase.left, 1), (phrase.right, -1))
    )
    lefts, rights = sorted(line.left for line in rows), sorted(line.right for line in rows)
    gaps, crossing = [], 0
    for (x, step), (next_x, next_step) in pairwise(edges):
        crossing += step
        if step < 0 < next_step:
            parted = bisect(lefts, x) - bisect(rights, x) - crossing
            if crossing <= _MOST_CROSSINGS_A_GAP * parted:
                gaps.append((x, next_x))
    return gaps


def _with_header(boxes: list[Box], header: Sequence[Line], rows: Sequence[Line]) -> list[Box]:
    names = [phrase for line in header for phrase in line.phrases]
    for name in header[-1].phrases:
        if any(overlap(name, box) > 0 for box in boxes):
            continue
        at = bisect(boxes, name.left, key=lambda box: box.left)
        unnamed = [
            near
            for near in range(max(at - 1, 0), min(at + 1, len(boxes)))
            if not any(overlap(other, boxes[near]) > 0 for other in header[-1].phrases)
        ]
        # An unnamed first column is usual, so it claims a header last.
        near = max(unnamed, key=lambda near: (near > 0, overlap(name, boxes[near])), default=None)
        if near is None or (near == 0 and -overlap(name, boxes[0]) > 3 * name.size):
            boxes.insert(at, Box.around([name]))
        else:
            boxes[near] = Box.around([name, boxes[near]])
    joined = boxes[:1]
    for box in boxes[1:]:
        own, before = ({n for n in names if overlap(n, each) > 0} for each in (box, joined[-1]))
        if (own <= before or (before <= own and len(joined) > 1)) and not _both_filled(
            joined[-1], box, rows
        ):
            joined[-1] = Box.around([joined[-1], box])
        else:
            joined.append(box)
    return joined


def _both_filled(one: Box, other: Box, rows: Sequence[Line]) -> bool:
    """Whether a row has something in each that is more than a sign such as "$"."""
    return any(
        all(
            any(
                overlap(each, box) > 0 and any(map(str.isalnum, each.text)) for each in line.phrases
            )
            for box in (one, other)
        )
        for line in rows
    )
