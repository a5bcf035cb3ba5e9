"""Citation marks and note marks, told from the brackets that state something.

A bracket that could be either stays, as a figure that is set aside goes unchecked.
"""

from collections.abc import Collection, Iterator
from functools import cache

import regex
from babel import Locale
from babel.core import get_global

from claimseek.records import Span

LINK_START, LINK_END = "\ufdd0", "\ufdd1"
"""Stand around a link's words. Unicode keeps these two for a program's own use."""

_NEIGHBOURHOOD = 60
_LONGEST_RANGE = 50
_CHAT_START, _CHAT_END = "\ue200", "\ue201"  # Around the marks in text copied from ChatGPT.
_BRACKETS = (
    *zip("([（【", ")]）】", strict=True),
    (LINK_START, LINK_END),
    (_CHAT_START, _CHAT_END),
)
_GROUP = regex.compile(
    "|".join(rf"\{left}[^\{left}\{right}]{{1,400}}+\{right}" for left, right in _BRACKETS)
    + r"|(?<=[.,;!?\"”。]|\p{Ll}{4}(?![²³]))[¹²³⁴-⁹][⁰¹²³⁴-⁹]*"
)
_INNER_BRACKETS = regex.compile(rf"[\[\]{LINK_START}{LINK_END}]")
_BETWEEN_MARKS = regex.compile(r"[,;\s\u2013-]*")

_TO = r"\s*[-,;\u2013]\s*"
_FIGURES = rf"[A-Z]?\d[\w.]*+(?:{_TO}\d[\w.]*+)*"
_PAGE = rf"(?i:pp?\.|pg\.?|tables?|fig\.|figures?|appendix) ?(?:{_FIGURES}|[A-Z]\b)"
_LOCATOR = (
    rf"(?:{_PAGE}|(?i:s\.|p|pages?|ch\.|chap\.|chapter|sec\.|section|§|para\.|slide|rows?|lines?)"
    rf"[ :]*{_FIGURES})"
)
_LOCATORS = rf"(?:[,:]?\s*{_LOCATOR})"
_NUMBER = r"[1-9]\d{0,2}"
_NUMBERS = rf"(?!.*\d,\d{{3}}){_NUMBER}(?:(?:{_TO}|\s+){_NUMBER})*{_LOCATORS}*"
_NUMBERED_SOURCE = (
    r"(?i:source|doc|document|passage|ref|reference|context|chunk|snippet|cite|citation|note"
    r"|footnote|web|quelle|fuente|来源)s?[ :#_.-]*\d{1,3}(?::\d+)?"
)
_ADDRESS = r"(?:https?://|www\.)\S+"
_FILE = (
    r"(?:\p{L}[\w.-]* (?:[\p{Lu}\d-][\w.-]* ){0,6})?\w[\w./\\-]{0,80}"
    r"\.(?i:pdf|docx?|pptx?|xlsx?|odt|epub|eml|html?|md|txt|csv)"
)
_NAME_PART = r"(?:\p{Lu}[\p{L}\p{M}'’.-]*+|van|von|de[nrl]?|d[aiu]|la|of|for|the)"
_NAME = rf"{_NAME_PART}(?: {_NAME_PART}){{0,5}}"
_YEAR = r"(?:1[5-9]|20)\d\d"
_SAYS = (
    r"(?:f[oi]u?nds?|sa(?:ys?|id)|writes?|wrote|(?:show|report|mention|suggest|confirm)(?:s|ed)?"
    r"|(?:argue|note|estimate|state|observe|conclude|indicate)[sd]?)\b"
)
_VERB_AND_MORE = rf"\b(?:{_SAYS}|is|are|was|were) \p{{Ll}}"
_AUTHOR_AND_YEAR = regex.compile(
    rf"(?P<sure>(?i:see(?: also)?|cf\.|e\.g\.|vgl\.),? )?(?P<name>(?=.*\p{{Lu}}){_NAME})"
    rf"(?:, {_NAME})*(?:,? (?:(?P<sure>&)|and|und|y|et) {_NAME})?(?P<sure>,? et al\.?| u\. ?a\.)?"
    rf"(?P<comma>[,，])? (?:{_YEAR}(?P<sure>[a-f])?|(?P<sure>n\.d\.|in press))(?:, {_YEAR}[a-f]?)*"
    rf"(?P<sure>{_LOCATORS}+|[:,] ?\d{{1,3}}(?:[-\u2013]\d+)?)?"
)
_NOTE_MARK = regex.compile(
    rf"\^[^\s\]]+|0|{_NUMBERS}|[a-z](?:, ?[a-z])*|[ivx]{{2,4}}|[*†‡§¶]+|TM|SM"
)
_REFERENCE = regex.compile(
    r"(?i:see(?: also)? |cf\. |vgl\. )?"
    rf"(?:{_NUMBERED_SOURCE}(?:(?:{_TO}|,? (?:and|&) )(?:{_NUMBERED_SOURCE}|{_NUMBER}))*"
    rf"|{_ADDRESS}|{_FILE}|{_PAGE}|(?i:ibid\.?|op\. cit\.|citation needed)|@\w[\w:.-]*"
    rf"|(?i:sources?|quelle|fuente|来源)[:：] ?(?:{_ADDRESS}|{_FILE}|[\w-]+\.\p{{L}}[\w./-]+"
    rf"|(?!.*{_VERB_AND_MORE})[\p{{Lu}}\p{{Lo}}][^\d]*?(?:{_YEAR}[^\d]*?)?)){_LOCATORS}*"
    rf"|(?i:see(?: also)?|cf\.|vgl\.) (?:{_LOCATORS}+|above|below)"
)
_TOOL_MARK = regex.compile(rf".*†.*|{_NUMBERS}|\d+:\d+")
_LINKED_SOURCE = regex.compile(r"(?i)[\w.-]+\.\p{L}{2,}(?:/\S*)?|sources?|link|ref|here")

