"""Tables that rules enclose."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, lines_of
from claimseek.documents.pdf.tables.aligned import unstaggered
from claimseek.documents.pdf.tables.building import grid_of
from claimseek.documents.pdf.tables.figures import is_amount, wide_rules
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import run_ons
from claimseek.documents.tables.captions import is_numbered

_TOUCHING = 3.5
_TALLEST_SKIP, _TALLEST_HEADER = 32, 70
_MOST_CROSSINGS = 4_000_000
_MOST_RUN_ONS_IN_A_ROW = 6


def with_ruled_tables(phrases: Sequence[Phrase], rules: Rules) -> list[Phrase | Grid]:
    """The tables, and the phrases outside them."""
    grids = []
    networks = sorted(_networks(rules), key=lambda box: box.area)
    for read, boxes in ((_in_a_network, networks), (_between_rules, _stacks(rules))):
        for box in boxes:
            lines = lines_of(filter(box.holds, phrases))
            if lines and (grid := read(lines, rules.near(box, 1))):
                taken = {phrase for line in grid.lines for phrase in line.phrases}
                phrases = [phrase for phrase in phrases if phrase not in taken]
                grids.append(grid)
    return [*phrases, *grids]


def _in_a_network(lines: list[Line], rules: Rules) -> Grid | None:
    lines = _between_title_and_notes(lines, rules)
    grid = grid_of(lines, rules) if lines and not _is_framed_prose(lines, rules) else None
    return grid if grid and _is_whole(grid, rules) else None


def _between_rules(lines: list[Line], rules: Rules) -> Grid | None:
    """A table of words, whose wrapped cells would pass for columns of prose without its rules."""
    lines, box = unstaggered(lines, rules), Box.around(lines)
    is_wordy = sum(is_amount(line.phrases[-1].text) for line in lines) < len(lines) / 3
    has_prose = any(
        is_numbered(line.text) or line.phrases[0].right - line.left > 0.8 * (box.right - box.left)
        for line in lines
    )
    if has_prose or not is_wordy or _is_framed_prose(lines, rules):
        return None
    grid = grid_of(lines, rules)
    return grid if grid and grid.header and not grid.is_header_assumed else None


def _stacks(rules: Rules) -> Iterator[Box]:
    """The bounds of three rules of one length: above a header, below it, and at the end."""
    alike = defaultdict(list)
    for rule in rules.across:
        alike[round(rule.left / 2), round(rule.right / 2)].append(rule)
    for top, middle, bottom in (stack for stack in alike.values() if len(stack) == 3):
        if middle.top - top.top < min(_TALLEST_HEADER, bottom.top - middle.top):
            yield Box.around([top, bottom])


def _networks(rules: Rules) -> Iterator[Box]:
    """The bounds of each set of rules that touch."""
    if not 0 < len(rules.across) * len(rules.down) <= _MOST_CROSSINGS:
        return
    rules = rules._replace(down=_bridged(rules))
    across, down = np.array(rules.across)[:, None], np.array(rules.down)[None]
    touch = (
        (across[..., :2] < down[..., 2:] + _TOUCHING)
        & (down[..., :2] < across[..., 2:] + _TOUCHING)
    ).all(axis=2)
    unseen = touch.any(axis=1)
    while unseen.any():
        members = np.arange(len(unseen)) == unseen.argmax()
        while (grown := touch[:, touch[members].any(axis=0)].any(axis=1)).sum() > members.sum():
            members = grown
        unseen &= ~members
        yield Box.around(
            [*compress(rules.across, members), *compress(rules.down, touch[members].any(axis=0))]
        )


def _bridged(rules: Rules) -> list[Box]:
    """The rules down, drawn on through the rows, such as a section's title, that they skip."""
    levels = {round(rule.top) + near for rule in rules.across for near in (-2, -1, 0, 1, 2)}
    bridged = list(rules.down[:1])
    for rule in rules.down[1:]:
        last = bridged[-1]
        is_loose = not {round(last.bottom), round(rule.top)} <= levels
        if rule.left == last.left and is_loose and 0 < rule.top - last.bottom < _TALLEST_SKIP:
            bridged[-1] = last._replace(bottom=rule.bottom)
        else:
            bridged.append(rule)
    return bridged


def _between_title_and_notes(lines: list[Line], rules: Rules) -> list[Line]:
    """From the first to the last line that has a rule running down through the table beside it."""
    if not lines:
        return []
    box = Box.around(lines)
    inner = [rule for rule in rules.down if box.left < rule.left < box.right]
    divided = [
        at
        for at, line in enumerate(lines)
        if any(rule.top < line.baseline - 1 < rule.bottom for rule in inner)
    ]
    if not divided:
        return []
    # Headers that span columns, and rows without rules, stay.
    first = next(at for at, line in enumerate(lines) if at == divided[0] or len(line.phrases) > 1)
    last = max(at for at, line in enumerate(lines) if at == divided[-1] or len(line.phrases) > 1)
    return lines[first : last + 1]


def _is_framed_prose(lines: Sequence[Line], rules: Rules) -> bool:
    bands = len(rules.between(lines[0].baseline, lines[-1].top)) + 1
    sides = [[Line([line.phrases[at]]) for line in lines] for at in (0, -1)]
    return all(sum(run_ons(side)) > _MOST_RUN_ONS_IN_A_ROW * bands for side in sides)


def _is_whole(grid: Grid, rules: Rules) -> bool:
    """Rules may also box in only the header of a table, or only a row."""
    inner = rules.between(grid.lines[0].baseline, grid.lines[-1].top + 2)
    is_closed = sum(rule.top < grid.bottom - 3 < rule.bottom for rule in rules.down) > len(
        grid.columns
    )
    return wide_rules(inner, grid) or (
        is_closed and len(grid.body) == 1 and len(grid.lines) > 1 and not grid.header
    )
