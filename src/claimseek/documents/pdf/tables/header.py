"""Which columns each of a table's headers stands over."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from claimseek.documents.pdf.shapes import Box, Line, Phrase, Rules, centre, overlap
from claimseek.documents.pdf.tables.gutters import Columns
from claimseek.documents.pdf.wording import goes_on


class _Header(NamedTuple):
    text: str
    span: range
    first: Phrase
    """Its top line."""


_Stacks = list[list[_Header]]
"""The headers of each column, from the bottom up."""


def header_rows(lines: Sequence[Line], columns: Columns, rules: Rules) -> list[list[str]]:
    """A row for each level."""
    stacks: _Stacks = [[] for _ in columns.boxes]
    for line in reversed(lines):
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


def _inserted(text: str, words: str) -> str:
    first, line_break, rest = text.partition("\n")
    return f"{first} {words}{line_break}{rest}"


def _rules_under(phrase: Phrase, stack: Sequence[_Header], rules: Rules) -> list[Box]:
    between = rules.between(phrase.baseline, stack[-1].first.top + 2) if stack else []
    return [rule for rule in between if rule.left < centre(phrase) < rule.right]


def _spans(line: Line, stacks: _Stacks, columns: Columns, rules: Rules) -> list[range]:
    spans = {phrase: _over(phrase, stacks, columns) for phrase in line.phrases}
    open_ones = []
    for phrase, span in spans.items():
        if not stacks[span[0]] and not any(stacks[at] for at in span):
            continue
        if ruled := _ruled_span(phrase, line, stacks[span[0]] or stacks[span[-1]], columns, rules):
            spans[phrase] = ruled
        elif len(span) > 1 or (span[0] and not _is_wrapped(phrase, stacks[span[0]][-1])):
            open_ones.append(phrase)
    taken = {at for phrase, span in spans.items() if phrase not in open_ones for at in span}
    free = [
        at
        for at, stack in enumerate(stacks)
        if at not in taken and stack and stack[-1].first.top > line.baseline
    ]
    own = [spans[phrase] for phrase in open_ones]
    groups = _repeating(own, free, stacks) or _centred(open_ones, own, free, stacks, columns)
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
    is_next = below.first.order == phrase.runs[-1].order + 1 if phrase.runs else False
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
    for first in (at for at in free if at <= spans[0][0]):
        starts = [at for at in free if stacks[at][-1].text == stacks[first][-1].text]
        if len(starts) != len(spans):
            continue
        groups = [range(*pair) for pair in pairwise(starts)]
        groups.append(range(starts[-1], min(starts[-1] + len(groups[-1]), len(stacks))))
        if (
            all({*span} <= {*group} <= {*free} for span, group in zip(spans, groups, strict=True))
            and max(map(len, groups)) > 1
        ):
            return groups
    return []


def _centred(
    phrases: Sequence[Phrase],
    spans: Sequence[range],
    free: Sequence[int],
    stacks: _Stacks,
    columns: Columns,
) -> list[range]:
    """Groups that share out the columns after the labels, each with its header in the middle."""
    boxes = _widened(stacks, columns)
    for first in (at for at in free if spans and 0 < at <= spans[0][0]):
        groups, start = [], first
        for phrase, span, limit in zip(
            phrases, spans, [*(span[0] for span in spans[1:]), len(boxes)], strict=True
        ):
            fitting = [
                (_off_centre(phrase, boxes, group), end)
                for end in range(span.stop, limit + 1)
                if start <= span[0] and {*(group := range(start, end))} <= {*free}
            ]
            if not fitting or min(fitting)[0] > 0.5 * phrase.size:
                break
            groups.append(range(start, min(fitting)[1]))
            start = next((at for at in free if at >= groups[-1].stop), len(boxes))
        else:
            if start == len(boxes):
                return groups
    return []


def _off_centre(phrase: Phrase, boxes: Sequence[Box], group: range) -> float:
    """How far it is from any middle that the group may have, as the gaps around may be its own."""
    first, last = boxes[group[0]], boxes[group[-1]]
    outer_left = boxes[group[0] - 1].right
    outer_right = boxes[group.stop].left if group.stop < len(boxes) else last.right
    if group.stop == len(boxes) and len(group) > 1:
        outer_right += last.left - boxes[-2].right
    middle = (first.left + last.right) / 2
    leftmost = max((outer_left + last.right) / 2, middle - 3 * phrase.size)
    rightmost = min((first.left + outer_right) / 2, middle + 3 * phrase.size)
    return max(leftmost - centre(phrase), centre(phrase) - rightmost, 0) + 1e-3 * abs(
        centre(phrase) - middle
    )
