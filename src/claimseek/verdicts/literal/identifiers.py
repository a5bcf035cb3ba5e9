"""Addresses, phone numbers, versions and codes must be the source's, up to harmless spelling."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

import regex

from claimseek.records import Claim, Span
from claimseek.text.lexical import terms
from claimseek.text.words import UNSPACED
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.objection import Objection

_START, _END = r"(?<![\p{Cased}\d])", r"(?![\p{Cased}\d])"
_DASH = r"[-‐‑–]"
_PATH = rf"""[^\s<>"“”«»|{UNSPACED}]*(?<![.,;:!?)\]'’])"""
_HOST = r"(?:[\p{Latin}\d-]+\.)+"
_STREET = r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Square|Place|Close|Boulevard|Terrace)"
_DIALLED = rf"\(?\d+\)?(?:(?:{_DASH}|[ ./]|(?<=\)))\(?\d+\)?){{0,6}}(?<!\))"
_DATE = regex.compile(
    r"[0-3]?\d([./-])[0-3]?\d\1(?:19|20)\d\d|(?:19|20)\d\d([./-])[01]?\d\2[0-3]?\d"
    r"|[0-3]\d\.[01]\d\.\d\d|\d{1,3}(?:\.\d{3})+|\d\d?\.\d\d ?[-–] ?\d\d?\.\d\d"
)
# An earlier kind takes the text from a later one. What is before \K is only a cue.
_KINDS = {
    "e-mail address": rf"[\p{{Latin}}\d][\p{{Latin}}\d._%+'-]*@{_HOST}\p{{Latin}}{{2,}}",
    "DOI": rf"(?:(?:https?://)?(?:dx\.)?doi\.org/)?\K10\.\d{{4,9}}/{_PATH}",
    "web address": rf"(?:(?i:https?://|www\.){_PATH}|{_HOST}"
    rf"(?:com|org|net|edu|gov|int|info|io|dev|app|eu|uk|de|fr|nl|ru|cn|jp|test|example)"
    rf"(?:\.[a-z]{{2}})?(?:/{_PATH})?)",
    "ISBN": rf"(?:ISBN(?:-1[03])?:? ?\K(?:97[89][ -]?)?|97[89]-?)(?:\d(?:{_DASH}| )?){{9}}[\dXx]",
    "phone number": rf"(?:\+(?=\d){_DIALLED}|(?:1-)?(?:\(\d{{3}}\) ?|\d{{3}}[-.])\d{{3}}[-.]\d{{4}}"
    rf"|(?<![\d.,:] ?)(?=\(?0\d){_DIALLED}"
    r"|(?i:call|dial|(?:tele)?phone|t[eé]l(?:[eé]fono?)?|fax|hotline|helpline)"
    rf"(?i:[.:]| (?:us|on|at|number|is))* \K{_DIALLED})",
    "version": r"(?<!\d\.)(?:[vV]\d+(?:\.\d+)*|\d+(?:\.\d+){2,}"
    r"|(?i:versi(?:on|ón|one|e)|versão|верси[яи]|版本) ?\K\d+(?:\.\d+)*)"
    r"(?:-?(?:alpha|beta|rc|a|b)\.?\d*)?",
    "postcode": r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d"
    r"|\d{4} ?(?!AD|BC|CE|[KMG][WBM]|U[SKN]|EU)[A-Z]{2}(?= \p{Lu}\p{Ll}))",
    "house number": rf"(?:\d{{1,4}}[A-Za-z]?(?=,? (?P<street>(?:\p{{Lu}}\w+ ){{1,3}}){_STREET}\b"
    r"|,? (?:rue|avenue) (?P<street>\w+))|(?P<street>\w*(?i:straße|strasse|weg|platz|gasse|straat|"
    r"laan)|(?:Calle|Via|Rua) \w+),? \K\d{1,4}[A-Za-z]?)",
    "code": r"(?:(?i:order|invoice|ticket|serial|tracking|reference|ref\.)"
    r"(?i: number| no\.| id| is|:)* #?\K\d{5,}(?:-\d+)*"
    r"|(?!(?:USD?|EUR|GBP|CHF|[ACN][AUZ]D|INR|JPY|RMB|CNY|FY|AD|BC|UTC|GMT)-?\d|[QH][1-4]\b)"
    rf"(?=[A-Z\d‐‑–-]*\d)(?:[A-Z]|\d+{_DASH}?[A-Z]+{_DASH}?\d)[A-Z\d]*(?:{_DASH}[A-Z\d]+)*"
    r"(?<=\d[A-Z\d‐‑–-]*)(?![.,]\d)(?:[a-rt-z]|(?P<plural>s))?)",
}
_CONTACTS = ("e-mail address", "web address", "phone number", "postcode")
_PATTERNS = {kind: regex.compile(_START + pattern + _END) for kind, pattern in _KINDS.items()}
_PIECE = regex.compile(r"[\p{Cased}\d]+")
_PHONE_DIGITS, _LONGEST_COUNTRY_CODE = range(7, 16), 3
_DIGITS_OF_A_SURE_CODE, _MOST_PIECES, _NEIGHBOURS = 3, 8, 4


