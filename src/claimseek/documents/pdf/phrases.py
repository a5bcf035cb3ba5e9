"""From runs to phrases, in which raised and lowered text keeps its meaning."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

import regex

from claimseek.documents.pdf.runs import STRUCK, WIDE_GAP_EMS, WORD_SPACE_EMS
from claimseek.documents.pdf.shapes import Phrase, Run, side_by_side
from claimseek.documents.raised import lowered, raised

BULLETS = "•◦▪▫■●○‣⁃∙·►▶➢➤❖◆♦"

_LIGATURES_AND_RADICALS = regex.compile(r"[\ufb00-\ufb06\u2f00-\u2fd5]+")
_UNSEEN = regex.compile(rf"[{STRUCK}\u200b\ufeff]|\xad(?!$)")
_TOUCHING_EMS, _TAB_EMS = 0.2, 3


def phrases_of(runs: Sequence[Run]) -> list[Phrase]:
    """The phrases in drawing order."""
    groups: list[list[Run]] = []
    for run in _without_drop_capitals(runs):
        if groups and not run.apart and _adjoins(groups[-1], run):
            groups[-1].append(run)
        else:
            groups.append([run])
    lines = side_by_side(map(phrase_of, groups))
    phrases = (phrase for line in lines for phrase in _touching_joined(line) if phrase.text)
    return sorted(phrases, key=attrgetter("order"))


def phrase_of(runs: Sequence[Run]) -> Phrase:
    """One phrase of neighbouring runs."""
    main = first = runs[0]
    text, right, bold, marked = first.text, first.right, first.bold, False
    if len(runs) > 1:
        size = max(run.size for run in runs)
        large = [run for run in runs if run.size > 0.85 * size]
        main = max(large, key=lambda run: len(run.text))
        text, marked = _written(runs, large[0]), _is_raised(first, large[0])
        right, bold = max(run.right for run in runs), all(run.bold for run in large)
    if not text.isascii() or STRUCK in text:
        text = _legible(text)
    top, bottom = main.baseline - 0.75 * main.size, main.baseline + 0.2 * main.size
    return Phrase(
        *(text, first.left, top, right, bottom, main.baseline, main.size, bold),
        *(first.order, runs, marked),
    )


def spaces_in(phrase: Phrase) -> Iterator[tuple[float, float]]:
    """The left and right of each space between its words."""
    for before, run in pairwise([None, *phrase.runs]):
        if run and before and run.left - before.right > WORD_SPACE_EMS * phrase.size:
            yield before.right, run.left
        if run:
            yield from (
                tuple(run.edges[at].tolist()) for at, each in enumerate(run.text) if each == " "
            )


def split(phrase: Phrase, x: float) -> tuple[Phrase, Phrase]:
    """Its parts on either side of the space at `x`."""
    before, after = [], []
    for run in phrase.runs:
        if run.right <= x:
            before.append(run)
        elif run.left >= x:
            after.append(run)
        else:
            at = int((run.edges[:, 1] <= x).sum())
            end, start = run.edges[at].tolist()
            before.append(run._replace(text=run.text[:at], edges=run.edges[:at], right=end))
            rest = slice(at + 1, None)
            after.append(run._replace(text=run.text[rest], edges=run.edges[rest], left=start))
    return phrase_of(before), phrase_of(after)


def _without_drop_capitals(runs: Sequence[Run]) -> Iterator[Run]:
    """A paragraph's large first letter takes the size of its word."""
    for run, following in pairwise([*runs, *runs[-1:]]):
        is_large_letter = (
            len(run.text) == 1 and run.size > 2 * following.size and run.text.isupper()
        )
        is_beside = (
            is_large_letter
            and abs(following.left - run.right) < following.size
            and 0 < run.baseline - following.baseline < run.size
        )
        if is_beside:
            run = run._replace(right=following.left, baseline=following.baseline)
            run = run._replace(size=following.size)
        yield run


