"""A claim's figures beside those of the evidence: what code can confirm, and what it cannot."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, permutations
from typing import NamedTuple

import regex

from claimseek.evidence.cover.needs import stem_set
from claimseek.records import Claim, Span
from claimseek.text.quantities.finding import find_quantities
from claimseek.text.quantities.numerals import PARSED_LANGUAGES
from claimseek.text.quantities.quantity import Quantity, Reading
from claimseek.text.quantities.relation import Relation, is_rounding, relation, round_step
from claimseek.text.quantities.units import CURRENCIES, PERCENT, POINTS
from claimseek.text.rows import STEP
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.objection import Objection
from claimseek.verdicts.surroundings import share_in_common, stems_around

_BESIDE = 40
_SAME_THING, _SAME_PLACE = 0.25, 0.5
_SMALL_COUNT = 12
_LINES_TO_DERIVE_FROM, _MOST_OPERANDS = 3, 16
_NAMING = regex.compile(
    r"(?r)(?:(?<=\S.*)\b\p{Lu}[\w.]*|(?i:\b(?:passage|step|page|p\.|pp\.|table|figure|section"
    r"|chapter|source|document|article|type|phase|stage|version|question|option|no\.|number)s?))"
    r" (?:\d+(?:,|,? and|,? &) )*"
)
_OPENING_NAME = regex.compile(r"\W*\p{Lu}\w{3,} ")
_OPENING_WORD = regex.compile(r"(?i)\W*(?:only|just|with|after|these|those|another|from|today) ")
_NO_FIGURE = regex.compile(
    r"^\W*\d+[.):](?= |$)|(?<=[:.;] )\d\d?[.)](?= |$)|\(\d\d?\)|\[[\d,\s^–-]+\]|24/7|(?<=open )24"
    r"|\b50[-/]50\b|\b100 ?%|\b\d+\. (?=\p{L})(?<!\d{3}\. )|(?<=\p{L}\.?, )\d{4}(?=[);\]])"
    r"|https?://\S+"
    r"|(?<=out of |/|von )(?:5|10|100)\b|\b\d+ (?:words|sentences)\b|\b0\b(?![.,]\d)"
    r"|\d+(?= (?:\p{Lu}[\w.]* ){1,3}(?:St|Street|Ave|Avenue|Rd|Road|Blvd|Drive|Lane|Way)\b)"
)
_OF_SOMETHING = regex.compile(r" (?:of|de[rs]?|aller|d[eio]\w*|van) (?!\d{4}\b)")
_WHICH_HALF = regex.compile(
    r"(?ir)(?:first|second|la[st]t\w*|other|erste|zweite|primer|segund|premi)\w* "
)
_AGE = regex.compile(r"(?i)\b(?:aged?|alter|edad|âge|età|idade)\b|, \d\d,")
_RELATIVE = regex.compile(
    r"(?i)\b(?:(?:last|this|next|that|same|following|previous) (?:year|month|week)|ago|later"
    r"|today|yesterday|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|heute|gestern|vorjahr"
    r"|(?:letzte|diese|vergangene|nächste)[nms]? jahr|hoy|ayer|año pasado|este año|hier|cette année"
    r"|aujourd|dernière?|ieri|oggi|scorso|ontem|hoje|ano passado|вчера|сегодня)\b"
    r"|[去今明昨][年天日]"
)
_SCALED_HEADING = regex.compile(
    r"(?i)(?<!\d ?)\b(?:thousand|tausend|[mb]illion|mio|mrd|millones)|\b000s|\p{Sc} ?(?:m|bn|k)\b"
)
_DECLINE = regex.compile(
    r"(?i)\b(?:f[ae]ll|drop|declin|decreas|shr[aiu]nk|contract(?:ed|ion)|los[st]|down|lower|less"
    r"|reduc|cut|below|deficit|negativ|minus|s[aiu]nk|fiel|rückgang|verl[ou]|unter|ca[íy]"
    r"|baj[oó]|p[eé]r[dt]|baiss|recul|chut|qued|daal|spad|сниз|сниж|упал|убыт)"
    r"|下降|减少|零下|\(\p{Sc}?[\d.,]+%?\)"
)
_TRIVIAL = regex.compile(r"[\s−–-]|:00?\b|(?<=\d ?\p{L})[\p{L}.]+")
_LIST_GAP = regex.compile(r",? (?:\w{1,3} )?")
_CELL = regex.compile(r"(?:(?P<label>[^;]*), )?(?P<header>[^;]+?): (?P<value>[^;]*)(?:; |$)")


class _Found(NamedTuple):
    """A quantity in the line `row`, as it bears on a claimed one."""

    quantity: Quantity
    row: int
    wording: str
    relation: Relation
    fit: float
    """How alike the words around the two are."""


def restated(claim: Claim, lines: Sequence[Line]) -> list[tuple[Span, str]]:
    """The figures that agree only by computation, each with the source's own words for it."""
    changes: list[tuple[Span, str]] = []
    for claimed, found in _compared(claim, lines).items():
        agreeing = [each for each in found if each.relation == "agrees"]
        if claimed.kind in ("year", "day") or claimed.within or not agreeing:
            continue
        if any(_is_spelt_alike(claimed, claim.text, each, lines) for each in agreeing):
            continue
        best = max(agreeing, key=lambda each: each.fit)
        is_free = not any(claimed.span.overlaps(span) for span, _ in changes)
        if is_free and _may_stand_for(claimed, best, found, lines):
            changes.append((claimed.span, best.wording))
    return changes


