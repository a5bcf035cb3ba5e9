"""From glyphs to runs, without what is doubled, struck out, or only leads the eye."""

import re

import numpy as np

from claimseek.documents.pdf.glyphs import Glyphs
from claimseek.documents.pdf.shapes import Floats, Mask, Rules, Run

STRUCK = "\0"
"""Holds the place of a struck-out character, so that its line keeps its shape."""
WORD_SPACE_EMS = 0.15
CELL_GAP_EMS = 0.37
WIDE_GAP_EMS = 0.8

_WIDEST_STRETCH_EMS = 4
_MONOSPACE_EMS = 0.6
_LEADER = re.compile(r"[.·…]{5,}|_{4,}")
_FIGURE_ENDS = [ord(each) for each in "0123456789)%"]
_SIGNS = [ord(each) for each in "($€£*-\u2212\u2013"]


def runs_of(glyphs: Glyphs, rules: Rules) -> list[Run]:
    """The runs in drawing order."""
    glyphs = glyphs.at(~_are_doubles(glyphs))
    glyphs = _from_the_left(glyphs.at(~_are_leaders(glyphs)))
    code, left, right, baseline, size, bold, spaced, _ = glyphs
    if not len(code):
        return []
    gap = (left - np.roll(right, 1)) / np.maximum(size, np.roll(size, 1))
    spaced = spaced | (gap > 2 * WORD_SPACE_EMS)
    apart = (gap > WIDE_GAP_EMS) | _start_a_figure_cell(glyphs, gap)
    apart &= ~_are_stretched(glyphs, gap, spaced)
    apart |= _follow_a_rule(glyphs, gap > 0.05, rules)
    starts = (
        apart
        | (left < np.roll(left, 1) - 0.5 * size)
        | (abs(baseline - np.roll(baseline, 1)) > 0.08 * size)
        | (abs(size - np.roll(size, 1)) > 0.05 * size)
        | (bold != np.roll(bold, 1))
    )
    starts[0] = True
    first = np.flatnonzero(starts)
    spaces = np.flatnonzero(spaced & ~starts)
    text = _text(np.insert(code, spaces, ord(" ")))
    space_edges = np.column_stack([right[spaces - 1], left[spaces]])
    edges = np.insert(np.column_stack([left, right]), spaces, space_edges, axis=0)
    compact = edges.astype(np.float32)  # They are kept for all pages.
    offsets = [*(first + np.searchsorted(spaces, first)).tolist(), len(text)]
    values = (
        *(left[first], np.maximum.reduceat(right, first), baseline[first], size[first]),
        *(bold[first], np.arange(len(first)), spaced[first], apart[first]),
    )
    return [
        Run(text[start:end], compact[start:end], *rest)
        for start, end, *rest in zip(
            offsets, offsets[1:], *(each.tolist() for each in values), strict=False
        )
    ]


def struck_out(glyphs: Glyphs, strokes: Floats, marked: Floats) -> tuple[Glyphs, Floats]:
    """Blank the glyphs that a stroke or a `marked` area crosses out. Also the other strokes."""
    middle, code = (glyphs.left + glyphs.right) / 2, glyphs.code.copy()
    high, low = glyphs.baseline - 0.5 * glyphs.size, glyphs.baseline - 0.12 * glyphs.size
    for left, top, right, bottom in marked:
        code[(middle > left) & (middle < right) & (high > top) & (low < bottom)] = ord(STRUCK)
    levels = (strokes[:, 1] + strokes[:, 3]) / 2
    # Most strokes pass between the lines of text, which two searches tell for all at once.
    is_within = np.searchsorted(np.sort(high), levels) > np.searchsorted(np.sort(low), levels)
    is_strike = np.zeros(len(strokes), np.bool_)
    is_across = strokes[:, 2] - strokes[:, 0] > strokes[:, 3] - strokes[:, 1]
    for index in np.flatnonzero(is_within & is_across):
        left, right, level = strokes[index, 0], strokes[index, 2], levels[index]
        hit = np.flatnonzero((high < level) & (level < low) & (middle > left) & (middle < right))
        if len(hit) and _fits(glyphs.at(hit), left, right):
            code[hit], is_strike[index] = ord(STRUCK), True
    return glyphs._replace(code=code), strokes[~is_strike]


def _fits(glyphs: Glyphs, left: float, right: float) -> bool:
    """A strike begins and ends with its text. A chart's or a table's rule goes on."""
    overhang = max(glyphs.left.min() - left, right - glyphs.right.max())
    covered = (glyphs.right - glyphs.left).sum() / (right - left)
    return bool(overhang < glyphs.size.max() and covered > 0.4)


