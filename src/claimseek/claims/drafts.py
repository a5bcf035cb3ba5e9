"""From a draft to its claims: the sentences, items and rows, as they are said."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import regex

from claimseek.claims import lead_ins
from claimseek.claims.markdown import markdown_outline
from claimseek.claims.notes import Notes, may_state_a_fact
from claimseek.claims.outline import Node, descendants, outline
from claimseek.claims.subjects import standing_alone, subject_span
from claimseek.documents.markup import said_and_cited, without_citations
from claimseek.records import Claim, Page, Span
from claimseek.results import Citation
from claimseek.text.citations import without_attribution
from claimseek.text.pieces import Wording, tidied
from claimseek.text.rows import STEP
from claimseek.text.sentences import split_sentences
from claimseek.text.words import count_words

_CONTEXT_SENTENCES = 5
_ROW_WORDS = 30
_BELOW_ALL_HEADINGS = 7
_LETTER, _SIGN = regex.compile(r"\p{L}"), regex.compile(r"[\p{L}\p{N}\p{So}]")


class Written(NamedTuple):
    """A claim as its author wrote it. Only a document's has a place."""

    text: str
    place: Span | None = None
    citations: tuple[Citation, ...] = ()
    checkable: bool | None = None
    """Whether it is a claim, where that is known without the detector."""
    declines: bool = False
    """Whether it refuses to answer, in whole or in part."""
    denial: str | None = None
    """If it says that its claim is false, as a bare "No" does, that in words."""


class Draft(NamedTuple):
    """A document that is checked, and its outline."""

    page: Page
    nodes: list[Node]
    said: dict[str, str]
    """By its id, what each claim says without its markup, and without a lead-in."""


class _Sentence(NamedTuple):
    place: Span
    text: str
    citations: tuple[Citation, ...]
    is_code: bool = False


def claims_in(page: Page, *, figures: bool = False) -> tuple[Draft, list[tuple[Claim, Written]]]:
    """Every sentence and row, with the ones before it as its context.

    With `figures`, a sentence needs no letter.
    """
    nodes, addresses = markdown_outline(page.typed) if page.typed else (outline(page), {})
    finder = _Finder(page, Notes(nodes, addresses), _SIGN if figures else _LETTER)
    finder.walk(nodes)
    return Draft(page, nodes, finder.said), finder.found


def row_claim(row: Claim) -> tuple[Claim, Written]:
    """A row of a claims file is one claim, whatever it holds."""
    text, citations = _unattributed(*said_and_cited(row.text))
    changes = {"text": text or row.text, "context": said_and_cited(row.context)[0]}
    return row.model_copy(update=changes), Written(row.text, None, citations)


