"""Sources that repeat the text that is checked. They can refute it, but never confirm it."""

from functools import cached_property

from claimseek.documents.assembly import assemble
from claimseek.documents.markup import plain
from claimseek.documents.plain import markdown_parts
from claimseek.records import Page
from claimseek.text.lexical import terms
from claimseek.text.sentences import split_sentences
from claimseek.verdicts.decision import Decision, conflict

_RUN_WORDS = 3
_SHARE_OF_A_REPEATED_SENTENCE = 0.6
# To repeat a sentence or two is to quote.
_FEWEST_REPEATED = 3
# A draft grows and is cut: half of one text is then at least a quarter of the other.
_SHARE_OF_ONE, _SHARE_OF_THE_OTHER = 0.5, 0.25

ONLY_REPEATED = Decision(
    "not_enough_evidence", "A near copy of this text repeats it, and no other source confirms it."
)

Sentence = frozenset[tuple[str, ...]]


class Copies:
    """Knows a document's copies and drafts, whatever their name or format."""

    def __init__(self, document: Page | None) -> None:
        self._document = document
        self._texts: dict[str, str] = {}

    def __contains__(self, page_id: str) -> bool:
        """Whether `repeats` has met the page, and found it to be a copy."""
        return bool(self._texts.get(page_id))

    def repeats(self, page: Page, sentence: str) -> bool:
        """Whether the page is a copy that has the sentence word for word, and sign for sign."""
        if page.id not in self._texts:
            is_copy = self._sentences and self._is_copy(page)
            self._texts[page.id] = _as_read(page.text) if is_copy else ""
        return page.id in self and _as_read(sentence) in self._texts[page.id]

    @property
    def may_be_sources(self) -> bool:
        """A file with the same sentence or two may as well be a note that says so itself."""
        return len(self._sentences) < _FEWEST_REPEATED

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return _sentences(_as_a_source(self._document)) if self._document else []

    @cached_property
    def _runs(self) -> Sentence:
        return frozenset().union(*self._sentences)

    def _is_copy(self, page: Page) -> bool:
        runs = _runs(plain(page.text))
        repeated = sum(_is_repeated(sentence, runs) for sentence in self._sentences)
        if repeated < _FEWEST_REPEATED:
            return bool(repeated) and _sentences(page) == self._sentences
        others = _sentences(page)
        taken = sum(_is_repeated(sentence, self._runs) for sentence in others)
        least, most = sorted([repeated / len(self._sentences), taken / len(others)])
        return most >= _SHARE_OF_ONE and least >= _SHARE_OF_THE_OTHER


def with_copies(independent: Decision, by_copies: Decision, *, may_be_sources: bool) -> Decision:
    """The verdict of the other sources, once the copies have been read apart."""
    if may_be_sources and (by_copies.verdict, independent.verdict) == ("supported", "refuted"):
        return conflict(by_copies, independent)
    if independent.verdict in ("refuted", "conflicting", "failed"):
        return independent
    if by_copies.verdict == "failed":
        return by_copies
    if by_copies.verdict in ("refuted", "conflicting"):
        is_supported = independent.verdict == "supported"
        return conflict(independent, by_copies) if is_supported else by_copies
    if independent.verdict == "supported":
        return independent
    if by_copies.verdict == "supported":
        return ONLY_REPEATED._replace(evidence=independent.evidence)
    return independent if independent.evidence else by_copies


def _as_a_source(draft: Page) -> Page:
    """A copy's tables are read as rows, so the draft's have to be."""
    if not draft.typed:
        return draft
    return draft.model_copy(update={"text": assemble(markdown_parts(draft.typed))[0]})


def _as_read(text: str) -> str:
    return " " + " ".join(plain(text).split())


def _sentences(page: Page) -> list[Sentence]:
    text = plain(page.text)
    return list(filter(None, (_runs(s.of(text)) for s in split_sentences(text, page.language))))


def _runs(text: str) -> Sentence:
    words = terms(text)
    starts = range(max(len(words) - _RUN_WORDS + 1, bool(words)))
    return frozenset(tuple(words[at : at + _RUN_WORDS]) for at in starts)


def _is_repeated(sentence: Sentence, runs: Sentence) -> bool:
    return len(sentence & runs) >= _SHARE_OF_A_REPEATED_SENTENCE * len(sentence)
