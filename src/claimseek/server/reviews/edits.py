"""A draft after an edit in the page, where it is one text."""

from collections.abc import Iterator
from difflib import get_close_matches

import regex

from claimseek.records import Block, Page, Span
from claimseek.text.rows import is_row
from claimseek.text.spans import stripped

_LINE = regex.compile(r"[^\n]*\n?")


def edited(old: Page, typed: Page) -> Page:
    """The text of a Word file has no marks for headings and items, so each keeps its kind.

    Else an item would lose its lead-in, and with that its meaning and its decision.
    """
    if old.typed:
        return typed.model_copy(update={"id": old.id, "source": old.source, "date": old.date})
    text = typed.text
    before = {block.span.of(old.text).strip(): block for block in old.blocks if block.kind != "row"}
    spans = list(_paragraphs_and_rows(text))
    reworded = sorted(set(before) - {span.of(text) for span in spans})

    def block(span: Span) -> Block:
        if is_row(words := span.of(text)):
            return Block("row", span)
        for like in [words] if words in before else get_close_matches(words, reworded, 1):
            return Block(before[like].kind, span, level=before[like].level)
        return Block("paragraph", span)

    changes = {"text": text, "language": typed.language, "blocks": tuple(map(block, spans))}
    return old.model_copy(update=changes)


def _paragraphs_and_rows(text: str) -> Iterator[Span]:
    start = 0
    for line in _LINE.finditer(text):
        if not line[0].strip() or is_row(line[0].strip()):
            spans = Span(start, line.start()), Span(*line.span())
            yield from (stripped(text, span) for span in spans if span.of(text).strip())
            start = line.end()
