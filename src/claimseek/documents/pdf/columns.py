"""Cutting a page into its columns, in reading order."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from claimseek.documents.pdf.shapes import Box, Line, Phrase, lines_of
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import count_run_ons, is_long

Item = Phrase | Grid

_MOST_GUTTERS_TRIED = 6
_NARROWEST_COLUMN_EMS = 7
_PAUSE_EMS = 0.5
_TALLEST_ROW_EMS = 10


class _Band(NamedTuple):
    """Items that no horizontal line can divide."""

    items: list[Item]
    top: float
    bottom: float


def columns_of(items: Sequence[Item], barriers: Sequence[Box]) -> Iterator[Sequence[Item]]:
    """No column goes on past one of the `barriers` that crosses its gutter."""
    bands = _bands(items)
    cuts = [
        (bands[end - 1].bottom - bands[start].top, -x, start, end)
        for x in _possible_gutters(bands)
        for start, end in _stretches(bands, x, barriers)
    ]
    if not cuts:
        yield from [items] if items else []
        return
    _, x, start, end = max(cuts)
    beside = _items(bands[start:end])
    left, right = ([each for each in beside if (each.left < -x) == side] for side in (True, False))
    for part in (_items(bands[:start]), left, right, _items(bands[end:])):
        yield from columns_of(part, barriers)


def _items(bands: Sequence[_Band]) -> list[Item]:
    return [item for band in bands for item in band.items]


def _bands(items: Sequence[Item]) -> list[_Band]:
    groups: list[list[Item]] = []
    bottoms: list[float] = []
    for item in sorted(items, key=attrgetter("top")):
        if groups and item.top < bottoms[-1]:
            groups[-1].append(item)
            bottoms[-1] = max(bottoms[-1], item.bottom)
        else:
            groups.append([item])
            bottoms.append(item.bottom)
    return [_Band(group, group[0].top, end) for group, end in zip(groups, bottoms, strict=True)]


def _possible_gutters(bands: Sequence[_Band]) -> list[float]:
    """Places just left of where lines start that have prose on one side and anything on the other."""
    starts: Counter[int] = Counter()
    items = _items(bands)
    prose = {item for item in items if isinstance(item, Phrase) and is_long(item)}
    if len(prose) < 2:
        return []
    first_end, first_prose_end = (min(item.right for item in each) for each in (items, prose))
    for item in items:
        if item.left > (first_end if item in prose else first_prose_end):
            starts[int(item.left - 1)] += 3 if item in prose else 1
    return [x for x, _ in starts.most_common(_MOST_GUTTERS_TRIED)]


def _stretches(
    bands: Sequence[_Band], x: float, barriers: Sequence[Box]
) -> Iterator[tuple[int, int]]:
    """The ranges of bands that are columns on either side of `x`."""
    walls = sorted(each.top for each in barriers if each.left < x - 20 and x + 20 < each.right)
    usual = median([below.top - above.bottom for above, below in pairwise(bands)] or [0])
    groups: list[list[int]] = []
    for at, band in enumerate(bands):
        if any(item.left < x < item.right for item in band.items):
            yield from _in_columns(bands, groups, x, walls)
            groups = []
            continue
        if groups and bisect(walls, bands[at - 1].top + 1) != bisect(walls, band.top + 1):
            yield from _in_columns(bands, groups, x, walls)
            groups = []
        if not groups or band.top - bands[at - 1].bottom > usual + _PAUSE_EMS * band.items[0].size:
            groups.append([at, at])
        groups[-1][1] = at + 1
    yield from _in_columns(bands, groups, x, walls)


def _in_columns(
    bands: Sequence[_Band], groups: list[list[int]], x: float, walls: Sequence[float]
) -> Iterator[tuple[int, int]]:
    """A title, a caption or a table's rows may keep clear of a gutter by chance."""
    kept: list[list[int]] = []
    for group in [*groups, None]:
        left, right = _sides(bands[slice(*group)], x) if group else ([], [])
        has_prose = bool(count_run_ons(left) or count_run_ons(right))
        if group and (has_prose or (kept and not _are_rows(left, right))):
            kept.append([*group, has_prose or _is_mostly_long(left + right)])
            continue
        while kept and not kept[-1][2]:
            kept.pop()
        if kept:
            start, end = _with_headings(bands, groups, kept[0][0], x), kept[-1][1]
            beside = (
                _sides(bands[slice(*each)], x) for each in groups if not start <= each[0] < end
            )
            is_a_row = _is_short(bands[start:end]) and any(map(all, beside))
            if not is_a_row and _are_columns(bands[start:end], x, walls):
                yield start, end
        kept = []


