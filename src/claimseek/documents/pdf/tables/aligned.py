"""Tables that show only in how the lines of a column align."""

import math
from collections.abc import Iterator, Sequence

import regex

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, centre, overlap
from claimseek.documents.pdf.tables.building import grid_of
from claimseek.documents.pdf.tables.figures import is_amount, is_missing, is_year, wide_rules
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import ENUMERATOR, goes_on, has_gap, is_ended, is_long
from claimseek.documents.tables.captions import gives_units, is_numbered

_SECTION_NUMBER = regex.compile(r"(?:[A-Z]|\d\d?)(?:\.\d\d?)*\.?")
_WIDEST_ROW_GAP_EMS = 2.6
_MOST_HEADER_LINES = 6
_MOST_LINES_ACROSS = 2


def with_aligned_tables(lines: Sequence[Line], rules: Rules) -> Iterator[Line | Grid]:
    """The tables, and the lines outside them, from the top."""
    lines, done, at = unstaggered(lines, rules), 0, 0
    while at < len(lines):
        if not _has_cells(lines[at]):
            at += 1
            continue
        end = _end(lines, at)
        if (first := _first_of_the_header(lines, at, end)) > at:
            at = first
            continue
        start = _start(lines[done:end], at - done, rules) + done
        own = lines[start:end]
        is_enough = sum(map(_has_cells, own)) > 1 or not at or start < at
        grid = grid_of(own, rules.near(Box.around(own), 2 * own[0].size)) if is_enough else None
        if grid and (grid.header or not _run_on(own)):
            yield from lines[done:start]
            yield grid
            done = end
        at = end
    yield from lines[done:]


def unstaggered(lines: Sequence[Line], rules: Rules) -> list[Line]:
    """A cell that is centred beside two lines joins the upper one."""
    joined = list(lines[:1])
    for line in lines[1:]:
        above = joined[-1]
        if (
            line.baseline - above.phrases[0].baseline < 0.8 * line.size
            and all(overlap(one, other) < 0 for one in above.phrases for other in line.phrases)
            and not rules.between(above.top, line.baseline)
        ):
            joined[-1] = Line(above.phrases + line.phrases)
        else:
            joined.append(line)
    return joined


def _run_on(lines: Sequence[Line]) -> bool:
    return 2 * sum(goes_on(line.text) and not _has_amounts(line) for line in lines) > len(lines)


def _has_cells(line: Line) -> bool:
    """Neither a list's number nor the stretched spaces of justified prose part cells."""
    phrases = line.phrases
    if len(phrases) < 2 or is_numbered(line.text):
        return False
    is_a_heading = (
        line.bold and _SECTION_NUMBER.fullmatch(phrases[0].text) and not _has_amounts(line)
    )
    is_a_note = (
        phrases[0].text.isdigit() and len(phrases[0].text) < 4 and phrases[1].text.count(" ") > 5
    )
    if len(phrases) == 2 and (is_a_heading or is_a_note or ENUMERATOR.fullmatch(phrases[0].text)):
        return False
    return has_gap(line, 1.5) or not is_long(line) or not _is_prose(phrases)


def _is_prose(phrases: Sequence[Phrase]) -> bool:
    is_stretched = sum(goes_on(phrase.text) for phrase in phrases[1:]) > (len(phrases) - 1) / 2
    return is_stretched or (all(map(is_long, phrases)) and is_ended(phrases[0].text))


def _end(lines: Sequence[Line], first: int) -> int:
    """Where the table ends whose first line with cells is `first`."""
    end, fullest, across, has_amounts = first + 1, lines[first], 0, _has_amounts(lines[first])
    for at in range(first + 1, len(lines)):
        line, above = lines[at], lines[at - 1]
        gap = (line.top - above.bottom) / max(line.size, above.size)
        is_unlike = abs(line.size - fullest.size) > 0.25 * min(line.size, fullest.size)
        if gap > _WIDEST_ROW_GAP_EMS or is_numbered(line.text) or is_unlike:
            break
        lies_across = _lies_across(line, fullest)
        if _has_cells(line) and not (has_amounts and lies_across and not _has_amounts(line)):
            if has_amounts and _is_next_header(lines[end - 1 : at + 4], at - end + 1):
                break
            end, across, has_amounts = at + 1, 0, has_amounts or _has_amounts(line)
            fullest = max(line, fullest, key=lambda each: len(each.phrases))
        elif lies_across:
            across += 1
            if across > _MOST_LINES_ACROSS or (is_ended(line.text) and line.text[-1] != ":"):
                break
        elif end == at and gap < 0.6 and _is_wrapped(line, fullest, lines[first:at]):
            end = at + 1
        elif at - end > _MOST_HEADER_LINES:
            break
    return end


