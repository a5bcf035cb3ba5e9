"""Tables that rules across and down enclose."""

from collections.abc import Iterator, Sequence

import numpy as np

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, lines_of
from claimseek.documents.pdf.tables.building import grid_of
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import count_run_ons, is_long

_TOUCHING = 3.5
_MOST_CROSSINGS = 4_000_000
_MOST_RUN_ONS_IN_A_ROW = 15


def with_ruled_tables(phrases: Sequence[Phrase], rules: Rules) -> list[Phrase | Grid]:
    """The tables, and the phrases outside them."""
    grids = []
    for box in sorted(_networks(rules), key=lambda box: box.area):
        own = rules.near(box, 1)
        lines = _between_title_and_notes(lines_of(filter(box.holds, phrases)), own)
        if lines and _is_a_table(lines, own) and (grid := grid_of(lines, own)):
            taken = {phrase for line in lines for phrase in line.phrases}
            phrases = [phrase for phrase in phrases if phrase not in taken]
            grids.append(grid)
    return [*phrases, *grids]


def _networks(rules: Rules) -> Iterator[Box]:
    """The bounds of each set of rules that touch."""
    if not 0 < len(rules.across) * len(rules.down) <= _MOST_CROSSINGS:
        return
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
            [rules.across[at] for at in np.flatnonzero(members)]
            + [rules.down[at] for at in np.flatnonzero(touch[members].any(axis=0))]
        )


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


def _is_a_table(lines: Sequence[Line], rules: Rules) -> bool:
    """A frame around columns of prose is none, nor is a box around a header alone."""
    inner = rules.between(lines[0].baseline, lines[-1].top)
    left = [Line(line.phrases[:1]) for line in lines]
    is_prose = (
        count_run_ons(left) > _MOST_RUN_ONS_IN_A_ROW * len(inner) + 2
        and 2 * sum(map(is_long, left)) > len(left)
        and max(len(line.phrases) for line in lines) > 1
        and sum(is_long(line.phrases[-1]) for line in lines) > len(lines) / 2
    )
    has_rows = any(rule.left <= lines[-1].left + 5 for rule in inner) or len(lines) > 4
    return not is_prose and (has_rows or (len(lines) <= 4 and not inner and _has_figures(lines)))


def _has_figures(lines: Sequence[Line]) -> bool:
    return any(map(str.isdigit, lines[-1].text))