# Each of these matches at the end of what stands before a bracket.
_BEFORE_A_VALUE = regex.compile(
    r"(?ir)(?:\b(?:is|are|was|were|be|returns?|prints?|gives?|equals?|becomes?|range|interval"
    r"|list|array|vector|shape|CI|IQR|(?:scaled|normali[sz]ed|clipped|set|equal) to)|[=∈])\W*$"
)
_BEFORE_A_FIGURE = regex.compile(
    r"(?ir)(?:\b(?:reached|totall?ed|numbered|scored|counted|averaged|killed|injured|cost"
    r"|ha[sd]|have|of|to|by|at|in|on|from)|:) $"
)
_VARIABLE = regex.compile(
    r"(?r)(?:(?<!\d )\b(?:\p{Latin}\p{Ll}?|arr|array|list|arg[sv]|items?|row|col|matrix|vec"
    r"|nums|buf)|[\w)](?:_|\.\p{Ll})\w*|\b\p{Ll}+\p{Lu}\w*|\(\))$"
)
_BARE_WORD = regex.compile(
    r"(?r)(?<!(?i:\b(?:the|an?|its|his|her|their|this|these|\d+))(?: [\w-]+)? )\b\p{Ll}+$"
)
_AFTER_AN_EVENT = regex.compile(
    r"(?ir)\b(?:(?:olympic|paralympic|game|cup|championship|tournament|final|marathon|summit"
    r"|conference|congress|expo|fair|festival|exhibition|treaty|agreement|battle|hurricane|storm"
    r"|film|movie|novel|album|song|opera|version|edition|release|award|prize|medal|title|degree)s?"
    r"|born|died|founded|held|PhD|MBA)\W*$"
)
_AFTER_AUTHORS = regex.compile(r"(?r)(?:et al\.?|[Aa]ccording to(?: (?:\p{Lu}\w+|and|&)){1,4}) $")
_AFTER_A_STOP = regex.compile(r"(?r)\p{Sentence_Terminal}[\p{Pf}\"']?\s*$")

