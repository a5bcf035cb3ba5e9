"""Which columns each of a table's headers stands over."""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, centre, overlap
from claimseek.documents.pdf.tables.gutters import Columns
from claimseek.documents.pdf.wording import goes_on

_PADDING = 4.0
_MOST_EMS_OFF_CENTRE = 1.0


class _Header(NamedTuple):
    text: str
    span: range
    first: Phrase
    """Its top line."""


_Middle = Callable[[range], float]
_Stacks = list[list[_Header]]
"""The headers of each column, from the bottom up."""


def header_rows(lines: Sequence[Line], columns: Columns, rules: Rules) -> list[list[str]]:
    """A row for each level."""
    stacks: _Stacks = [[] for _ in columns.boxes]
    for line in reversed(_with_groups_unwrapped(lines, columns)):
        spans = _spans(line, stacks, columns, rules)
        for phrase, span in zip(line.phrases, spans, strict=True):
            header = _Header(phrase.text, span, phrase)
            for stack in (stacks[at] for at in span):
                if stack and stack[-1].first in line.phrases:
                    stack[-1] = stack[-1]._replace(text=_inserted(stack[-1].text, phrase.text))
                elif stack and stack[-1].span == span and not _rules_under(phrase, stack, rules):
                    stack[-1] = header._replace(text=f"{phrase.text}\n{stack[-1].text}")
                else:
                    stack.append(header)
    depth = max(map(len, stacks))
    return [
        [stack[max(len(stack) - 1 - level, 0)].text if stack else "" for stack in stacks]
        for level in range(depth)
    ]


def _with_groups_unwrapped(lines: Sequence[Line], columns: Columns) -> list[Line]:
    """Alone on its line, the rest of one group's header would seem to stand over all groups."""
    joined = list(lines[:1])
    for line in lines[1:]:
        above, rest = list(joined[-1].phrases), list(line.phrases)
        for at, top in enumerate(above if len(above) > 1 and line is not lines[-1] else []):
            tails = (e for e in rest if abs(centre(e) - centre(top)) < 1 and _is_next(top, e))
            if len(columns.under(top)) > 1 and (tail := next(tails, None)):
                above[at] = replace(top, text=f"{top.text}\n{tail.text}")
                rest.remove(tail)
        joined[-1:] = [Line(each) for each in (above, rest) if each]
    return joined


def _is_next(phrase: Phrase, below: Phrase) -> bool:
    return bool(phrase.runs) and below.order == phrase.runs[-1].order + 1


def _inserted(text: str, words: str) -> str:
    first, line_break, rest = text.partition("\n")
    return f"{first} {words}{line_break}{rest}"


def _rules_under(phrase: Phrase, stack: Sequence[_Header], rules: Rules) -> list[Box]:
    between = rules.between(phrase.baseline, stack[-1].first.top + 2) if stack else []
    return [rule for rule in between if rule.left < centre(phrase) < rule.right]


def _spans(line: Line, stacks: _Stacks, columns: Columns, rules: Rules) -> list[range]:
    spans = {phrase: _over(phrase, stacks, columns) for phrase in line.phrases}
    for one, other in pairwise(line.phrases):  # One that is left of its column seems to share one.
        is_in_a_gap = overlap(other, columns.boxes[spans[other][0]]) < 0
        if is_in_a_gap and spans[other][0] in spans[one] and spans[one].stop < len(stacks):
            spans[other] = range(spans[one].stop, spans[one].stop + 1)
    open_ones = []
    for phrase, span in spans.items():
        if not (below := next(filter(None, (stacks[at] for at in span)), None)):
            continue
        if ruled := _ruled_span(phrase, line, below, columns, rules):
            spans[phrase] = ruled
        elif len(span) > 1 or (span[0] and not _is_wrapped(phrase, below[-1])):
            open_ones.append(phrase)
    taken = {at for phrase, span in spans.items() if phrase not in open_ones for at in span}
    baseline = min(phrase.baseline for phrase in line.phrases)  # The stub's may be centred.
    free = [
        at
        for at, stack in enumerate(stacks)
        if at not in taken and stack and stack[-1].first.top > baseline
    ]
    own = [spans[phrase] for phrase in open_ones]
    boxes = _widened(stacks, columns)
    lowest = [
        Box.around([s[0].first]) if s and len(s[0].span) == 1 else box
        for s, box in zip(stacks, boxes, strict=True)
    ]
    centred = _fitted(open_ones, own, free, [*_middles(boxes), *_middles(lowest)])
    groups = _repeating(own, free, stacks) or centred
    if min(map(len, groups), default=1) == 1:
        is_a_level = all(_rules_under(each, stacks[spans[each][-1]], rules) for each in open_ones)
        groups = _from_their_left(open_ones, free, boxes, is_a_level=is_a_level) or groups
    return list((spans | dict(zip(open_ones, groups, strict=False))).values())


def _over(phrase: Phrase, stacks: _Stacks, columns: Columns) -> range:
    """The columns that it overlaps, each as wide as its own header makes it."""
    boxes = _widened(stacks, columns)
    over = [at for at, box in enumerate(boxes) if overlap(phrase, box) > 1]
    nearest = columns.under(phrase)
    if over:
        return range(over[0], over[-1] + 1)
    after = nearest[0] + (phrase.left > boxes[nearest[0]].left)
    is_between = 1 < after < len(boxes) and stacks[after - 1] and stacks[after]
    return range(after - 1, after + 1) if is_between else nearest


