"""Whether a pronoun of a language other than English fits a subject, and what else it fits."""

from typing import NamedTuple

import regex

from claimseek.claims.grammar import LONG_NAME, NAME
from claimseek.claims.mentions import Candidate


class _Form(NamedTuple):
    unfit: str
    """Matches the start of a subject of another gender or number."""
    rivals: str
    """Matches another noun that it may mean."""


def _form(unfit: str, articles: str) -> _Form:
    return _Form(rf"(?:{unfit})\b", rf"\b(?:{articles}) \w+(?: {NAME})?")


def _plural(own: str, articles: str) -> _Form:
    return _form(rf"(?!{own} )\w+", articles)


_PLACE = "[桥馆司厂校学院市城河湖山站园行团]"
_CHINESE_RIVALS = r"(?<=[了与和由被给向])\w{2,}|(?<=收购|聘请|任命|击败|会见)\w{2,}"
_FORMS = {
    "de": {"er": _form("Die|Das", "den|einen"), "sie": _form("Der|Das", "die|eine")},
    "es": {
        "él": _form("La|L[oa]s", "al?(?: un)?(?! \\p{Lu})"),
        "ella": _form("El|L[oa]s", "a (?:la|una)"),
        "ellos": _plural("Los", "los|unos"),
        "ellas": _plural("Las", "las|unas"),
    },
    "fr": {
        "il": _form("La|Les", "le|un"),
        "elle": _form("Les?", "la|une"),
        "ils|elles": _plural("Les", "les|des"),
    },
    "it": {"egli|lui|esso": _form("La", "il|un"), "lei|essa": _form("Il|Lo", "la|una")},
    "nl": {"hij|zij|ze": _form("Het", "de|een")},
    "pt": {
        "ele": _form("A|[OA]s", "o|um"),
        "ela": _form("O|[OA]s", "a|uma"),
        "eles": _plural("Os", "os|uns"),
        "elas": _plural("As", "as|umas"),
    },
    "ru": {
        "он": _Form(r"\w+(?<!Никит|Иль)[ая] \w+[ая]$", LONG_NAME),
        "она": _Form(r"\w+[^\Wаяь] ", LONG_NAME),
        "оно": _Form(r"(?!\w+[ое] )", LONG_NAME),
        "они": _Form(r"(?!\w+(?:[ыи]е?) )", LONG_NAME),
    },
    "zh": {
        "它": _Form(r"\w*(?:先生|女士|教授|长)$", _CHINESE_RIVALS),
        "[他她]": _Form(rf"\w+{_PLACE}$", _CHINESE_RIVALS),
        ".们": _Form(r"(?!.*[们和与])", _CHINESE_RIVALS),
    },
    "ja": {
        "それ|これ": _Form(r"\w*(?:氏|さん|長)$", r"[\p{Han}\p{Katakana}ー]{2,}(?=[をがと])"),
        "彼女?": _Form(r"\w+[橋館社校市川山駅園]$", r"[\p{Han}\p{Katakana}ー]{2,}(?=[をがと])"),
    },
}
# After these, a name is a place or a part of another. They and "is" bring in no new subject.
_SETTING = regex.compile(
    r"\b(?:in|im|bei|über|en|à|dans|sur|nel|em|n[oa]|op|в|на|ist|war|est|était|è|era|é|is|was) $"
)
# To the reader, as in "Sie können".
_ADDRESS = regex.compile(r"Sie \w+(?:en|ind)\b")


def agreeing(pronoun: regex.Match[str], subject: str, since: str, language: str) -> list[Candidate]:
    """The subject, if the pronoun fits it, and its rivals in what was said `since`."""
    word = pronoun["pronoun"].lower()
    form = next(form for each, form in _FORMS[language].items() if regex.fullmatch(each, word))
    is_plural = regex.fullmatch(r"Die .*(?:en|er)", subject)
    if regex.match(form.unfit, subject) or (_ADDRESS.match(pronoun.string) and not is_plural):
        return []
    # Every German noun has a capital.
    names = LONG_NAME if language == "de" else rf"(?<![.!?] ){NAME}"
    rivals = regex.finditer(rf"{form.rivals}|\b{names}", since)
    return [
        Candidate(subject),
        *(Candidate(r[0], False) for r in rivals if not _SETTING.search(since[: r.start()])),
    ]