class _Finder:
    """Walks through an outline, and silences its citation marks on the way."""

    def __init__(self, page: Page, notes: Notes, needed: regex.Pattern[str]) -> None:
        self._page, self._notes, self._needed = page, notes, needed
        self._headings: dict[int, str] = {}
        self._earlier: deque[str] = deque(maxlen=_CONTEXT_SENTENCES)
        self._label = ""
        self.said: dict[str, str] = {}
        self.found: list[tuple[Claim, Written]] = []

    def walk(self, nodes: Sequence[Node], above: Sequence[str] | None = None) -> None:
        """Within an item, `above` has what the items and lead-ins around it say."""
        lead: list[str] = []
        for node in nodes:
            around, lead = [*(above or ()), *lead], []
            if node.heading_level or (above is None and _is_a_bold_heading(node)):
                self._heading(node)
            elif node.tag == "p":
                lead = self._paragraph(node, around) if above is None else self._item(node, around)
            elif node.tag in ("ul", "ol"):
                for item in node.children:
                    self.walk(item.children, around)
            elif node.tag == "table":
                self._table(node.children, [*self._headings.values(), *around])
            elif node.tag == "aside":
                self._note(node)
            else:
                self.walk(node.children, above)

    def _heading(self, node: Node) -> None:
        level, sentences = node.heading_level or _BELOW_ALL_HEADINGS, self._sentences(node)
        self._headings = {at: text for at, text in self._headings.items() if at < level}
        whole = " ".join(each.text for each in sentences)
        self._headings[level] = lead_ins.without_subtitle(whole)
        for sentence in sentences:
            is_alone = len(sentences) == 1 and not sentence.citations
            self._add(
                sentence, sentence.text, is_label=is_alone and not lead_ins.is_sentence(whole)
            )

    def _paragraph(self, node: Node, lead: list[str]) -> list[str]:
        """Gives its lead-in to what follows. A line such as "Length: 82 km" counts as an item."""
        is_under_a_name = lead_ins.names_in(next(reversed(self._headings.values()), ""))
        last = None
        for sentence in self._sentences(node):
            label = lead_ins.label_of(sentence.text)
            if label and not (lead_ins.is_generic(label) or lead_ins.is_sentence(sentence.text)):
                self._add_item(sentence, lead)
            else:
                last = sentence.text, self._context
                self._add(sentence, sentence.text)
        return self._lead(*last, may_be_its_subject=not is_under_a_name) if last else lead

    def _item(self, node: Node, leads: list[str]) -> list[str]:
        """Gives its lead-in to what follows. Its label holds for all its sentences."""
        label: list[str] = []
        last, before = None, ""
        for sentence in self._sentences(node):
            last = sentence.text, self._context
            before = self._add_item(sentence, [*leads, *label], before)
            label = label or list(filter(None, [lead_ins.label_of(sentence.text)]))
        lead = self._lead(*last, may_be_its_subject=not label) if last else []
        return lead if lead and lead_ins.label_of(lead[0]) else label + lead

    def _add_item(self, sentence: _Sentence, leads: list[str], before: str = "") -> str:
        """Gives it with its subject named, from what the item said `before` or else from above."""
        above, language = [*self._headings.values(), *leads], self._page.language
        alone = None if before else lead_ins.about_its_lead(above, sentence.text)
        alone = alone or standing_alone(sentence.text, before or self._context, language)
        self._add(sentence, lead_ins.item_with_leads(above, sentence.text, alone, language))
        return alone if lead_ins.is_sentence(alone) else alone.rstrip(".")

    def _lead(self, sentence: str, context: str, *, may_be_its_subject: bool) -> list[str]:
        """A sentence that is whole in itself gives a list only the name of its subject."""
        alone = standing_alone(sentence, context, self._page.language)
        if lead_ins.leads_in(alone):
            return [alone]
        subject = subject_span(alone, self._page.language) if may_be_its_subject else None
        return [subject.of(alone)] if subject and lead_ins.names_in(subject.of(alone)) else []

    def _table(self, rows: Sequence[Node], leads: list[str]) -> None:
        """The readers of other formats have put headers and headings into each row."""
        headers: list[str] = []
        for row in filter(lambda row: row.children, rows):
            cells = [self._sentences(cell) for cell in row.children]
            texts = [" ".join(each.text for each in cell) for cell in cells]
            if row.children[0].tag == "th":
                are_pairs = len(texts) == 2 and all(map(lead_ins.is_generic, texts))
                headers = [] if are_pairs else texts
            elif self._page.typed:
                self._row(cells, headers, leads, _field(headers[:1], texts[0]))
            else:
                steps = (step for step in texts[0].split(STEP) if not lead_ins.repeats(step, leads))
                self._row(cells, [], leads, ", ".join(steps))

    def _row(
        self, cells: list[list[_Sentence]], headers: list[str], leads: list[str], label: str
    ) -> None:
        """A long row makes several claims, each with the row's label."""
        groups: list[list[tuple[str, _Sentence]]] = [[]]
        words = 0
        for cell, header in zip_longest(cells[1:], headers[1:]):
            for number, sentence in enumerate(cell or ()):
                words += count_words(sentence.text)
                if groups[-1] and words > _ROW_WORDS:
                    groups, words = [*groups, []], count_words(sentence.text)
                is_headed = header and not (number and groups[-1])
                groups[-1].append((_field([header] if is_headed else [], sentence.text), sentence))
        for number, group in enumerate(groups):
            if own := [*(() if number else cells[0]), *(sentence for _, sentence in group)]:
                whole = _Sentence(
                    Span(own[0].place.start, own[-1].place.end),
                    " · ".join(each.text for each in own),
                    tuple(citation for each in own for citation in each.citations),
                )
                fields = [field for field, _ in group]
                self._add(whole, lead_ins.row_with_leads(leads, label, fields))

    def _note(self, note: Node) -> None:
        whole, is_footnote = note.shown, self._notes.is_footnote(note)
        for node in descendants(note.children):
            is_a_link = all(piece.url for piece in node.pieces if _SIGN.search(piece.shown))
            for sentence in self._sentences(node):
                if not (is_footnote or is_a_link) and may_state_a_fact(sentence.text, whole):
                    self._add(sentence, sentence.text)

    def _sentences(self, node: Node) -> list[_Sentence]:
        node.pieces, cited = without_citations(node.pieces, self._notes.labels)
        wording = Wording(node.pieces)
        spans = split_sentences(wording.prose, self._page.language)
        spans = [span for span in spans if _SIGN.search(wording.text, *span)]
        places = list(map(wording.place, spans))
        citations: list[list[Citation]] = [[] for _ in spans]
        for place, citation in cited if spans else ():
            at = max(0, bisect_right(places, place.start, key=lambda each: each.start) - 1)
            citations[at].append(self._notes.completed(place, citation))
        return [
            _Sentence(
                wording.with_markup(place),
                *_unattributed(tidied(span.of(wording.text)), own),
                all("code" in piece.looks for piece in wording.within(span)),
            )
            for span, place, own in zip(spans, places, citations, strict=True)
        ]

    def _add(self, sentence: _Sentence, text: str, *, is_label: bool = False) -> None:
        """A heading that `is_label` is no claim of its own if the next one is checked with it."""
        if not self._needed.search(text) or (sentence.is_code and text == sentence.text):
            return
        if self._label and text != sentence.text and lead_ins.is_within(self._label, text):
            self.found.pop()
        self._label = text if is_label else ""
        page = self._page
        claim = Claim(
            id=str(len(self.found) + 1),
            text=text,
            language=page.language,
            date=page.date,
            context=self._context,
        )
        written = Written(sentence.place.of(page.text), sentence.place, sentence.citations)
        self.found.append((claim, written))
        self._earlier.append(text)
        self.said[claim.id] = sentence.text

    @property
    def _context(self) -> str:
        return "\n".join(self._earlier)


def _unattributed(said: str, citations: list[Citation]) -> tuple[str, tuple[Citation, ...]]:
    text, source = without_attribution(said)
    if source:
        return text, (Citation(mark=source), *citations)
    return text if citations else said, tuple(citations)


def _field(header: Sequence[str], text: str) -> str:
    return ": ".join(filter(None, [*header, text])) if text else ""


def _is_a_bold_heading(paragraph: Node) -> bool:
    words = ("strong" in p.looks for p in paragraph.pieces if _SIGN.search(p.said))
    return next(words, False) and all(words) and not lead_ins.is_sentence(paragraph.shown)