def figure_objections(claim: Claim, lines: Sequence[Line]) -> list[Objection]:
    """The figures that the evidence neither has nor implies, or has only in another cell."""
    compared = _compared(claim, lines)
    met = {own: [f for f in found if _bears_out(own, f)] for own, found in compared.items()}
    taken = {(f.row, f.quantity) for own in met for f in met[own] if not own.is_bound}
    objections: list[Objection] = []
    for claimed, found in compared.items():
        rivals = [f for f in found if _is_rival(claimed, f) and (f.row, f.quantity) not in taken]
        if claimed.form == "ratio" or (claimed.form == "words" and claimed.value <= _SMALL_COUNT):
            continue
        if met[claimed]:
            rival = _named_cell(claim, lines, met[claimed], rivals)
            objections += [_objection(claim, claimed, rival)] if rival else []
            continue
        rival = max(rivals, key=lambda each: each.fit, default=None)
        is_in_ratio = any(
            met[r] and r.figure.overlaps(claimed.figure) for r in met if r.form == "ratio"
        )
        is_displaced = rival is not None and rival.fit >= _SAME_PLACE
        if is_in_ratio or _follows(claim, claimed, found, lines):
            continue
        if is_displaced or not _may_be_implied(claimed, lines):
            objections.append(_objection(claim, claimed, rival))
    return objections


def _objection(claim: Claim, claimed: Quantity, rival: _Found | None) -> Objection:
    said = claimed.span.of(claim.text)
    if rival is None or rival.fit < _SAME_THING:
        return Objection(claimed.span, f"Nothing found confirms “{said}”.")
    # What holds for orders over $75 also holds for those over $100.
    other = rival.quantity
    may_be_a_condition = claimed.is_bound and (claimed.hedge, claimed.unit) == (
        other.hedge,
        other.unit,
    )
    if rival.relation == "overstates" or may_be_a_condition:
        return Objection(claimed.span, f"The source has “{rival.wording}”, which is not “{said}”.")
    # A table has the unit in its heading, so the claim's own stays.
    part = (
        claimed.figure
        if claimed.unit and not (rival.quantity.unit or claimed.hedge)
        else claimed.span
    )
    is_a_date = claimed.kind in ("year", "day")
    return Objection(part, f"Nothing found confirms “{said}”.", rival.row, rival.wording, is_a_date)


