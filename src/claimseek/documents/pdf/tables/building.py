"""From the lines of a table to its grid."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import regex

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, centre, overlap
from claimseek.documents.pdf.tables.body import body_rows, plain_rows
from claimseek.documents.pdf.tables.figures import is_amount, is_missing, is_year, wide_rules
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.tables.gutters import Columns, columns_of
from claimseek.documents.pdf.tables.header import header_rows
from claimseek.documents.pdf.wording import goes_on, is_ended
from claimseek.documents.tables.cells import is_wordy

_FORMULA = regex.compile(r"[\\{}\ufffd]|^[^\p{L}\p{N}\p{Sc}%#±]+$|^=|=$")
_SECTION = regex.compile(r"\d+(?:\.\d+)+\.? \p{Lu}")
_TWO_FIGURES = regex.compile(r"[-\u2212]?\d[\d.,]*%?(?: (?!\d{3}\b)[-\u2212]?\d[\d.,]*%?)+")
_STEP = regex.compile(r"[0-9]+(?:\.[0-9]+)?")
_MOST_HEADER_LINES = 12
_MOST_UNRULED_HEADER_LINES = 6
_LONGEST_HEADER = 160


def grid_of(lines: Sequence[Line], rules: Rules) -> Grid | None:
    """None if the lines do not fall into columns."""
    whole, lines = lines, _with_panel_titles_at_the_left(lines)
    count, is_assumed = _header_length(lines, rules)
    columns = columns_of(lines[:count], lines[count:], rules)
    if len(columns.boxes) < 2:
        return None
    lines = [columns.divided(line, is_last=at >= count - 1) for at, line in enumerate(lines)]
    if _are_misfits(lines[count:], columns) or _are_scattered(lines[count:], columns):
        return None
    body = body_rows(lines[count:], columns, rules)
    if not body:
        return None
    header = header_rows(lines[:count], columns, rules)
    if header and not _names_the_columns(header, body, is_assumed=is_assumed):
        header, body = [], body_rows(lines, columns, rules)
    plain = [] if header else plain_rows(lines, columns, rules)
    return Grid(header, body, plain, columns.boxes, whole, is_assumed)


def _with_panel_titles_at_the_left(lines: Sequence[Line]) -> Sequence[Line]:
    """Titles that take turns over the amounts are sections, though the first adjoins the header."""
    titles = [
        line
        for line, below in pairwise(lines[1:])
        if len(line.phrases) == 1
        and is_wordy(line.text)
        and not line.text[0].islower()
        and line.left > below.phrases[0].right
        and any(is_amount(each.text) for each in below.phrases[1:])
        and not any(is_wordy(each.text) for each in below.phrases[1:])
    ]
    are_in_line = all(
        min(abs(centre(one) - centre(other)), abs(one.left - other.left)) < 2
        for one, other in pairwise(titles)
    )
    if len({line.text for line in titles}) < 2 or not are_in_line:
        return lines
    left = Box.around(lines).left
    return [
        Line([replace(line.phrases[0], left=left, right=left + line.size, bold=True)])
        if line in titles
        else line
        for line in lines
    ]


def _header_length(lines: Sequence[Line], rules: Rules) -> tuple[int, bool]:
    """How many lines the header has, and whether only its place says so."""
    table, top = Box.around(lines), lines[: _MOST_HEADER_LINES + 1]
    ruled = [
        at
        for at, (above, line) in enumerate(pairwise(top), 1)
        if wide_rules(rules.between(above.baseline, line.top + 2), table)
    ]
    bold = next((at for at, line in enumerate(top) if not line.bold), 0)
    end = min(ruled, default=bold)
    data = next(
        (at for at in range(len(top)) if _is_data(lines, at) and not _heads(lines, at, end)), None
    )
    if _are_pairs(lines):
        return 0, False
    if data == 0:
        is_a_header = _do_amounts_head(lines, ruled, bold)
        return int(is_a_header), is_a_header and not bold and len(
            lines[0].phrases
        ) > 2 and _has_label(lines[0], _stub(lines))
    if not ruled or (data and data < ruled[0]):
        return _unruled_header_length(lines, bold, data), False
    count = _ruled_header_length(lines, ruled, data)
    has_the_only_rule = len(ruled) == 1 and len(lines) > count + 1
    return count, not (bold >= count or data or has_the_only_rule)


def _heads(lines: Sequence[Line], at: int, end: int) -> bool:
    """Whether a line is in the header despite "5 mg" or "1,000". That likely reaches to `end`."""
    line, below = lines[at], lines[max(end, at + 1) :][:3]
    amounts = [each for row in below for each in row.phrases if is_amount(each.text)]
    has_names = any(
        is_wordy(name.text) and sum(overlap(name, each) > 0 for each in amounts) > 1
        for name in line.phrases[1:]
    )
    is_a_tail = at > 0 and not _has_label(line, _stub(lines))
    if at >= end:
        return has_names and is_a_tail
    return has_names or is_a_tail or (at > 0 and line.bold > lines[end].bold)


def _are_pairs(lines: Sequence[Line]) -> bool:
    """Whether bold names and plain values take turns, from the first line on."""
    looks = [[each.bold for each in line.phrases] for line in lines[:3]]
    is_dated = is_year(lines[0].phrases[-1].text) and len(looks[0]) == 2
    return not is_dated and all(own == [True, False] * (len(own) // 2) for own in looks)


def _do_amounts_head(lines: Sequence[Line], ruled: Sequence[int], bold: int) -> bool:
    """Whether a first line of amounts, such as ages or doses, differs in two ways from a row."""
    cells = lines[0].phrases[1:]
    if len(lines) < 3 or 2 * sum(
        is_amount(each.text) or is_year(each.text) for each in cells
    ) <= len(cells):
        return False
    has_no_label = all(lines[0].left > line.phrases[0].right for line in lines[1:3])
    is_the_only_bold = bold == 1 and not any(line.bold for line in lines[1:-1])
    steps = [float(step[0]) for each in cells if (step := _STEP.search(each.text.replace(",", "")))]
    is_a_scale = len(steps) > 2 and steps == sorted(set(steps))
    is_the_only_ruled = ruled[:1] == [1] and 2 not in ruled
    return has_no_label + is_the_only_bold + is_a_scale + (1 in ruled) + is_the_only_ruled > 1


def _unruled_header_length(lines: Sequence[Line], bold: int, data: int | None) -> int:
    """The bold lines, or those above a column of amounts."""
    stub = _stub(lines)
    is_a_row = [len(line.phrases) > 1 and _has_label(line, stub) for line in lines]
    is_bold = any(len(line.phrases) > 1 for line in lines[:bold])
    count = bold if is_bold and any(is_a_row[bold:data]) else data or 0
    while count and _leads_into(lines[count - 1], lines[count], stub):
        count -= 1
    rows = [line.phrases[1:] for line in lines[count:] if len(line.phrases) > 1]
    amounts = [sum(is_amount(each.text) or is_year(each.text) for each in row) for row in rows]
    has_amounts = sum(map(bool, amounts)) > 0.7 * len(rows) and sum(amounts) > 1
    is_plausible = (is_bold and len(rows) > 1) or (has_amounts and sum(is_a_row[:count]) < 3)
    return count if count <= _MOST_UNRULED_HEADER_LINES and is_plausible else 0


def _leads_into(line: Line, below: Line, stub: Box) -> bool:
    """Whether it is a section's title, or the top of a row that is wrapped."""
    is_drawn_with_it = line.phrases[-1].order > below.phrases[0].order and _has_label(below, stub)
    is_wrapped = goes_on(below.text) and is_drawn_with_it
    return (len(line.phrases) == 1 and _has_label(line, stub)) or is_wrapped


