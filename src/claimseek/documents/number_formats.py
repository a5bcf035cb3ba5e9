"""A spreadsheet's numbers and dates as their format codes show them (ECMA-376, 18.8.31)."""

import datetime
import operator
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

import regex
from babel.dates import get_day_names, get_month_names

_TOKEN = regex.compile(
    r'(?i)"[^"]*"|\[[^\]]*\]|[\\_*].|General|AM/PM|A/P|E[-+]|y+|m+|d+|h+|s+(?:\.0+)?|.',
    regex.DOTALL,
)
_TAIL = regex.compile(r"/\d+|,*")
"""What belongs to a figure after its last place: a fixed denominator, or commas that scale it."""
_CONDITION = regex.compile(r"\[([<>=]{1,2})(-?[\d.]+)\]")
_COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}
# openpyxl's own code for "Accounting" lacks its semicolons.
_UNPARTED = regex.compile(r"(?<=_\)|\\\))(?=_\()")
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
# These follow the reader's own settings, so they get a form that none can mistake.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}

Moment = datetime.datetime | datetime.date | datetime.time | datetime.timedelta


def shown_number(value: float, code: str) -> str:
    """Such as "32.1%" or "(1,250)"."""
    tokens, is_signed = _section(value, code)
    number = Decimal(str(abs(value)) if isinstance(value, int) else f"{abs(value):.15g}")
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        general = f"{number if number == int(number) else Decimal(f'{abs(value):.10g}'):f}"
        shown = [general if t.lower() in ("general", "@") else _literal(t) for t in tokens]
        return "-" * (is_signed and general in shown) + "".join(shown).strip()
    first = places[0] - (tokens[places[0] - 1 : places[0]] == ["."])
    last = places[-1] + 1
    last += len(_TAIL.match("".join(token[0] for token in tokens[last:]))[0])  # type: ignore[index]
    digits = _figure(number * 100 ** tokens.count("%"), tokens[first:last])
    sign = "-" * (is_signed and bool(regex.search("[1-9]", digits)))
    before, after = ("".join(map(_literal, part)) for part in (tokens[:first], tokens[last:]))
    return f"{sign}{before.lstrip()}{digits}{after}".strip()


def shown_moment(value: Moment, code: str) -> str:
    """Such as "9 June 2031" or "13:05"."""
    tokens = _sections(_LOCAL_DATES.get(code, code))[0]
    if isinstance(value, datetime.timedelta):
        moment = datetime.datetime.min + abs(value)
    elif isinstance(value, datetime.time):
        moment = datetime.datetime.combine(datetime.date.min, value)
    else:
        moment = datetime.datetime.fromisoformat(value.isoformat())
    letters = [token.lower() for token in tokens]
    fields = [
        at for at, token in enumerate(letters) if regex.match(r"\[?[ymdhs]+(?:\]|\.0+)?$", token)
    ]
    seconds = int((moment - datetime.datetime.min).total_seconds())
    has_halves = bool({"am/pm", "a/p"} & set(letters))
    numbers = {
        **{"m": moment.month, "d": moment.day, "s": moment.second},
        **{"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds},
        "h": (moment.hour - 1) % 12 + 1 if has_halves else moment.hour,
    }
    names = {
        **dict.fromkeys(("y", "yy"), f"{moment:%y}"),
        **dict.fromkeys(("yyy", "yyyy"), str(moment.year)),
        **dict.fromkeys(("am/pm", "a/p"), "AM" if moment.hour < 12 else "PM"),
        **dict.fromkeys(
            ("mmm", "mmmmm"), get_month_names("abbreviated", locale="en")[moment.month]
        ),
        "mmmm": get_month_names("wide", locale="en")[moment.month],
        "ddd": get_day_names("abbreviated", locale="en")[moment.weekday()],
        "dddd": get_day_names("wide", locale="en")[moment.weekday()],
    }
    shown = [names.get(token.lower()) or _literal(token) for token in tokens]
    for before, at, after in zip([None, *fields], fields, [*fields[1:], None], strict=False):
        token, _, fraction = letters[at].partition(".")
        is_minutes = (before is not None and "h" in letters[before]) or (
            after and "s" in letters[after]
        )
        if token not in names:
            key = token[: 1 + token.startswith("[")]
            number = moment.minute if key == "m" and is_minutes else numbers[key]
            shown[at] = f"{number:0{len(token.strip('[]'))}}"
            shown[at] += f".{moment:%f}"[: len(fraction) + 1] if fraction else ""
    return "".join(shown).strip()


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_UNPARTED.sub(";", code)):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section(value: float, code: str) -> tuple[list[str], bool]:
    """The part of the code for this value, and whether the value still needs its minus sign."""
    sections = [each for each in _sections(code)[:3] if "@" not in each] or [["General"]]
    conditions = [next(filter(None, map(_CONDITION.match, each)), None) for each in sections]
    if any(conditions):
        for section, rule in zip(sections, conditions, strict=True):
            if not rule or _COMPARISONS[rule[1]](value, float(rule[2])):
                return section, value < 0 and not {"-", "(", "\\-", "\\("} & set(section)
        return ["General"], value < 0
    if value < 0 and len(sections) > 1:
        # A negative that only its colour marks would read as positive.
        marks = (
            "".join(map(_literal, sections[1])).strip(),
            "".join(map(_literal, sections[0])).strip(),
        )
        return sections[1], marks[0] == marks[1]
    return sections[2] if value == 0 and len(sections) > 2 else sections[0], value < 0


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in '[_*"\\':
        return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")
    return token


def _figure(number: Decimal, tokens: list[str]) -> str:
    pattern = "".join(tokens)
    if "/" in tokens:
        return _fraction(number, pattern)
    if power := regex.search(r"(?i)E[-+]", pattern):
        decimals = len(pattern[: power.start()].partition(".")[2])
        return f"{float(number):.{decimals}E}"
    scale = len(pattern) - len(pattern.rstrip(",")) + len(regex.findall(r",(?=,*\.)", pattern))
    whole, _, fraction = regex.sub(r",+(?=\.|$)", "", pattern).partition(".")
    decimals = sum(map(fraction.count, _DIGITS))
    rounded = number.scaleb(-3 * scale).quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)
    before, _, after = f"{rounded:f}".partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return _whole(before, _TOKEN.findall(whole)) + f".{after}" * bool(after)


def _whole(digits: str, tokens: list[str]) -> str:
    """The digits fill the places from the right, and the first place takes all that are left."""
    if "," in tokens:
        return regex.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", digits)
    shown = ""
    for token in reversed(tokens):
        is_place = token in _DIGITS
        shown = (digits[-1:] if is_place else _literal(token)) + shown
        digits = digits[:-1] if is_place else digits
    return (digits + shown).strip()


def _fraction(number: Decimal, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    whole = int(number) if " " in above else 0
    rest = Fraction(number - whole)
    if below.isdecimal() and int(below):
        numerator, denominator = round(rest * int(below)), int(below)
    else:
        numerator, denominator = rest.limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    if " " in above and numerator in (0, denominator):
        return str(whole + bool(numerator))
    return f"{whole or ''} {numerator}/{denominator}".strip()
