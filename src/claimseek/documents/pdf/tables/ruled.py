"""Tables that rules across and down enclose."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, lines_of
from claimseek.documents.pdf.tables.building import grid_of
from claimseek.documents.pdf.tables.figures import wide_rules
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import count_run_ons

_TOUCHING = 3.5
_TALLEST_SKIP = 32
_MOST_CROSSINGS = 4_000_000
_MOST_RUN_ONS_IN_A_ROW = 6


def with_ruled_tables(phrases: Sequence[Phrase], rules: Rules) -> list[Phrase | Grid]:
    """The tables, and the phrases outside them."""
    grids = []
    for box in sorted(_networks(rules), key=lambda box: box.area):
        own = rules.near(box, 1)
        lines = _between_title_and_notes(lines_of(filter(box.holds, phrases)), own)
        grid = grid_of(lines, own) if lines and not _is_framed_prose(lines, own) else None
        if grid and _is_whole(grid, own):
            taken = {phrase for line in lines for phrase in line.phrases}
            phrases = [phrase for phrase in phrases if phrase not in taken]
            grids.append(grid)
    return [*phrases, *grids]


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
            [*compress(rules.across, members)] + [*compress(rules.down, touch[members].any(axis=0))]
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
    return all(count_run_ons(side) > _MOST_RUN_ONS_IN_A_ROW * bands for side in sides)


def _is_whole(grid: Grid, rules: Rules) -> bool:
    """Rules may also box in only the header of a table, or only a row."""
    inner = rules.between(grid.lines[0].baseline, grid.lines[-1].top + 2)
    is_closed = sum(rule.top < grid.bottom - 3 < rule.bottom for rule in rules.down) > len(
        grid.columns
    )
    return wide_rules(inner, grid) or (
        is_closed and len(grid.body) == 1 and len(grid.lines) > 1 and not grid.header
    )