def _ruled_header_length(lines: Sequence[Line], ruled: Sequence[int], data: int | None) -> int:
    """A rule may also part the levels of a header, or a title from it."""
    stub = _stub(lines)
    for start, end in pairwise(ruled):
        above, below = lines[:start], lines[start:end]
        most_above, most_below = (max(len(e.phrases) for e in each) for each in (above, below))
        has_no_label = not any(_has_label(line, stub) for line in below)
        is_bold = all(line.bold for line in below) and not lines[end].bold
        is_finer = most_below > most_above + (not any(_has_label(line, stub) for line in above))
        is_a_level = most_below > 1 and (has_no_label or is_bold or is_finer)
        if not is_a_level or (data is not None and end > data):
            return start
    return ruled[-1]


def _stub(lines: Sequence[Line]) -> Box:
    """The column of the labels."""
    most = max(len(line.phrases) for line in lines)
    return Box.around(line.phrases[0] for line in lines if len(line.phrases) == most)


def _has_label(line: Line, stub: Box) -> bool:
    return line.left < stub.right


def _is_data(lines: Sequence[Line], at: int) -> bool:
    """Whether it has amounts or signs for missing ones, or is one of several rows with years."""
    cells = [phrase.text for phrase in lines[at].phrases[1:]]
    if cells and all(text == f"({number})" for number, text in enumerate(cells, 2)):
        return False
    if at and cells and all(map(is_missing, cells)) and is_wordy(lines[at].text):
        return True
    below = [phrase.text for line in lines[at + 1 : at + 2] for phrase in line.phrases[1:]]
    has_years = any(
        is_year(one) and is_year(other) for one, other in zip(cells, below, strict=False)
    )
    amounts = sum(map(is_amount, cells))
    is_fewer = amounts < len(cells) / 2 and sum(map(is_amount, below)) > 2 * amounts
    return (amounts > 0 and not is_fewer) or (has_years and len(cells) == len(below))