def _lies_across(line: Line, row: Line) -> bool:
    """Whether it runs from the row's label into its cells."""
    label, cell, *_ = row.phrases
    return any(each.left < label.right and each.right > cell.left + 1 for each in line.phrases)


def _first_of_the_header(lines: Sequence[Line], first: int, end: int) -> int:
    """Headings and prose above a header may have gaps too, but they ignore its columns."""
    data = next((at for at in range(first, end) if _is_mostly_amounts(lines[at])), first)
    fullest = max(lines[data:end], key=lambda line: len(line.phrases))
    header = next((at for at in range(data - 1, first, -1) if _has_cells(lines[at])), first)
    for at in range(header, first, -1):
        line, above = lines[at], lines[at - 1]
        if _lies_across(above, fullest) or line.top - above.bottom > 1.5 * line.size:
            return next(below for below in range(at, end) if _has_cells(lines[below]))
    return first


def _is_mostly_amounts(line: Line) -> bool:
    return 2 * sum(is_amount(phrase.text) for phrase in line.phrases[1:]) >= len(line.phrases)


def _has_amounts(line: Line) -> bool:
    return any(is_amount(each.text) or is_missing(each.text) for each in line.phrases[1:])


def _is_next_header(lines: Sequence[Line], at: int) -> bool:
    """Whether words or years stand over the amounts of the rows before and after."""
    line, amounts = lines[at], [each for each in lines[0].phrases[1:] if is_amount(each.text)]
    if not amounts or _has_amounts(line):
        return False
    over = [each.text for each in line.phrases if each.right > amounts[0].left - line.size]
    names = {text for text in over if is_year(text) or (len(text) > 3 and not goes_on(text))}
    is_set_off = at > 1 or line.top - lines[0].bottom > line.size or line.bold > lines[0].bold
    is_all_names = len(names) == len(over) > 1 and all(map(is_year, names))
    is_all_names &= any(map(_has_amounts, lines[at + 1 :]))
    return is_all_names or (is_set_off and len({*" ".join(names).split()}) >= min(2, len(amounts)))


def _is_wrapped(line: Line, row: Line, above: Sequence[Line]) -> bool:
    is_indented = line.left > row.phrases[0].right
    is_drawn_within = line.phrases[0].order < max(
        each.phrases[-1].order for each in above[-_MOST_HEADER_LINES:]
    )
    return abs(line.size - row.size) < 0.1 * row.size and (
        is_indented or is_drawn_within or goes_on(line.text)
    )


def _start(lines: Sequence[Line], first: int, rules: Rules) -> int:
    """Where the table starts. Its header may have lines with only one phrase above `first`."""
    table = Box.around(lines[first:])
    label, cell, *_ = max(lines[first:], key=lambda line: len(line.phrases)).phrases
    start, has_header = first, not _has_amounts(lines[first])
    for at in range(first - 1, max(first - _MOST_HEADER_LINES, 0) - 1, -1):
        line, below = lines[at], lines[at + 1]
        if has_header and wide_rules(rules.between(line.baseline, below.top + 1), table):
            return at + 1
        is_over_the_cells = line.left > centre(label) and centre(line) > label.right
        is_title = is_numbered(line.text) or line.size > 1.15 * cell.size
        is_far = below.top - line.bottom > 2 * line.size
        if is_title or is_far or not (is_over_the_cells or line.right < cell.left):
            break
        ceiling = max(lines[at - 1].baseline if at else -math.inf, line.top - 2 * line.size)
        if has_header and wide_rules(rules.between(ceiling, line.top + 1), table):
            return at
        is_over_one = any(abs(centre(line) - centre(each)) < 1 for each in below.phrases)
        is_wrapped = is_over_one and below.top - line.bottom < 0.4 * line.size
        is_centred = has_header and not is_wrapped and abs(centre(line) - centre(table)) < line.size
        is_units = line.text.startswith("(") and gives_units(line.text)
        if (
            is_over_the_cells
            and (start == at + 1 or not has_header)
            and not (is_centred or is_units)
        ):
            start, has_header = at, True
    return start