def _compared(claim: Claim, lines: Sequence[Line]) -> dict[Quantity, list[_Found]]:
    """Each of the claim's figures with all of the evidence's."""
    text, language = claim.text, claim.language or "und"
    own = [
        q
        for q in find_quantities(text, language, bool(claim.language))
        if _is_figure(q, text, language)
    ]
    # A detected language is trusted with the decimal mark only if it is the claim's too.
    theirs = [
        (quantity, row, stems_around(line.text, quantity.span))
        for row, line in enumerate(lines if own else ())
        for quantity in find_quantities(line.text, line.language, line.language == language)
    ]
    words = stem_set(text)
    shared = [len(words & stem_set(line.text)) / max(len(words), 1) for line in lines]
    compared: dict[Quantity, list[_Found]] = {claimed: [] for claimed in own}
    for claimed in own:
        mine = stems_around(text, claimed.span)
        for quantity, row, around in theirs:
            fit = share_in_common(mine, around) + shared[row] / 2
            fit += _SAME_THING * _likeness(claimed, quantity)
            wording, related = quantity.span.of(lines[row].text), relation(claimed, quantity)
            compared[claimed].append(_Found(quantity, row, wording, related, fit))
    return compared


def _likeness(one: Quantity, other: Quantity) -> float:
    """What shows in any language: one sort of thing, and the same digits in another place."""
    digits = {"".join(sorted(f"{abs(q.value):.9e}".partition("e")[0])) for q in (one, other)}
    is_plain = one.kind == "number" and not one.unit and 1 in (one.scale, other.scale)
    is_one_sort = (one.kind, one.unit) == (other.kind, other.unit) and not is_plain
    return is_one_sort + (len(digits) == 1) / 2


def _is_figure(quantity: Quantity, text: str, language: str) -> bool:
    """Not a part of a name, a list's numbering, an ordinal or an idiom."""
    start, end = quantity.span
    if quantity.form == "fraction":
        is_share = quantity.hedge or _OF_SOMETHING.match(text, end)
        return bool(is_share) and not _WHICH_HALF.match(text, 0, start)
    if quantity.kind in ("day", "time"):
        return True
    if quantity.form == "label" or (quantity.form == "words" and quantity.value in (0, 1)):
        return False
    if any(m.start() <= quantity.figure.start < m.end() for m in _NO_FIGURE.finditer(text)):
        return False
    if quantity.unit or quantity.hedge or quantity.kind == "year" or quantity.scale > 1:
        return True
    if language == "de" and regex.match(r" \p{Lu}\p{Ll}", text[end:]):  # Any noun has a capital.
        return True
    opens = _OPENING_NAME.fullmatch(text, 0, start) and not _OPENING_WORD.match(text)
    return not (opens or _NAMING.match(text, 0, start))


def _bears_out(claimed: Quantity, found: _Found) -> bool:
    """Some number or other meets any bound, so that must be about the same thing."""
    is_loose = claimed.is_bound and not is_rounding(claimed, found.quantity.value)
    is_elsewhere = found.fit < _SAME_THING / 2 or (
        claimed.unit and not found.quantity.unit and found.fit < _SAME_THING
    )
    return found.relation == "agrees" and not (is_loose and is_elsewhere)


def _is_rival(claimed: Quantity, found: _Found) -> bool:
    other = found.quantity
    is_alike = bool(claimed.unit) == bool(other.unit) or found.fit >= _SAME_PLACE
    is_alike &= bool(claimed.unit) or other.unit not in {PERCENT, *CURRENCIES}
    is_figure = other.form != "label" and not (other.form == "words" and other.value == 1)
    return found.relation in ("differs", "overstates") and is_alike and is_figure


def _is_spelt_alike(claimed: Quantity, text: str, found: _Found, lines: Sequence[Line]) -> bool:
    other = found.quantity
    if claimed.unit and other.unit and claimed.unit != other.unit:
        return False
    mine, theirs = claimed.figure.of(text), other.figure.of(lines[found.row].text)
    is_whole = claimed.kind == "number" and abs(claimed.value) < 1000 and claimed.value % 1 == 0
    is_plain = is_whole and {claimed.form, other.form} <= {"digits", "words", "label"}
    is_ungrouped = any(
        one == regex.sub(r"\D", "", two) for one, two in permutations([mine, theirs])
    )
    is_same = _TRIVIAL.sub("", mine).lower() == _TRIVIAL.sub("", theirs).lower()
    return is_same or ((is_plain or is_ungrouped) and claimed.value == other.value)