class _Identifier(NamedTuple):
    kind: str
    span: Span
    written: str
    key: str
    street: str


def identifier_objections(claim: Claim, lines: Sequence[Line]) -> list[Objection]:
    """One for each identifier that no line has, with the one that stands in its place."""
    own = _identifiers(claim.text)
    theirs = [
        (row, each)
        for row, line in enumerate(lines if own else ())
        for each in _identifiers(line.text)
    ]
    objections = []
    for mine in own if lines else ():
        if any(_is_same(mine, each) for _, each in theirs) or _is_spelt_otherwise(mine, lines):
            continue
        rivals = [
            (_fit(claim.text, mine, lines[row].text, other), row, other)
            for row, other in theirs
            if _is_a_rival(mine, other) and not any(_is_same(each, other) for each in own)
        ]
        reason = f"Nothing found has the {mine.kind} “{mine.written}”"
        if rivals:
            _, row, other = max(rivals, key=lambda each: each[0])
            # What is only less or more precise than the source is not false.
            found = None if _is_within(mine, other) or _is_within(other, mine) else other.written
            reason += f"; the source has “{other.written}”."
            objections.append(Objection(mine.span, reason, row, found, mine.kind not in _CONTACTS))
        elif not _may_be_put_in_words(mine):
            objections.append(Objection(mine.span, f"{reason}."))
    return objections


def _identifiers(text: str) -> list[_Identifier]:
    found: list[_Identifier] = []
    for kind, pattern in _PATTERNS.items():
        for match in pattern.finditer(text):
            span, groups = Span(*match.span()), match.groupdict()
            key = _key(kind, match[0].removesuffix(groups.get("plural") or ""))
            if _DATE.fullmatch(match[0]) or any(span.overlaps(each.span) for each in found):
                continue
            if kind != "phone number" or len(key.lstrip("+")) in _PHONE_DIGITS:
                street = _squeezed(groups.get("street") or "")
                found.append(_Identifier(kind, span, match[0], key, street))
    return sorted(found, key=lambda each: each.span)


def _key(kind: str, written: str) -> str:
    if kind == "web address":
        host, _, path = regex.sub(r"(?i)^(?:https?://)?(?:www\.)?", "", written).partition("/")
        return f"{host.casefold()}/{unquote(path)}".rstrip("/")
    if kind == "version":
        return regex.sub(r"^v|-|(?:\.0)+$", "", written.casefold())
    if kind == "phone number":
        digits = _squeezed(written.replace("(0)", ""))
        return "+" * written.startswith(("+", "00")) + digits.lstrip("0")
    if kind == "ISBN":
        # The long form of an old number has a prefix and another check digit.
        digits = _squeezed(written)
        return regex.sub(r"^978(?=\d{10})", "", digits)
    return written.casefold() if kind in ("e-mail address", "DOI") else _squeezed(written)


def _squeezed(text: str) -> str:
    return "".join(_PIECE.findall(unicodedata.normalize("NFKC", text).casefold()))