def _are_doubles(glyphs: Glyphs) -> Mask:
    """Glyphs drawn over their like, for boldness or a shadow."""
    is_double = np.zeros(len(glyphs.code), np.bool_)
    for shift in (0, 0.5):  # A pair that one grid of heights divides, the other holds together.
        band = np.floor(glyphs.baseline / 4 + shift)
        order = np.argsort((glyphs.code * 1e4 + band) * 1e5 + glyphs.left)
        alike = np.flatnonzero(
            (np.diff(glyphs.code[order]) == 0) & (abs(np.diff(glyphs.left[order])) < 3)
        )
        first, second = np.sort([order[alike], order[alike + 1]], axis=0)
        across = abs(glyphs.left[second] - glyphs.left[first])
        down = abs(glyphs.baseline[second] - glyphs.baseline[first])
        is_near = (across < 0.45 * (glyphs.right - glyphs.left)[first]) & (
            down < 0.15 * glyphs.size[first]
        )
        is_ligature = (second == first + 1) & (across + down == 0) & (glyphs.code[first] > ord("9"))
        is_double[second[is_near & ~is_ligature]] = True
    return is_double


def _are_leaders(glyphs: Glyphs) -> Mask:
    is_leader = np.zeros(len(glyphs.code), np.bool_)
    text = _text(glyphs.code)
    for match in _LEADER.finditer(text):
        start, end = match.span()
        before, last = np.diff(glyphs.left[end - 3 : end])
        is_decimal_point = text[end : end + 1].isdigit() and abs(last - before) > 1
        is_leader[start : end - is_decimal_point] = True
    return is_leader


def _from_the_left(glyphs: Glyphs) -> Glyphs:
    """Put lines with right-to-left text into the order in which they stand, as pdfium's varies."""
    code = glyphs.code
    is_leftward = ((code >= 0x590) & (code < 0x900)) | ((code >= 0xFB1D) & (code < 0xFEFF))
    if not is_leftward.any():
        return glyphs
    line = np.cumsum(abs(np.diff(glyphs.baseline, prepend=0)) > 0.7 * glyphs.size)
    is_mixed = np.isin(line, line[is_leftward])
    middle = (glyphs.left + glyphs.right) / 2
    glyphs = glyphs.at(np.lexsort((np.where(is_mixed, middle, 0), line)))
    is_spaced = glyphs.left - np.roll(glyphs.right, 1) > 0.1 * glyphs.size
    return glyphs._replace(spaced=np.where(is_mixed, is_spaced, glyphs.spaced))


def _are_stretched(glyphs: Glyphs, gap: Floats, spaced: Mask) -> Mask:
    """The spaces of a justified line are equal though its words differ. A table's gaps are not."""
    starts = np.flatnonzero(spaced | (gap < -1))
    widths = np.diff(glyphs.left[starts], append=0) - np.roll((gap * glyphs.size)[starts], -1)
    gaps, is_lower = (
        gap[starts],
        (glyphs.code[starts] >= ord("a")) & (glyphs.code[starts] <= ord("z")),
    )
    is_as_the_next = (abs(gaps - np.roll(gaps, -1)) < 0.02) & (gaps < _WIDEST_STRETCH_EMS)
    is_as_the_next &= (abs(widths - np.roll(widths, 1)) > 0.1) & (is_lower | np.roll(is_lower, -1))
    is_stretched = np.zeros(len(gap), np.bool_)
    is_stretched[starts] = is_as_the_next | np.roll(is_as_the_next, 1)
    return is_stretched


def _start_a_figure_cell(glyphs: Glyphs, gap: Floats) -> Mask:
    """In a line where figures are more than a space apart, a figure needs no wide gap before it."""
    is_set_off = (gap > CELL_GAP_EMS) & (abs(gap - _MONOSPACE_EMS) > 0.005)
    is_digit = (glyphs.code >= ord("0")) & (glyphs.code <= ord("9"))
    is_signed = np.isin(glyphs.code, _SIGNS) & (np.roll(is_digit, -1) | np.roll(is_digit, -2))
    starts = is_set_off & (is_digit | is_signed)
    line = np.cumsum(abs(np.diff(glyphs.baseline, prepend=0)) > 0.7 * glyphs.size)
    follow_a_figure = starts & np.isin(np.roll(glyphs.code, 1), _FIGURE_ENDS)
    return starts & np.isin(line, line[follow_a_figure])


def _follow_a_rule(glyphs: Glyphs, has_room: Mask, rules: Rules) -> Mask:
    follows = np.zeros(len(has_room), np.bool_)
    after = np.flatnonzero(has_room)
    middle = (glyphs.left + glyphs.right) / 2
    start, end, y = middle[after - 1], middle[after], (glyphs.baseline - 0.3 * glyphs.size)[after]
    for x, top, _, bottom in rules.down:
        follows[after[(start < x) & (x < end) & (top < y) & (y < bottom)]] = True
    return follows


def _text(codes: np.typing.NDArray[np.uint32]) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
