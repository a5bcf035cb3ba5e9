"""Whether a figure that was found bears out one that is claimed."""

import math
from typing import Literal

from claimseek.text.quantities.quantity import Quantity, Reading
from claimseek.text.quantities.units import CURRENCIES, PERCENT, POINTS, conversion

Relation = Literal["agrees", "overstates", "differs", "incomparable"]

_BEST_FIRST: tuple[Relation, ...] = ("agrees", "overstates", "differs", "incomparable")
_SIDES = {"at least": 1, "at most": -1, "up to": -1, "nearly": -1}
_LOOSE, _CLOSE = 0.1, 0.03
_SMALLEST_ROUNDED = 1000


def relation(claimed: Quantity, found: Quantity) -> Relation:
    """The kindest of all readings. A claim overstates if it says more than was found."""
    if claimed.kind != found.kind:
        if {claimed.kind, found.kind} != {"number", "year"}:
            return "incomparable"
        # What looks like a year may be a count.
        is_near = claimed.hedge and is_rounding(claimed, found.value)
        return "agrees" if is_near or claimed.value == found.value else "incomparable"
    if claimed.kind != "number":
        return _of_moments(claimed, found)
    relations = (
        _of_values(claimed, mine, found, Reading(value * factor + offset, step * factor))
        for factor, offset in _conversions(claimed, found)
        for mine in claimed.readings
        for value, step in found.readings
    )
    return min(relations, key=_BEST_FIRST.index, default=_of_other_units(claimed, found))


def is_rounding(claimed: Quantity, value: float) -> bool:
    """Whether a value, in the claim's unit, rounds to the claimed one."""
    return any(_is_near(claimed, reading, value) for reading in claimed.readings)


def _of_moments(claimed: Quantity, found: Quantity) -> Relation:
    mine, theirs = ({reading.value for reading in each.readings} for each in (claimed, found))
    if claimed.kind == "day":
        theirs |= {day // 100 * 100 for day in theirs}
    if mine & theirs:
        return "agrees"
    is_vaguer = claimed.kind == "day" and found.value == claimed.value // 100 * 100
    return "overstates" if is_vaguer else "differs"


def _conversions(claimed: Quantity, found: Quantity) -> list[tuple[float, float]]:
    """A number without a unit may have it in a heading, and 0.65 may be a share."""
    units = {claimed.unit, found.unit}
    if units == {"", PERCENT}:
        share, bare = (claimed, found) if claimed.unit else (found, claimed)
        as_share = [(100.0 if claimed.unit else 0.01, 0.0)] * (0 < bare.value < 1)
        return as_share + [(1.0, 0.0)] * (share.form not in ("fraction", "ratio"))
    if len(units) == 1 or "" in units or units == {"pound", "£"}:
        return [(1.0, 0.0)]
    found_conversion = conversion(found.unit, claimed.unit)
    return [found_conversion] if found_conversion else []


def _of_other_units(claimed: Quantity, found: Quantity) -> Relation:
    """Money is never converted, but the same sum in another currency is another sum."""
    units = {claimed.unit, found.unit}
    is_mistaken = units <= CURRENCIES or units == {PERCENT, POINTS}
    return "differs" if is_mistaken and claimed.value == found.value else "incomparable"


def _of_values(claimed: Quantity, mine: Reading, found: Quantity, theirs: Reading) -> Relation:
    side, their_side = _SIDES.get(claimed.hedge, 0), _SIDES.get(found.hedge, 0)
    excess = theirs.value - mine.value
    if math.isclose(mine.value, theirs.value):
        if found.hedge == "up to" and side >= 0:
            return "overstates"
        return "differs" if side * their_side < 0 else "agrees"
    if (
        claimed.within
        and claimed.within[0] <= theirs.value <= claimed.within[1]
        and not found.within
    ):
        return "agrees"
    if (
        claimed.is_bound
        and side * excess > 0
        and (claimed.hedge != "up to" or found.hedge != "up to")
    ):
        return "overstates" if found.is_bound and their_side != side else "agrees"
    # A bound or "nearly" is missed on its wrong side, unless it was rounded on conversion.
    is_rough = claimed.unit != found.unit or found.hedge == "about" or claimed.hedge == "up to"
    if _is_near(claimed, mine, theirs.value) and (side * excess >= 0 or is_rough):
        return "overstates" if found.hedge == "up to" and side >= 0 else "agrees"
    is_inside = found.within and found.within[0] <= mine.value <= found.within[1]
    is_allowed = found.is_bound and not claimed.is_bound and their_side * excess < 0
    is_finer = mine.step < round_step(theirs) and _is_near(found, theirs, mine.value)
    return "overstates" if is_inside or is_allowed or is_finer else "differs"


def _is_near(quantity: Quantity, reading: Reading, value: float) -> bool:
    """Zeros at the end stand for rounding only after a hedge, or in a large number."""
    size, step = abs(reading.value), round_step(reading)
    if quantity.form in ("fraction", "ratio"):
        slack = size * (_LOOSE if quantity.hedge else _CLOSE)
    elif quantity.hedge:
        is_round = size < 10 * step or (size < 100 * step and round(size / step) % 5 == 0)
        slack = max(size * _LOOSE if is_round else step / 2, reading.step / 2)
    elif size >= _SMALLEST_ROUNDED:
        slack = max(reading.step, step if size >= 10 * step else step / 10) / 2
    else:  # Three and a half is neither three nor four.
        slack = reading.step * (0.5 if size >= 10 * reading.step else 0.49)
    return abs(value - reading.value) <= min(slack, size / 4) * (1 + 1e-9)


def round_step(reading: Reading) -> float:
    """What its last digit other than zero is worth."""
    step = reading.step
    while (
        step
        and reading.value
        and round(reading.value / step) % 10 == 0
        and step < abs(reading.value)
    ):
        step *= 10
    return step