# And these at the start of what follows it.
_ENDS_A_CLAUSE = regex.compile(rf"[ \t]*(?:$|[\r\n.,;:!?。，)\[{LINK_START}])")
_REPORTS = regex.compile(f" {_SAYS}")

# These stand in a sentence whose marks are gone, so the source may be missing.
_ACCORDING_TO = r"(?i:according to|based on|as \w+ (?:in|by))"
_SOURCES = rf"(?P<source>{_NUMBERED_SOURCE}(?:(?:, |,? and )(?:{_NUMBERED_SOURCE}|{_NUMBER}))*)"
_ATTRIBUTION = regex.compile(
    rf"^{_ACCORDING_TO}(?: {_SOURCES}| and)?, |^{_SOURCES} (?:also )?{_SAYS} that "
    rf"|(?:,|(?= according)) {_ACCORDING_TO}(?: {_SOURCES})?(?=\.$)"
)

_NO_AUTHORS = (
    "in since from until by before after as born died founded built est established opened "
    "updated revised released published early mid late spring summer autumn fall winter fy fiscal "
    "year census budget act version edition model class euro eur usd gbp chf iso ad bc ce windows "
    "office room height length width weight worth price total"
)
_NO_SURNAME = regex.compile(r"\w{3,}(?:ed|[st]ion|ity|ment)")


def citation_marks(text: str, notes: Collection[str] = (), *, named: bool = True) -> list[Span]:
    """The marks, in order. `notes` are the labels of the notes that the document has.

    Without `named`, only note marks are found, and no authors or files.
    """
    marks: list[Span] = []
    for group in _GROUP.finditer(text, overlapped=True):
        start, end = group.span()
        if marks and start < marks[-1].end:
            continue
        if marks and _BETWEEN_MARKS.fullmatch(text, marks[-1].end, start):
            before = "."
        else:
            before = text[max(0, start - _NEIGHBOURHOOD) : start]
        after = text[end : end + _NEIGHBOURHOOD]
        if _is_a_note_mark(group[0], before, after, notes) or (
            named and _names_a_source(group[0], before, after)
        ):
            marks.append(Span(start, end))
    return marks


def with_their_spacing(text: str, marks: list[Span]) -> Iterator[Span]:
    """Each mark with what only leads up to it, and with a full stop that is its own."""
    done = 0
    for start, end in marks:
        is_next = done and _BETWEEN_MARKS.fullmatch(text, done, start)
        start = done if is_next else done + len(text[done:start].rstrip(" \t\u00a0\u202f"))
        is_apart = _AFTER_A_STOP.search(text, max(0, start - 2), start) and text[start].isspace()
        done = end + bool(
            is_apart and text.startswith(".", end) and text[start - 3 : start] != "al."
        )
        yield Span(start, done)


def without_attribution(sentence: str) -> tuple[str, str | None]:
    """Less "According to [1]," or "Passage 2 states that", and the source that those words name."""
    found = _ATTRIBUTION.search(sentence)
    if not found:
        return sentence, None
    rest = sentence[: found.start()] + sentence[found.end() :]
    is_lowercase = regex.match(r"\p{Ll}+\b", rest) and not found.start()
    return rest[0].upper() + rest[1:] if is_lowercase else rest, found["source"]


def note_labels(mark: str) -> list[str]:
    """The notes that a mark may refer to: 1, 3, 4 and 5 for `[1, 3-5]`."""
    labels: list[str] = []
    for label in regex.split(r"[,;]\s*", _inside(mark)):
        ends = regex.fullmatch(rf"({_NUMBER}) ?[-\u2013] ?({_NUMBER})", label)
        numbers = range(int(ends[1]), int(ends[2]) + 1) if ends else ()
        labels += list(map(str, numbers)) if 0 < len(numbers) <= _LONGEST_RANGE else [label]
    return labels


