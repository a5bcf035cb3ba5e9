"""Which passages an answer's citation marks point to."""

from collections.abc import Container, Iterable, Sequence

import regex

from claimseek.claims.answers.phrases import SOURCE
from claimseek.records import Passage
from claimseek.text.citations import note_labels

# The drafts' reader takes whatever stands between these for a citation, as ChatGPT writes it so.
_START, _END = "\ue200", "\ue201"
_BRACKET = regex.compile(
    r"\[(?P<inside>[^\[\]\n]{1,200})\](?![(:])|[(【](?P<inside>[^()【】\n]{1,200})[)】]"
)
_KIND = rf"(?:{SOURCE}|(?i:ref(?:erence)?s?|article|cite|citation|note|id|来源))"
_LABEL = regex.compile(rf"^(?i:see )?{_KIND}(?: ?[:：=] ?| )|^\^")
_NUMBERED = regex.compile(
    rf"(?:\^|#|(?i:doc|source|passage|chunk|ref)[_.-]?|{_KIND}[ :#]*)?(\d{{1,3}})"
)
_LOCATOR = regex.compile(r"(?i),? (?:pp?\.|pages?|s\.|§|sec\.|section) ?\d[\w–-]*")
_SEPARATOR = regex.compile(r" ?[,;] ?(?:and )?| (?:and|und|y|et|e|en|и|&) ")
_LIKE_AN_ID = regex.compile(r"(?=.*\p{L})(?=.*\w[_.:/#-]\w|.*\d)[\w.:/#-]+")
_FILE = regex.compile(r".+\.\p{L}{2,4}")


def names_of(passages: Sequence[Passage]) -> list[str]:
    """Their ids. One that has none is named by its place, from `passage:0` on."""
    return [each.id or f"passage:{number}" for number, each in enumerate(passages)]


def with_sure_marks(answer: str, passages: Sequence[Passage]) -> tuple[str, dict[str, str]]:
    """The answer with ids in brackets as sure marks of the same length, and how each was written.

    An id can be any word, so only those who know the ids can tell its mark from an aside.
    """
    ids = {each.id.casefold() for each in passages if each.id and not each.id.isdecimal()}
    originals: dict[str, str] = {}

    def sure(bracket: regex.Match[str]) -> str:
        parts = [part.casefold() for part in _parts(bracket["inside"], ids)]
        # In round brackets, a plain word may be an aside even if a passage has it for its id.
        is_square = bracket[0][0] != "("
        known = [part in ids and (is_square or _LIKE_AN_ID.fullmatch(part)) for part in parts]
        invented = is_square and all(map(_LIKE_AN_ID.fullmatch, parts))
        if not (any(known) or invented):
            return bracket[0]
        originals[bracket["inside"]] = bracket[0]
        return f"{_START}{bracket['inside']}{_END}"

    return _BRACKET.sub(sure, answer) if ids else answer, originals


class Marks:
    """Numbers count passages from 1, unless the answer cites a passage 0."""

    def __init__(self, passages: Sequence[Passage], marks: Iterable[str]) -> None:
        self._names = names_of(passages)
        self._ids = {each.id.casefold(): each.id for each in passages if each.id}
        numbers = (_NUMBERED.fullmatch(part) for mark in marks for part in self._labels(mark))
        self._first = 0 if any(found and not int(found[1]) for found in numbers) else 1

    def cited(self, mark: str) -> list[str]:
        """The passages' names, or the mark's own words for a passage that is not there.

        A mark that names no passage at all, such as an author and a year, gives nothing.
        """
        return list(filter(None, map(self._name, self._labels(mark))))

    def _labels(self, mark: str) -> list[str]:
        inside = regex.sub(r"^[\[(【]+|[\])】]+$", "", mark)
        return [
            label
            for part in _parts(inside, self._ids)
            for label in ([part] if part.casefold() in self._ids else note_labels(f"[{part}]"))
        ]

    def _name(self, label: str) -> str | None:
        if label.casefold() in self._ids or label in self._names:
            return self._ids.get(label.casefold(), label)
        shapes = {regex.sub(r"\d+", "0", each) for each in self._ids}
        numbered = _NUMBERED.fullmatch(label)
        if not numbered:
            is_an_id = _LIKE_AN_ID.fullmatch(label) and not regex.match(r"https?:|www\.", label)
            has_its_kind = not _FILE.fullmatch(label) or any(map(_FILE.fullmatch, self._ids))
            return label if self._ids and is_an_id and has_its_kind else None
        if numbered[1] in self._ids:
            return numbered[1]
        place = int(numbered[1]) - self._first
        if shapes == {"0"} or regex.sub(r"\d+", "0", label.casefold()) in shapes:
            return label
        return self._names[place] if place < len(self._names) else label


def _parts(inside: str, ids: Container[str]) -> list[str]:
    """A bracket may hold several ids, with words such as "Source:" and pages around them."""
    if inside.casefold() in ids:
        return [inside]
    parts = (part.strip() for part in _SEPARATOR.split(_LOCATOR.sub("", inside)))
    return [part if part.casefold() in ids else _LABEL.sub("", part) for part in parts if part]