def _is_short(bands: Sequence[_Band]) -> bool:
    """Whether it is no taller than a row of a table may be."""
    return bands[-1].bottom - bands[0].top < _TALLEST_ROW_EMS * bands[0].items[0].size


def _with_headings(bands: Sequence[_Band], groups: list[list[int]], start: int, x: float) -> int:
    """Take in what stands above, as far as it lines up with the right column."""
    for first, end in reversed([group for group in groups if group[1] <= start]):
        left, right = _sides(bands[first:end], x)
        is_near = bands[end].top - bands[end - 1].bottom < 3 * bands[end].items[0].size
        if not is_near or (len(right) > 1 and _are_rows(left, right)):
            break
        start = first
    return start


def _sides(bands: Sequence[_Band], x: float) -> tuple[list[Line], list[Line]]:
    phrases = [item for item in _items(bands) if isinstance(item, Phrase)]
    left, right = ([each for each in phrases if (each.left < x) == side] for side in (True, False))
    return lines_of(left), lines_of(right)


def _is_mostly_long(lines: Sequence[Line]) -> bool:
    return 2 * sum(len(line.phrases) == 1 and is_long(line) for line in lines) > len(lines) > 1


def _are_rows(left: Sequence[Line], right: Sequence[Line]) -> bool:
    return _level_share(left, right) > 0.8 and _turns(left, right) > 2


def _level_share(left: Sequence[Line], right: Sequence[Line]) -> float:
    """The share of the shorter side's lines that have a line of the other beside them."""
    fewer, more = sorted((left, right), key=len)
    levels = {round(line.baseline) + shift for line in more for shift in (-1, 0, 1)}
    return sum(round(line.baseline) in levels for line in fewer) / max(1, len(fewer))


def _turns(left: Sequence[Line], right: Sequence[Line]) -> int:
    """How often the drawing changes sides. That of a table does at every row."""
    drawn = sorted(
        (line.phrases[0].order, side) for side, lines in enumerate((left, right)) for line in lines
    )
    return sum(one[1] != other[1] for one, other in pairwise(drawn))


def _are_columns(bands: Sequence[_Band], x: float, walls: Sequence[float]) -> bool:
    items = _items(bands)
    if not min(item.left for item in items) < x <= max(item.left for item in items):
        return False
    left, right = _sides(bands, x)
    if not left or not right:
        return True
    size, longest = left[0].size, max(len(left), len(right))
    is_walled = all(
        any(abs(wall - edge) < 1.5 * size for wall in walls)
        for edge in (bands[0].top, bands[-1].bottom)
    )
    if is_walled and _is_short(bands):
        return False
    flows = [count_run_ons(side) / max(1, len(side) - 1) for side in (left, right)]
    widths = [Box.around(side).right - Box.around(side).left for side in (left, right)]
    are_wide = min(widths) > _NARROWEST_COLUMN_EMS * size
    turns, fewest = _turns(left, right), min(len(left), len(right))
    if min(flows) > 0.3 and fewest > 3 and min(widths) > 0.8 * max(widths):
        return turns > 1.5 * fewest or turns < 0.3 * fewest + 3
    if turns > min(fewest, 2 + fewest / 4):
        return False
    if longest > 5 and _level_share(left, right) < 0.5:
        return True
    return are_wide and max(flows) > 0.2