def _may_stand_for(
    claimed: Quantity, best: _Found, found: list[_Found], lines: Sequence[Line]
) -> bool:
    """Whether the claim keeps its sense with the source's figure in place of its own."""
    other, text = best.quantity, lines[best.row].text
    is_equal = claimed.kind == "time" or math.isclose(claimed.value, other.value)
    is_unlike = other.form == "label" or other.within or (claimed.unit and not other.unit)
    if is_unlike or other.kind != claimed.kind or (best.fit < _SAME_THING and not is_equal):
        return False
    if not claimed.is_bound or is_equal:
        return True
    # "Over 50" is not "over 65" where it is a condition, so a far figure is left to the model.
    reach = max(round_step(claimed.readings[0]), abs(claimed.value) / 4)
    if claimed.unit == other.unit and abs(claimed.value - other.value) >= reach:
        return False
    if other.is_bound and other.unit == claimed.unit:
        return False
    if other.is_bound:
        return relation(claimed._replace(hedge="about"), other._replace(hedge="")) == "agrees"
    # A bound may speak of a whole list, or of a figure that fits better and misses it.
    mates = (f.quantity for f in found if f.row == best.row and f.quantity != other)
    gaps = (sorted([mate.span, other.span]) for mate in mates if mate.unit == other.unit)
    is_listed = any(_LIST_GAP.fullmatch(text, first.end, second.start) for first, second in gaps)
    return not is_listed and not any(_is_rival(claimed, f) and f.fit >= best.fit for f in found)


def _named_cell(
    claim: Claim, lines: Sequence[Line], met: list[_Found], rivals: list[_Found]
) -> _Found | None:
    """The cell whose row and column the claim names, if its figure stands only in other cells."""
    words = stem_set(claim.text)

    def is_named(found: _Found) -> bool | None:
        text = lines[found.row].text
        cells = list(_CELL.finditer(text))
        for cell in cells if cells and cells[0]["label"] else ():
            if cell.span("value")[0] <= found.quantity.figure.start < cell.end("value"):
                label = regex.split(f"{STEP}|: ", cells[0]["label"])[-1]
                names = stem_set(label), stem_set(cell["header"].partition(" (")[0])
                is_alone = len(cell["value"]) <= len(found.wording) + 2
                return all(name and name <= words for name in names) if is_alone else None
        return None

    if any(is_named(each) is not False for each in met):
        return None
    named = (each for each in rivals if each.relation == "differs" and is_named(each))
    best = max(named, key=lambda each: each.fit, default=None)
    return best._replace(fit=1) if best else None


def _may_be_implied(claimed: Quantity, lines: Sequence[Line]) -> bool:
    """Whether the evidence may give it as a list, as "last year" or in unknown number words."""
    if claimed.kind in ("year", "day"):
        dates = [line.piece.date for line in lines if line.piece.date]
        is_dated = any(claimed.kind == "day" or abs(d.year - claimed.value) <= 1 for d in dates)
        is_month = claimed.kind == "day" and claimed.value % 100 == 0
        return is_month or is_dated or any(_RELATIVE.search(line.text) for line in lines)
    is_round = claimed.kind == "number" and abs(claimed.value) < 100 * round_step(
        claimed.readings[0]
    )
    if (
        is_round
        and claimed.scale == 1
        and any(line.language not in PARSED_LANGUAGES for line in lines)
    ):
        return True
    if claimed.kind == "time" or claimed.unit or claimed.value % 1:
        return claimed.form == "fraction"
    lengths = {len(regex.findall("[,;、]", line.text)) + last for line in lines for last in (1, 2)}
    return 0 < claimed.value <= _SMALL_COUNT or claimed.value in lengths


