"""Raised and lowered text, written so that it keeps its meaning on a single line."""

import regex

_SIGNS = "0123456789+-\u2212\u2013=()"
_RAISED = str.maketrans(_SIGNS + "n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_FAR_ENOUGH_BACK = 30
_MINUS = r"\-\u2212\u2013"

_LENGTH = r"(?<!\p{L}|\p{Sc}[\d.,]+ ?)(?:[kcdmnµμ]?m|ft|yd|mi|\p{Cyrillic}?м)"
_BASE = r"(?<![\w.,])(?:10|2)|(?<=\dx)10"
_VARIABLE = r"(?<![\p{L}'\u2019.]|\d ?)[a-z\p{Greek}R]|/s|(?<!\p{L})mc|[-+\u2212] ?[a-z\d]\)"
# Each matches what stands before, a caret, and the raised text.
_ON_THE_LINE = regex.compile(
    r"(?:\d\^(?:st|nd|rd|th|e|er|re|ère|ème|nde|º|ª|°)|\bM\^(?:me|lle|c)|\^[®©°%'\u2032\u2033])$"
)
_EXPONENT = regex.compile(
    rf"(?:(?:{_LENGTH}|\d ?in)\^[234]|(?:{_VARIABLE})\^[2-9n]|(?:{_BASE})\^(?!1$)(?:\+?\d+|n)"
    rf"|[\w)]\^[{_MINUS}]\d+|[\p{{L}}\p{{No}}\])]\^\d?[+{_MINUS}])$"
)
_FORMULA = regex.compile(
    rf"(?:(?:{_BASE}|{_VARIABLE})\^[{_MINUS}]?\d+\.\d+|(?:\b[e2]|\b10)\^[{_MINUS}]?\d*[kxyzt]"
    r"|[\w)]\^[^\[\]]*\w ?[+/=] ?\w.*)$"
)
_MARK = regex.compile(r"[\[(]?((?:\d{1,3}|\p{L}|[ivx]{2,4}|TM|SM|[-\u2013,;*†‡§¶# ]){1,20})[\])]?")
_RUNS_INTO_A_MARK = regex.compile(r"[\w%)]$")


def raised(before: str, text: str) -> str:
    """What raised `text` adds after `before`: an exponent, an ordinal's ending, or a note mark.

    A note mark stands in square brackets, as in "48 [2] patients", so it never joins a figure.
    """
    core = text.strip()
    if not core:
        return text
    return _written(before[-_FAR_ENOUGH_BACK:], core) + text[len(text.rstrip()) :]


def exponent(text: str) -> str:
    """Raised text that is known to be an exponent, as in an equation."""
    return text.translate(_RAISED) if all(ord(each) in _RAISED for each in text) else f"^({text})"


def lowered(text: str) -> str:
    """Lowered digits and signs in their Unicode forms, as in H₂O. Letters stay as they are."""
    return text.translate(_LOWERED)


def _written(before: str, text: str) -> str:
    both = f"{before}^{text}"
    if _ON_THE_LINE.search(both):
        return text
    if _EXPONENT.search(both) or _FORMULA.search(both):
        return exponent(text)
    gap = " " if _RUNS_INTO_A_MARK.search(before) else ""
    mark = _MARK.fullmatch(text)
    is_mark = mark and not regex.search(r"\p{L}{3}", text.strip("ivx"))
    return gap + (f"[{mark[1]}]" if mark and is_mark else text)
