"""Right-to-left writing, which a page holds in the order in which it stands."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import regex

from claimseek.documents.pdf.shapes import Box, Phrase, Rules, Sheet

_R = r"\p{Bidi_Class=R}\p{Bidi_Class=AL}"
_LEFTWARD = regex.compile(f"[{_R}]")
_RIGHTWARD = regex.compile(r"\p{Bidi_Class=L}")
_FIGURE = r"\p{Sc}?\d+(?:[-.,:/٫٬]\d+)*[%\p{Sc}]?"
_RIGHTWARD_STRETCH = regex.compile(
    rf"\d*\p{{Bidi_Class=L}}(?:[^{_R}()]*[\p{{Bidi_Class=L}}\d])?|{_FIGURE}"
)
_LEFTWARD_STRETCH = regex.compile(rf"[{_R}](?:\P{{Bidi_Class=L}}*[{_R}])?")
_LEFTWARD_AT_AN_END = regex.compile(rf"^\P{{L}}*[{_R}]|[{_R}]\P{{L}}*$")
_PRESENTATION_FORMS = regex.compile(r"[\ufb1d-\ufdff\ufe70-\ufefc]+")
# pdfium mirrors some brackets and not others, so their sides are told by the spaces.
_OPENING, _CLOSING = regex.compile(r"(?<!\S)[)\]](?=\w)"), regex.compile(r"(?<=\S)[(\[](?!\w)")
_MIRRORED = str.maketrans("()[]", ")(][")


def in_reading_order(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """With the text of each as it is read."""
    if not _LEFTWARD.search(everything := "".join([phrase.text for phrase in phrases])):
        return phrases
    is_page_leftward = _is_leftward(everything)
    return [
        replace(phrase, text=_read(phrase.text, is_page_leftward=is_page_leftward), runs=())
        if _LEFTWARD.search(phrase.text)
        else phrase
        for phrase in phrases
    ]


def mirrored_if_leftward(sheet: Sheet) -> Sheet:
    """Mirror a right-to-left page, so that its columns and cells too are read from the left."""
    if not _is_leftward("".join(phrase.text for phrase in sheet.phrases)):
        return sheet
    phrases = [replace(each, left=-each.right, right=-each.left, runs=()) for each in sheet.phrases]
    across, down, pictures, (box,) = (
        [Box(-box.right, box.top, -box.left, box.bottom) for box in boxes]
        for boxes in (*sheet.rules, sheet.pictures, [sheet.box])
    )
    return Sheet(sheet.page, box, phrases, Rules(across, down[::-1]), pictures)


def _read(text: str, *, is_page_leftward: bool) -> str:
    if _is_leftward(text) or (is_page_leftward and _LEFTWARD_AT_AN_END.search(text)):
        text = _reversed(text)
    else:
        text = _LEFTWARD_STRETCH.sub(lambda stretch: _reversed(stretch[0]), text)
    return _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)


def _is_leftward(text: str) -> bool:
    leftward = len(_LEFTWARD.findall(text))
    return leftward > 0 and 2 * leftward > len(_RIGHTWARD.findall(text))


def _reversed(text: str) -> str:
    text = _RIGHTWARD_STRETCH.sub(lambda stretch: stretch[0][::-1], text)[::-1]
    for misplaced in (_OPENING, _CLOSING):
        text = misplaced.sub(lambda bracket: bracket[0].translate(_MIRRORED), text)
    return text