def _inside(group: str) -> str:
    return " ".join(_INNER_BRACKETS.sub("", group[1:-1]).split())


def _is_a_note_mark(group: str, before: str, after: str, notes: Collection[str]) -> bool:
    if group[0].isdigit() or group[0] == _CHAT_START:
        return True
    inside = _inside(group)
    if group[0] == "【":
        return bool(_TOOL_MARK.fullmatch(inside))
    if not _NOTE_MARK.fullmatch(inside) or not _INNER_BRACKETS.search(group):
        return False
    if inside.startswith("^"):
        return True
    if "[" not in group:  # A link's words may be a figure of its sentence.
        is_wanted = _BEFORE_A_VALUE.search(before) or _BEFORE_A_FIGURE.search(before)
        is_apart = _AFTER_A_STOP.search(before) or not before[-1:].isspace() or group[0] == "("
        is_last = _ENDS_A_CLAUSE.match(after) and not is_wanted
        return bool(before and len(inside) < 3 and inside.isdigit() and (is_apart or is_last))
    if _VARIABLE.search(before) or (inside.isalpha() and after[:1].isalpha()):
        return False
    if inside in notes:
        return True
    if inside.isalpha() and inside.islower() and regex.search(r"\p{L} $", before):
        return False  # As in "option [b]".
    is_an_index = _BARE_WORD.search(before) and (inside == "0" or not _ENDS_A_CLAUSE.match(after))
    return not (is_an_index or _BEFORE_A_VALUE.search(before))


def _names_a_source(group: str, before: str, after: str) -> bool:
    inside, is_linked = _inside(group), LINK_START in group
    is_last = _ENDS_A_CLAUSE.match(after) or _AFTER_A_STOP.search(before)
    is_wanted = _BEFORE_A_VALUE.search(before) or _BEFORE_A_FIGURE.search(before)
    if group[0] == LINK_START and (is_wanted or not is_last):
        return False
    if regex.fullmatch(rf"{_YEAR}[a-f]?{_LOCATORS}*", inside):
        is_reported = _REPORTS.match(after) and regex.search(r"\p{Lu}\w+ $", before)
        return group[0] == "(" and bool(is_reported or _AFTER_AUTHORS.search(before))
    if regex.fullmatch(_FILE, inside):
        return bool(is_last)
    return all(
        _REFERENCE.fullmatch(part)
        or _is_author_and_year(part, before)
        or (is_linked and is_last and group[0] == "(" and _LINKED_SOURCE.fullmatch(part))
        for part in regex.split(r"[;；] ?", inside)
    )


def _is_author_and_year(words: str, before: str) -> bool:
    """A place or a date has the same form: "the Olympics (Paris, 2024)"."""
    found = _AUTHOR_AND_YEAR.fullmatch(words)
    if not found or found["sure"]:
        return bool(found)
    name = found["name"].lower()
    is_no_author = {name, name.split()[0].rstrip(".")} & _places_and_times()
    is_a_label = not found["comma"] and _NO_SURNAME.fullmatch(name.split()[0])
    return not (is_no_author or is_a_label or _AFTER_AN_EVENT.search(before))


@cache
def _places_and_times() -> frozenset[str]:
    locales = [Locale(language) for language in ("en", "de", "es", "fr")]
    months = (
        name.rstrip(".")
        for locale in locales
        for width in ("wide", "abbreviated")
        for name in locale.months["format"][width].values()
    )
    countries = (name for code, name in locales[0].territories.items() if code.isalpha())
    cities = (zone.rpartition("/")[2].replace("_", " ") for zone in get_global("zone_territories"))
    return frozenset(map(str.lower, (*months, *countries, *cities, *_NO_AUTHORS.split())))