def _follows(claim: Claim, claimed: Quantity, found: list[_Found], lines: Sequence[Line]) -> bool:
    """Whether one step of arithmetic leads to it."""
    usable = [f for f in found if f.quantity.form in ("digits", "words")]
    results = [
        *_results(claimed, _operands(usable)),
        *_over_a_column(claimed, usable),
        *_by_the_calendar(claim, claimed, [each.quantity for each in usable]),
        *_by_the_wording(claim, claimed, usable, lines),
    ]
    exact = claimed._replace(hedge="", within=None)
    return any(
        is_rounding(claimed, value)
        and relation(claimed, exact._replace(readings=(Reading(value, 0),))) == "agrees"
        for value in results
    )


def _operands(found: list[_Found]) -> list[Quantity]:
    """Those in the lines most like the claim. From more, almost any figure would follow."""
    ranked = sorted(found, key=lambda each: -each.fit)
    rows = list(dict.fromkeys(each.row for each in ranked))[:_LINES_TO_DERIVE_FROM]
    near = [each for each in ranked if each.row in rows][:_MOST_OPERANDS]
    return [each.quantity for each in found if each in near]


def _over_a_column(claimed: Quantity, found: list[_Found]) -> Iterator[float]:
    """The total and the mean of all that stand in its place."""
    rivals = (f.quantity for f in found if _is_rival(claimed, f) and f.fit >= _SAME_THING)
    column = [each.value for each in rivals if each.unit in ("", claimed.unit)]
    if len(column) > 1 and claimed.kind == "number":
        yield from (sum(column), sum(column) / len(column))


def _by_the_calendar(claim: Claim, claimed: Quantity, found: list[Quantity]) -> Iterator[float]:
    """A date so many days or years from another, and the years between two."""
    known = [*find_quantities(claim.text, claim.language or "und"), *found]
    if claimed.kind in ("year", "day"):
        dates = {each.value for each in known if each.kind == claimed.kind}
        lengths = {each.value for each in found if each.unit == claimed.kind}
        yield from (date + side * n for date in dates for n in lengths for side in (1, -1))
    elif claimed.unit in ("year", "decade") or _AGE.search(claim.text):
        years = sorted({each.value for each in known if each.kind == "year"})
        length = 10 if claimed.unit == "decade" else 1
        yield from ((b - a - n) / length for a, b in combinations(years, 2) for n in (0, 1))


def _by_the_wording(
    claim: Claim, claimed: Quantity, found: list[_Found], lines: Sequence[Line]
) -> Iterator[float]:
    """A heading may give the scale, and a fall of 3% is a change of -3%."""
    has_heading = claimed.scale > 1 and any(_SCALED_HEADING.search(line.text) for line in lines)
    for other, row, *_ in found:
        if has_heading and other.scale == 1:
            yield from (other.value * scale for scale in (1e3, 1e6, 1e9))
        text, (start, end) = (
            (claim.text, claimed.span) if claimed.value > 0 else (lines[row].text, other.span)
        )
        beside = text[max(start - _BESIDE, 0) : end + _BESIDE // 2]
        if claimed.value * other.value < 0 and _DECLINE.search(beside):
            yield -other.value


def _results(claimed: Quantity, operands: list[Quantity]) -> Iterator[float]:
    """Sums, differences and shares, and for money a price times a count."""
    numbers = [each for each in operands if each.kind == "number" and claimed.kind == "number"]
    unit = PERCENT if claimed.unit == POINTS else claimed.unit
    alike = [each.value for each in numbers if each.unit in (unit, "" if unit != PERCENT else unit)]
    for start in range(len(alike)):
        yield from list(accumulate(alike[start:]))[1:]
    yield from (100 - value for value in alike if unit == PERCENT)
    for first, second in permutations(numbers, 2):
        one, other = first.value, second.value
        if first.unit == second.unit and one in alike and other in alike:
            yield from (one + other, abs(one - other))
        if first.unit == second.unit and claimed.unit == PERCENT and one > 0 and other > 0:
            yield from (100 * one / other, 100 * abs(one - other) / other)
            yield from [100 * one / (one + other)] * (first.unit != PERCENT)
        if first.unit == unit != PERCENT and second.unit == PERCENT:
            yield one * other / 100
        elif unit and first.unit == unit != PERCENT and second.unit != unit and other > 1:
            yield one * other