def _widened(stacks: _Stacks, columns: Columns) -> list[Box]:
    return [
        Box.around([box, *(header.first for header in stack if len(header.span) == 1)])
        for box, stack in zip(columns.boxes, stacks, strict=True)
    ]


def _is_wrapped(phrase: Phrase, below: _Header) -> bool:
    is_next = _is_next(phrase, below.first)
    is_close = below.first.baseline - phrase.baseline < 1.35 * phrase.size
    return is_close and (is_next or goes_on(below.text) or phrase.text.endswith("-"))


def _ruled_span(
    phrase: Phrase, line: Line, stack: Sequence[_Header], columns: Columns, rules: Rules
) -> range:
    """The columns that rules beside it, or a rule of its own below it, give it."""
    under = _rules_under(phrase, stack, rules)
    enclosed = columns.enclosed_with(phrase, line, rules)
    if enclosed and (under or len(stack[-1].span) > 1 or not _is_wrapped(phrase, stack[-1])):
        return enclosed
    for rule in under:
        is_its_own = sum(overlap(rule, each) > 0 for each in line.phrases) == 1
        is_an_underline = rule.right - rule.left < phrase.right - phrase.left + phrase.size
        if is_its_own and not is_an_underline and rule.left > columns.boxes[0].left + phrase.size:
            return columns.under(rule._replace(left=rule.left + 2, right=rule.right - 2))
    below = stack[-1]
    is_its_top = len(below.span) > 1 and abs(centre(below.first) - centre(phrase)) < 1 and not under
    return below.span if is_its_top else range(0)


def _repeating(spans: Sequence[range], free: Sequence[int], stacks: _Stacks) -> list[range]:
    """A group for each, if the headers below repeat that often: 2030 2031 2030 2031."""
    if len(spans) < 2:
        return []
    for first in (at for at in free if at <= spans[0][-1]):
        starts = [at for at in free if stacks[at][-1].text == stacks[first][-1].text]
        if len(starts) != len(spans):
            continue
        groups = [range(*pair) for pair in pairwise(starts)]
        groups.append(range(starts[-1], min(starts[-1] + len(groups[-1]), len(stacks))))
        if (
            all(
                span[-1] in group and {*group} <= {*free}
                for span, group in zip(spans, groups, strict=True)
            )
            and max(map(len, groups)) > 1
        ):
            return groups
    return []


def _fitted(
    phrases: Sequence[Phrase],
    spans: Sequence[range],
    free: Sequence[int],
    middles: Sequence[_Middle],
) -> list[range]:
    """Groups that share out the columns after the labels, each with its header in the middle."""
    tilings = [
        tiling
        for first in free
        if spans and 0 < first <= spans[0][-1]
        for middle in middles
        if (tiling := _tiling(phrases, [at for at in free if at >= first], middle))
        and all({*span} <= {*group} for span, group in zip(spans, tiling[1], strict=True))
    ]
    return (
        min(tilings, key=lambda each: (min(map(len, each[1])) == 1, each[0]))[1] if tilings else []
    )


def _middles(boxes: Sequence[Box]) -> list[_Middle]:
    """The cells' edges are not drawn, so a group's middle depends on how its text is aligned."""
    starts = [
        0,
        2 * boxes[1].right - boxes[-1 if len(boxes) < 3 else 2].right,
        *(box.right for box in boxes[1:]),
    ]
    ends = [*(box.left for box in boxes), 2 * boxes[-1].left - boxes[-2].left]
    return [
        lambda group: (boxes[group[0]].left + boxes[group[-1]].right) / 2,
        lambda group: (centre(boxes[group[0]]) + centre(boxes[group[-1]])) / 2,
        lambda group: (boxes[group[0] - 1].right + boxes[group[-1]].right) / 2 + _PADDING,
        lambda group: (starts[group[0]] + boxes[group[-1]].right) / 2 + _PADDING,
        lambda group: (ends[group[0]] + ends[group.stop]) / 2 - _PADDING,
    ]


def _tiling(
    phrases: Sequence[Phrase], free: list[int], middle: _Middle
) -> tuple[float, list[range]] | None:
    """How far the headers are off centre, and their groups, if these use up the free columns."""
    groups, errors = [], []
    for phrase in phrases:
        fitting = [
            (abs(middle(range(free[0], last + 1)) - centre(phrase)) / phrase.size, count)
            for count, last in enumerate(free, 1)
            if last - free[0] < count
        ]
        if not fitting or min(fitting)[0] > _MOST_EMS_OFF_CENTRE:
            return None
        error, count = min(fitting)
        groups.append(range(free[0], free[0] + count))
        errors.append(error)
        free = free[count:]
    return None if free else (max(errors), groups)


def _from_their_left(
    phrases: Sequence[Phrase], free: Sequence[int], boxes: Sequence[Box], *, is_a_level: bool
) -> list[range]:
    """Each reaches to the next, if all start right after a column and are no wrapped lines."""
    starts = [bisect(boxes, phrase.left, key=attrgetter("right")) for phrase in phrases]
    are_flush = len(phrases) > 1 and all(
        0 < at < len(boxes)
        and phrase.left - boxes[at - 1].right < 1.6 * phrase.size
        and (is_a_level or phrase.left < boxes[at].left - 1)
        for at, phrase in zip(starts[1:], phrases[1:], strict=True)
    )
    groups = [range(*pair) for pair in pairwise([*starts, max(free, default=0) + 1])]
    return groups if are_flush and all(group and {*group} <= {*free} for group in groups) else []