def _adjoins(group: Sequence[Run], run: Run) -> bool:
    last = group[-1]
    size = max(last.size, run.size)
    gap, shift = (run.left - last.right) / size, abs(run.baseline - last.baseline) / size
    if min(last.size, run.size) < 0.9 * size:
        return -0.6 < gap < WIDE_GAP_EMS and shift < 0.65
    if len(group) > 1 and last.size < 0.9 * group[-2].size:  # An index over or under another.
        return -2 < gap < WIDE_GAP_EMS and shift < 1.3
    return -0.6 < gap < WIDE_GAP_EMS and shift < (0.6 if gap < 2 * WORD_SPACE_EMS else 0.2)


def _touching_joined(line: list[Phrase]) -> list[Phrase]:
    """Join what was drawn at different times, and signs to what they stand before."""
    line.sort(key=attrgetter("left"))
    joined = line[:1]
    for phrase in line[1:]:
        last, (first, *rest) = joined[-1], phrase.runs
        gap = (phrase.left - last.right) / max(last.size, phrase.size)
        if len(last.text) == 1 and last.text in BULLETS and gap < _TAB_EMS:
            bullet = last.runs[0]._replace(
                baseline=first.baseline, size=first.size, bold=first.bold
            )
            joined[-1] = phrase_of([bullet, first._replace(spaced=True), *rest])
        elif _belongs_before(last, phrase, gap):
            joined[-1] = phrase_of([*last.runs, first._replace(spaced=False), *rest])
        else:
            joined.append(phrase)
    return joined


def _belongs_before(last: Phrase, phrase: Phrase, gap: float) -> bool:
    if abs(gap) < _TOUCHING_EMS:
        return phrase.order != last.runs[-1].order + 1
    if last.text in ("$", "£"):  # Accounts set it at the left of its column.
        return gap < 2 * _TAB_EMS and phrase.text.lstrip("(-\u2212\u2013")[:1].isdigit()
    is_small = len(last.text) < 4 and last.size < 0.9 * phrase.size
    return is_small and gap < _TAB_EMS and _is_raised(last.runs[0], phrase.runs[0])


def _written(runs: Sequence[Run], base: Run) -> str:
    """The runs' text. `base` is the first that stands on the line."""
    text, previous = "", None
    for run in _with_fractions(runs):
        if previous and (run.spaced or run.left - previous.right > WORD_SPACE_EMS * base.size):
            text += " "
        if _is_raised(run, base):
            text += raised(text, run.text) if run.text.strip(STRUCK) else ""
            text += " " if not previous and text.endswith("]") else ""
        elif run.size < 0.9 * base.size and run.baseline - base.baseline > 0.08 * base.size:
            text += lowered(run.text)
        else:
            text, base = text + run.text, run
        previous = run
    return " ".join(text.split())


def _with_fractions(runs: Sequence[Run]) -> list[Run]:
    """Join small figures that stand over each other, and the pieces of one raised text."""
    joined = [runs[0]]
    for run in runs[1:]:
        last = joined[-1]
        is_alike = abs(run.size - last.size) < 0.1 * run.size
        is_under = run.left < last.right - 0.3 * run.size and run.baseline > last.baseline
        if is_alike and is_under and (last.text + run.text).isdigit():
            text, middle = f"{last.text}/{run.text}", last.baseline + 0.5 * run.size
            joined[-1] = last._replace(text=text, baseline=middle, size=1.4 * run.size, spaced=True)
        elif is_alike and abs(run.baseline - last.baseline) < 0.08 * run.size:
            text = last.text + " " * run.spaced + run.text
            joined[-1] = last._replace(text=text, right=run.right)
        else:
            joined.append(run)
    return joined


def _is_raised(run: Run, base: Run) -> bool:
    rise = (base.baseline - run.baseline) / base.size
    return rise > (0.15 if run.size < 0.9 * base.size else 0.25)


def _legible(text: str) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = " ".join(_UNSEEN.sub("", text).split())
    return _LIGATURES_AND_RADICALS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