def _is_same(mine: _Identifier, other: _Identifier) -> bool:
    if mine.kind == "web address" and "/" not in mine.key:
        return mine.key == other.key.partition("/")[0].rpartition("@")[2]
    if mine.kind == other.kind == "phone number":
        shorter, longer = sorted([mine.key, other.key], key=len)
        code = longer.removesuffix(shorter)
        return code in ("", "1") or (code[0] == "+" and len(code) <= 1 + _LONGEST_COUNTRY_CODE)
    if mine.kind == other.kind == "ISBN" and _length(mine) != _length(other):
        return mine.key[:-1] == other.key[:-1]
    return (mine.kind, mine.key, mine.street) == (other.kind, other.key, other.street)


def _length(identifier: _Identifier) -> int:
    return len(_squeezed(identifier.written))


def _is_spelt_otherwise(mine: _Identifier, lines: Sequence[Line]) -> bool:
    """Whether the source has it without the cue, case or spacing that gives its kind away."""
    texts = {text for line in lines for text in (line.text, line.piece.quote)}
    if mine.kind == "web address":
        pages = (each for line in lines for each in _identifiers(line.piece.source))
        return any(_is_same(mine, page) for page in pages)
    if mine.kind == "version":
        number = rf"(?i)(?<![\d.]){regex.escape(mine.key)}(?:\.0)*(?!\.?\w|-(?:rc|alpha|beta))"
        return "." in mine.written and any(regex.search(number, text) for text in texts)
    if mine.kind in ("e-mail address", "DOI") or (mine.key.isdigit() and mine.street):
        return False
    wanted = {mine.key, f"{mine.key}s", _squeezed(mine.written)}
    return any(not wanted.isdisjoint(_runs(text)) for text in texts)


def _runs(text: str) -> Iterator[str]:
    """Neighbouring words, joined. The start of a longer code is not one."""
    pieces = list(_PIECE.finditer(text))
    keys = [_squeezed(piece[0]) for piece in pieces]
    for end, last in enumerate(pieces, 1):
        if not regex.match(rf"{_DASH}[A-Z\d]+\b", text, pos=last.end()):
            yield from ("".join(keys[at:end]) for at in range(max(end - _MOST_PIECES, 0), end))


def _may_be_put_in_words(mine: _Identifier) -> bool:
    """A source may have "carbon dioxide" for CO2, and "Acme" for Acme.com."""
    if mine.kind == "code":
        return sum(map(str.isdigit, mine.key)) < _DIGITS_OF_A_SURE_CODE
    if mine.kind == "web address":
        return not regex.search(r"(?i)/|^www\.", mine.written)
    return mine.kind in ("version", "house number") and mine.key.isdigit()


def _is_a_rival(mine: _Identifier, other: _Identifier) -> bool:
    if (mine.kind, mine.street) != (other.kind, other.street):
        return False
    if mine.kind == "house number":
        return not (mine.key + other.key).isdigit()
    if mine.kind == "code":
        letters, shapes = (
            {regex.sub(r"\d.*", "", each.key) for each in (mine, other)},
            {regex.sub(r"\D", "x", each.key) for each in (mine, other)},
        )
        return len(letters) == 1 or (len(shapes) == 1 and not _may_be_put_in_words(mine))
    return True


def _is_within(part: _Identifier, whole: _Identifier) -> bool:
    if part.kind == "phone number":
        return whole.key.endswith(part.key)
    return whole.key.startswith((f"{part.key}.", f"{part.key}/"))


def _fit(claim: str, mine: _Identifier, line: str, other: _Identifier) -> tuple[int, int]:
    """The letters of the words that they share: right beside the two, and anywhere."""
    beside = _beside(claim, mine.span) & _beside(line, other.span)
    anywhere = {*terms(claim)} & {*terms(line)}
    return sum(len(word) for _, word in beside), sum(map(len, anywhere))


def _beside(text: str, span: Span) -> set[tuple[str, str]]:
    before, after = terms(text[: span.start])[-_NEIGHBOURS:], terms(text[span.end :])[:_NEIGHBOURS]
    return {("before", word) for word in before} | {("after", word) for word in after}