def _are_misfits(body: Sequence[Line], columns: Columns) -> bool:
    """Whether many rows have cells that lie across columns."""
    rows = [line for line in body if len(line.phrases) > 1]
    misfits = sum(any(len(columns.under(each)) > 1 for each in line.phrases) for line in rows)
    return misfits > len(rows) / 2


def _are_scattered(body: Sequence[Line], columns: Columns) -> bool:
    """Whether the amounts stand as the labels of a chart do: alone, or not above each other."""
    amounts: dict[int, list[Phrase]] = defaultdict(list)
    for line in body:
        for at, (first, *rest) in groupby(line.phrases, lambda phrase: columns.under(phrase)[0]):
            amounts[at] += [first] if is_amount(first.text) and not rest else []
    steps = [pair for column in amounts.values() for pair in pairwise(column)]
    astray = sum(overlap(one, other) < -0.3 * one.size for one, other in steps)
    alone = sum(len(line.phrases) == 1 and is_amount(line.text) for line in body)
    return astray > 1 + len(steps) / 4 or alone > sum(len(line.phrases) > 1 for line in body)


def _names_the_columns(header: list[list[str]], body: list[list[str]], *, is_assumed: bool) -> bool:
    names = [" ".join(dict.fromkeys(stack)).strip() for stack in zip(*header, strict=True)]
    filled = [sum(map(bool, column)) for column in zip(*body, strict=True)]
    unnamed = sum(not name and count > 0 for name, count in zip(names[1:], filled[1:], strict=True))
    is_a_form = any(name.endswith(":") for name in names[:-1]) or (is_assumed and len(names) == 2)
    is_a_formula = any(map(_FORMULA.search, names[1:]))
    is_a_section = any(map(_SECTION.match, [" ".join(names).lstrip(), *names]))
    is_prose = any(len(name) > _LONGEST_HEADER for name in names) or (
        is_assumed and any(is_ended(name) and len(name) > 30 for name in names)
    )
    is_sparse = sum(filled) < 0.3 * len(body) * len(names)
    are_fused = any(
        sum(map(bool, map(_TWO_FIGURES.fullmatch, column))) > len(column) / 4
        for column in zip(*body, strict=True)
    ) or any(len(list(same)) > 2 for name, same in groupby(header[-1]) if name and len(name) > 20)
    return not (
        are_fused
        or is_a_formula
        or is_a_section
        or is_a_form
        or is_prose
        or is_sparse
        or 3 * unnamed > len(names) - 1
    )
