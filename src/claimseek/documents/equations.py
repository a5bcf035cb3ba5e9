"""An equation on one line, from MathML or from Office's own markup."""

from collections.abc import Callable

import regex
from lxml.etree import _Element as Element

from claimseek.documents.raised import exponent, lowered

_ATOM = regex.compile(r"[\d.,]+|\p{L}+\p{No}*|\([^()]*\)")
_RELATION = regex.compile(r"\s*([=<>≤≥≈≠]+)\s*")
_INVISIBLE = regex.compile(r"[\u2061-\u2064]")
_SILENT = {"annotation", "annotation-xml", "mphantom", "del"}


def equation(element: Element) -> str:
    """Such as "s = 3/8" or "E = mc²"."""
    return " ".join(_RELATION.sub(r" \1 ", _INVISIBLE.sub("", _linear(element))).split())


def local_name(element: Element) -> str:
    """A tag without its namespace or prefix. A comment has none."""
    tag = element.tag
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def _linear(element: Element) -> str:
    name = local_name(element)
    if not name or name in _SILENT or name.endswith("Pr"):
        return ""
    if not len(element):
        return element.text or ""
    parts = [_linear(each) for each in element if local_name(each)[-2:] not in ("", "Pr")]
    if name in ("d", "mfenced"):
        start = element.get("open", _setting(element, "begChr", "("))
        return start + ", ".join(parts) + element.get("close", _setting(element, "endChr", ")"))
    if name == "nary":
        return f" {_scripts(_setting(element, 'chr', '∫'), *parts[:-1])} {parts[-1]}"
    return _FORMS[name](*parts) if name in _FORMS else "".join(parts)


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"*/{{*}}{name}")
    return default if found is None else "".join(map(str, found.attrib.values()))


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"


def _scripts(base: str, below: str = "", above: str = "", *_: str) -> str:
    index = lowered(below) if below.isdecimal() or not below else f"_{_grouped(below)}"
    power = above if above in "\u2032\u2033°" else exponent(above.strip())
    return (_grouped(base) if "/" in base else base) + index + power


def _power(base: str = "", above: str = "", *_: str) -> str:
    return _scripts(base, "", above)


def _fraction(above: str = "", below: str = "", *_: str) -> str:
    return f" {_grouped(above)}/{_grouped(below)} "  # The spaces keep 2 1/2 from being 21/2.


def _root(radicand: str = "", degree: str = "", *_: str) -> str:
    return f" {degree and exponent(degree)}√{_grouped(radicand)} "


_FORMS: dict[str, Callable[..., str]] = {
    **dict.fromkeys(("mfrac", "f"), _fraction),
    **dict.fromkeys(("msup", "sSup", "limUpp"), _power),
    **dict.fromkeys(("msub", "msubsup", "munder", "munderover"), _scripts),
    **dict.fromkeys(("sSub", "sSubSup", "limLow"), _scripts),
    **dict.fromkeys(("mtable", "m", "eqArr", "oMathPara"), lambda *rows: "; ".join(rows)),
    **dict.fromkeys(("mtr", "mr", "func"), lambda *cells: " ".join(cells)),
    "mroot": _root,
    "msqrt": lambda *parts: _root("".join(parts)),
    "rad": lambda *parts: _root(*reversed(parts)),
}
