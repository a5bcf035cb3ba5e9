"""What each line of a table repeats of its caption: enough to read alone, and no more."""

from collections.abc import Iterable

import regex

from claimseek.text.words import word_spans

_MOST_WORDS, _LAST_WORDS = 20, 4
_CHARACTERS_A_WORD = 12
_NUMBERED = regex.compile(
    r"(?i)(?:table|tab\.|tabelle|tableau|tabla|tabella|tabela|tabel|cuadro|таблица|exhibit|表)"
    r" ?(?:[A-Z][-\u2013.]?)?(?:\d+(?:[-\u2013.]\d+)*[a-z]?|[IVX]+|[A-Z])\b[.:\s\u2013\u2014-]*"
)
_SECTION_NUMBER = regex.compile(r"^\d\d?(?:\.\d\d?)*[.)]? (?=\p{Lu})")
_COMMENT = regex.compile(r"#|```")
_REFERENCE = regex.compile(r"(?<=[^.:\u2013\u2014] )\p{Ll}")
_UNITS = regex.compile(
    r"(?i)\b(?:thousands|millions|billions|in (?:\p{Sc} ?)?(?:thousand|million|billion|percent\w*)"
    r"|(?:units?|amounts|figures|values|numbers|data) (?:are )?(?:in\b|:)|dollars|euros|tonnes|tons"
    r"|in (?:tausend|millionen|prozent)|en (?:milliers|miles|millones))"
    r"|\p{Sc} ?(?:m|bn|k|million|billion)\b|(?<![\d,.])000s?\b|in %|\(%\)"
)
_PIECE = regex.compile(
    r"\([^()]+\)(?=\s*(?:$|\p{Lu}))|\[[^\[\]]{9,}\]|\S.*?(?:(?<=\p{Ll}{3}|\d|\))\.(?=\s+[\p{Lu}(])|$)",
    regex.MULTILINE,
)
_BRACKETED = regex.compile(r"\([^()]+\)")


def is_numbered(text: str) -> bool:
    """Whether it opens as "Table 3." does, and not as "Table 3 shows"."""
    label = _NUMBERED.match(text)
    return bool(label and not _REFERENCE.match(text, label.end()))


def gives_units(text: str) -> bool:
    """Whether it has words such as "in thousands"."""
    return bool(_UNITS.search(text))


def gist(captions: Iterable[str]) -> list[str]:
    """Each caption's first sentence, without the table's number, and whatever gives the units."""
    kept: list[str] = []
    for caption in (each for each in captions if gives_units(each) or not _COMMENT.match(each)):
        label = _NUMBERED.match(caption) if is_numbered(caption) else None
        unnumbered = _SECTION_NUMBER.sub("", caption[label.end() if label else 0 :])
        first, *rest = _PIECE.findall(unnumbered) or [""]
        units = filter(gives_units, [*_BRACKETED.findall(first), *rest])
        for piece in (shortened(each, _MOST_WORDS).rstrip(".:") for each in (first, *units)):
            if not any(piece.casefold() in each.casefold() for each in kept):
                kept = [each for each in kept if each.casefold() not in piece.casefold()] + [piece]
    return kept


def shortened(text: str, words: int) -> str:
    """The start and the end of a longer text, as its end often has the year or the unit."""
    text = " ".join(text.split())
    if len(text) > words and len(spans := word_spans(text)) > words:
        text = f"{text[: spans[words - _LAST_WORDS - 1].end]} … {text[spans[-_LAST_WORDS].start :]}"
    limit = words * _CHARACTERS_A_WORD
    return text if len(text) <= limit else text[:limit] + "…"
