"""Cutting a page into its columns, in reading order."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, groupby, pairwise
from operator import attrgetter
from statistics import median
from typing import Literal, NamedTuple

from claimseek.documents.pdf.shapes import Box, Line, Phrase, lines_of
from claimseek.documents.pdf.tables.figures import is_amount
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import is_ended, is_long, run_ons

Item = Phrase | Grid

_MOST_GUTTERS_TRIED = 6
_NARROWEST_COLUMN_EMS = 7
_PAUSE_EMS = 0.5
_TALLEST_ROW_EMS = 10
_MOST_LINES_IN_A_ROW = 4


class _Band(NamedTuple):
    """Items that no horizontal line can divide."""

    items: list[Item]
    top: float
    bottom: float


@dataclass
class _Cut:
    """Bands that nothing crosses at `x`."""

    x: float
    bands: Sequence[_Band]
    walls: Sequence[float]
    """The heights at which barriers cross `x`."""

    @classmethod
    def of(cls, parts: Sequence["_Cut"]) -> "_Cut":
        whole = cls(parts[0].x, [band for part in parts for band in part.bands], parts[0].walls)
        left, right = ([line for part in parts for line in part.sides[at]] for at in (0, 1))
        whole.sides = left, right
        return whole

    @cached_property
    def sides(self) -> tuple[list[Line], list[Line]]:
        phrases = [item for item in _items(self.bands) if isinstance(item, Phrase)]
        left, right = ([e for e in phrases if (e.left < self.x) == side] for side in (True, False))
        return lines_of(left), lines_of(right)

    @property
    def height(self) -> float:
        return self.bands[-1].bottom - self.bands[0].top

    @property
    def is_short(self) -> bool:
        return self.height < _TALLEST_ROW_EMS * self.bands[0].items[0].size

    @property
    def has_two_sides(self) -> bool:
        return len({item.left < self.x for band in self.bands for item in band.items}) == 2


def columns_of(items: Sequence[Item], barriers: Sequence[Box]) -> Iterator[Sequence[Item]]:
    """No column goes on past one of the `barriers` that crosses its gutter."""
    bands = _bands(items)
    cut = _tallest_cut(bands, barriers)
    if not cut:
        yield from [items] if items else []
        return
    above, below = (
        [band for band in bands if band.top < cut.bands[0].top],
        [band for band in bands if band.top > cut.bands[-1].top],
    )
    left, right = (
        [e for e in _items(cut.bands) if (e.left < cut.x) == side] for side in (True, False)
    )
    parts = [_items(above), left, right, _items(below)]
    for text, aside in ((left, right), (right, left)):
        if below and _goes_on_under(text, below[0]):
            parts = [parts[0] + text + parts[-1], aside]
    for part in parts:
        yield from columns_of(part, barriers)


def _goes_on_under(side: Sequence[Item], band: _Band) -> bool:
    """Whether its sentence runs straight on into wider lines, as text does around a box."""
    last, following = max(side, key=_order), min(band.items, key=_order)
    if not isinstance(last, Phrase) or is_ended(last.text) or not is_long(last):
        return False
    is_next = 0 < _order(following) - last.order <= max(1, len(last.runs))
    return is_next and 0 <= band.top - last.bottom < 0.7 * last.size


def _tallest_cut(bands: Sequence[_Band], barriers: Sequence[Box]) -> _Cut | None:
    clear = [cut for x in _possible_gutters(bands) for cut in _clear_stretches(bands, x, barriers)]
    best = None
    for stretch in sorted(clear, key=attrgetter("height"), reverse=True):
        if best and best.height >= stretch.height:
            break
        for cut in chain(*map(_in_columns, _sections(stretch))):
            best = max(best or cut, cut, key=attrgetter("height"))
    return best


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
    """Just left of where lines start that are prose, or have prose to their left."""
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


def _clear_stretches(bands: Sequence[_Band], x: float, barriers: Sequence[Box]) -> Iterator[_Cut]:
    """Those in which nothing crosses `x`, and something stands on both sides."""
    walls = sorted(each.top for each in barriers if each.left < x - 20 and x + 20 < each.right)

    def place(band: _Band) -> int | None:
        is_crossed = any(item.left < x < item.right for item in band.items)
        return None if is_crossed else bisect(walls, band.top + 1)

    for between_walls, stretch in groupby(bands, place):
        cut = _Cut(x, list(stretch), walls)
        if between_walls is not None and cut.has_two_sides:
            yield cut


def _sections(stretch: _Cut) -> Iterator[list[_Cut]]:
    """Its groups, parted where both columns were drawn before the left one goes on."""
    groups = _groups(stretch)
    lasts = accumulate((max(map(_order, _items(group.bands))) for group in groups), max)
    start = 0
    for end, (last, below) in enumerate(zip(lasts, groups[1:], strict=False), 1):
        resumed = [_order(item) for item in _items(below.bands) if item.left < stretch.x]
        if resumed and last < min(resumed):
            left, right = _Cut.of(groups[start:end]).sides
            if min(len(left), len(right)) > 3 >= _turns(left, right):
                yield groups[start:end]
                start = end
    yield groups[start:]


def _order(item: Item) -> int:
    return item.order if isinstance(item, Phrase) else item.lines[0].phrases[0].order


def _in_columns(groups: list[_Cut]) -> Iterator[_Cut]:
    """Those that are columns. A title, a caption or a table may avoid a gutter by chance."""
    kinds = [_kind(group) for group in groups]
    for are_rows, numbers in groupby(range(len(groups)), lambda at: kinds[at] == "rows"):
        run = list(numbers)
        prose = [at for at in run if kinds[at] == "prose"]
        if are_rows or not prose:
            continue
        first, last = prose[0], max(at for at in run if kinds[at] != "scraps")
        while first > run[0] and _is_near(groups[first - 1], groups[first]):  # Such as headings.
            first -= 1
        while last < run[-1] and _is_drawn_within(groups[last + 1], groups[first : last + 1]):
            last += 1
        cut = _Cut.of(groups[first : last + 1])
        others = groups[:first] + groups[last + 1 :]
        is_a_row = cut.is_short and any(group.has_two_sides for group in others)
        if not is_a_row and _are_columns(cut):
            yield cut


def _groups(stretch: _Cut) -> list[_Cut]:
    """Its parts between the gaps that are taller than usual."""
    bands = stretch.bands
    gaps = [below.top - above.bottom for above, below in pairwise(bands)]
    pause = median(gaps or [0]) + _PAUSE_EMS * bands[0].items[0].size
    starts = [at for at, gap in enumerate(gaps, 1) if gap > pause]
    return [
        _Cut(stretch.x, bands[a:b], stretch.walls) for a, b in pairwise([0, *starts, len(bands)])
    ]


def _kind(group: _Cut) -> Literal["prose", "rows", "long lines", "scraps"]:
    left, right = group.sides
    if any(run_ons(left)) or any(run_ons(right)):
        return "prose"
    if _level_share(left, right) > 0.8 and _turns(left, right) > 2:
        return "rows"
    long_lines = sum(len(line.phrases) == 1 and is_long(line) for line in left + right)
    has_a_table = any(isinstance(item, Grid) for item in _items(group.bands))
    return "long lines" if has_a_table or 2 * long_lines > len(left + right) > 1 else "scraps"


def _is_near(above: _Cut, below: _Cut) -> bool:
    return below.bands[0].top - above.bands[-1].bottom < 3 * below.bands[0].items[0].size


def _is_drawn_within(tail: _Cut, above: Sequence[_Cut]) -> bool:
    """As the last lines of a left column are, where it is longer than the right one."""
    drawn = max(_order(item) for group in above for item in _items(group.bands))
    return _is_near(above[-1], tail) and min(map(_order, _items(tail.bands))) < drawn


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


def _are_columns(cut: _Cut) -> bool:
    left, right = cut.sides
    if not left or not right:
        return cut.has_two_sides
    size, longest = left[0].size, max(len(left), len(right))
    edges = cut.bands[0].top, cut.bands[-1].bottom
    if cut.is_short and all(any(abs(wall - y) < 1.5 * size for wall in cut.walls) for y in edges):
        return False
    cells = (each.text for line in left + right if len(line.phrases) > 1 for each in line.phrases)
    if longest <= _MOST_LINES_IN_A_ROW and any(map(is_amount, cells)):
        return False
    flows = [sum(run_ons(side)) / max(1, len(side) - 1) for side in (left, right)]
    widths = [box.right - box.left for box in map(Box.around, (left, right))]
    are_wide = min(widths) > _NARROWEST_COLUMN_EMS * size
    turns, fewest = _turns(left, right), min(len(left), len(right))
    if min(flows) > 0.3 and fewest > 3 and min(widths) > 0.8 * max(widths):
        return turns > 1.5 * fewest or turns < 0.3 * fewest + 3
    if turns > min(fewest, 2 + fewest / 4):
        return False
    if longest > 5 and _level_share(left, right) < 0.5:
        return True
    return are_wide and max(flows) > 0.2
