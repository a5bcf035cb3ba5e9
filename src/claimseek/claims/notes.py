"""A draft's footnotes and its list of sources, which are kept with the claims that cite them."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

import regex

from claimseek.claims.lead_ins import is_sentence
from claimseek.claims.outline import Node, descendants
from claimseek.records import Span
from claimseek.results import Citation
from claimseek.text.citations import note_labels

_LIST_OF_SOURCES = regex.compile(
    r"(?i)[\d. ]*(?:references?|sources?|citations?|bibliography|works cited|(?:foot|end)notes"
    r"|further reading|quellen?|literatur\w*|fuentes|referencias|références|参考文献):?"
)
_OPENS_A_REFERENCE = regex.compile(
    r"\p{Lu}[\w'’-]+,? (?:\p{Lu}\.|\p{Lu}{1,2}[,.]|et al\.)(?! \p{Ll})|.{0,99}?\(\d{4}\w?\)[.:]"
    r"|\p{Lu}[\w'’-]+, \p{Lu}\w+\. "
)
_REFERS = regex.compile(
    r"(?i)^\W*(?:see|cf|ibid|id|op\. cit|sources?|available|accessed|retrieved|vgl|siehe|quelle)\b"
    r"|^\S*(?:://|\w\.\w)\S*$"
)
_HAS_A_PLACE = regex.compile(
    r"(?i)\b(?:pp?|vol|no|s)\. ?\d|\bpages? \d|://|\b(?:doi|isbn)\b|\d{4}\W*$"
)
_TITLE = regex.compile(r"[“\"][^”\"]*[”\"]")
_QUANTITY = regex.compile(r"(?<![\w.-])(?!\d{4}\b)\d[\d.,]*+ ?(?:%|(?!ff?\.)\p{Ll})|\p{Sc} ?\d")


class _Note(NamedTuple):
    start: int
    text: str
    url: str | None


class Notes:
    """What a draft's marks refer to. `addresses` are those that labels stand for."""

    def __init__(self, nodes: list[Node], addresses: Mapping[str, str]) -> None:
        _sources_as_notes(nodes)
        self._addresses = addresses
        self._notes: dict[str, list[_Note]] = {}
        for note in (node for node in descendants(nodes) if node.tag == "aside"):
            if pieces := [piece for node in descendants([note]) for piece in node.pieces]:
                url = next(filter(None, (piece.url for piece in pieces)), None)
                found = _Note(pieces[0].span.start, note.shown, url)
                self._notes.setdefault(note.label, []).append(found)
        self._cited: set[str] = set()
        self.labels = self._notes.keys() | addresses.keys()

    def completed(self, place: Span, citation: Citation) -> Citation:
        """With the text and the address of its notes. Where labels recur, the next one counts."""
        labels = note_labels(citation.mark)
        notes = [
            alike[min(bisect_left(alike, (place.end,)), len(alike) - 1)]
            for label in labels
            if label and (alike := self._notes.get(label))
        ]
        self._cited.update(note.text for note in notes)
        urls = [citation.url, *map(self._addresses.get, labels), *(note.url for note in notes)]
        return Citation(
            mark=citation.mark,
            url=next(filter(None, urls), None),
            note="\n".join(note.text for note in notes) or None,
        )

    def is_footnote(self, note: Node) -> bool:
        """Whether it is marked as one, or a claim so far cites it."""
        return note.label.startswith("^") or note.shown in self._cited


def may_state_a_fact(sentence: str, note: str) -> bool:
    """For what only looks like a note: a section "Sources" may be about a town's water."""
    if _OPENS_A_REFERENCE.match(note) or _REFERS.search(sentence):
        return False
    own = _TITLE.sub("it", sentence)
    is_mostly_names = 2 * len(regex.findall(r"\b\p{Lu}", own)) > len(own.split()) + 1
    may_be_a_title = is_mostly_names or bool(_HAS_A_PLACE.search(own))
    return not may_be_a_title or bool(_QUANTITY.search(own)) or is_sentence(own, surely=True)


def _sources_as_notes(nodes: list[Node]) -> None:
    """A heading such as "References" holds for its section, and a lead-in for its list."""
    is_section = is_next = False
    for node in nodes:
        opens = bool(node.pieces and _LIST_OF_SOURCES.fullmatch(node.shown))
        if node.heading_level:
            is_section = opens
        elif node.tag in ("ul", "ol") and (is_section or is_next):
            node.tag = "div"
            for item in node.children:
                item.tag, item.label = "aside", item.label.strip("().")
        elif node.tag == "p" and is_section:
            node.tag, node.children, node.pieces = "aside", [Node("p", node.pieces)], []
        is_next = opens
