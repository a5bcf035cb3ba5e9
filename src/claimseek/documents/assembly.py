"""From a document's parts to one text, and the blocks that say what stands where in it."""

from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import takewhile

import regex

from claimseek.documents.markup import plain
from claimseek.documents.parts import Table, Text
from claimseek.documents.tables.captions import gives_units, is_numbered
from claimseek.documents.tables.lines import table_lines
from claimseek.errors import ClaimseekError
from claimseek.records import Block, Span
from claimseek.text.sentences import FULL_STOP
from claimseek.text.words import count_words

_MOST_CHARACTERS = 200_000_000
_LEAD_IN_WORDS, _CAPTION_WORDS = 20, 100
_LONGEST_HEADING = 200
_BRACKETED = regex.compile(r"\(.*\)|\[.*\]")
_LONE_SURROGATE = regex.compile(r"[\ud800-\udfff]")
_SOURCE_LINE = regex.compile(r"(?i)\W*(?:sources?|notes?|quelle|fuente)\s?:|[*†\[]")
_UNDERLINE = regex.compile(r"\s*\n[-=]+$|\s+#+$")
_UNNAMED_SHEET = regex.compile(r"(?i)(?:sheet|tabelle|feuil|hoja|foglio|blad|лист)\w? ?\d*")


def assemble(parts: Sequence[Text | Table]) -> tuple[str, tuple[Block, ...]]:
    """A blank line parts the blocks, and a line break the lines of a table."""
    writer = _Writer()
    shown = [part for part in parts if isinstance(part, Table) or part.text.strip()]
    places = (at for at, part in enumerate(shown) if isinstance(part, Table))
    for part in parts:
        if isinstance(part, Text):
            writer.add_text(part)
        else:
            writer.add_table(part, list(_captions(shown, next(places))))
    return writer.finish()


class _Writer:
    def __init__(self) -> None:
        self._text, self._blocks = StringIO(newline=""), list[Block]()
        self._levels: list[int] = []
        self._headings: tuple[str, ...] = ()
        self._gap = ""
        self._ending = ""

    def add_text(self, part: Text) -> None:
        if part.kind == "heading":
            self._enter(part)
        if part.text.strip():
            start = self._write(part.text)
            self._blocks.append(
                Block(
                    part.kind,
                    Span(start, start + len(part.text)),
                    self._headings,
                    part.level,
                    part.page,
                    tuple(start + offset for offset in part.page_breaks),
                    part.location or self._heading,
                    part.written,
                )
            )
            self._gap = "\n\n"
            self._ending = ""
        if part.end is not None:
            self._gap = self._ending = self._ending + part.end

    def add_table(self, table: Table, captions: list[str]) -> None:
        has_caption = _BRACKETED.sub("", table.caption) or any(map(is_numbered, captions))
        is_named = self._heading and not _UNNAMED_SHEET.fullmatch(self._heading)
        heading = [str(self._heading)] if is_named and (table.locations or not has_caption) else []
        if self._blocks and "\n" not in self._gap:
            self._gap += "\n"
        count = len(self._blocks)
        for kind, text, row in table_lines(table, heading + captions):
            start = self._write(text)
            self._blocks.append(
                Block(
                    kind,
                    Span(start, start + len(text)),
                    self._headings,
                    page=table.pages[row] if table.pages else None,
                    location=table.locations[row] if table.locations else self._heading,
                    written=table.written[row] if table.written else None,
                )
            )
            self._gap = "\n" if kind == "row" else "\n\n"
        if len(self._blocks) > count:
            self._gap, self._ending = "\n\n", ""

    def finish(self) -> tuple[str, tuple[Block, ...]]:
        self._text.write(self._ending)
        return self._text.getvalue(), tuple(self._blocks)

    @property
    def _heading(self) -> str | None:
        return self._headings[-1] if self._headings else None

    def _enter(self, heading: Text) -> None:
        """One without text only ends those before it."""
        self._levels = [level for level in self._levels if level < heading.level]
        self._headings = self._headings[: len(self._levels)]
        name = " ".join(plain(_UNDERLINE.sub("", _valid(heading.text))).split())
        if name:
            self._levels.append(heading.level)
            self._headings += (name[:_LONGEST_HEADING],)

    def _write(self, text: str) -> int:
        is_after_a_row = self._blocks and self._blocks[-1].kind == "row"
        self._text.write("\n" if is_after_a_row and "\n" not in self._gap else self._gap)
        start = self._text.tell()
        if start + self._text.write(_valid(text)) > _MOST_CHARACTERS:
            raise ClaimseekError(f"its text has more than {_MOST_CHARACTERS:,} characters")
        return start


def _valid(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", text)


def _captions(parts: Sequence[Text | Table], at: int) -> Iterator[str]:
    """The paragraphs beside a table that are its caption, give its units or lead in to it."""
    before = _paragraphs(parts[max(0, at - 3) : at][::-1])
    after = _paragraphs(parts[at + 1 : at + 3])
    if numbered := [n for n, text in enumerate(before) if is_numbered(text)]:
        is_the_last_ones = (
            _is_table(parts, at - numbered[0] - 2) and after and is_numbered(after[0])
        )
        if not is_the_last_ones or _is_table(parts, at + 2):
            yield from before[numbered[0] :: -1]
            return
    if after and is_numbered(after[0]) and not _is_table(parts, at + 2):
        yield after[0]
    elif before and not _SOURCE_LINE.match(before[0]):
        yield from filter(_leads_in, before[int(gives_units(before[0])) :: -1])


def _paragraphs(parts: Sequence[Text | Table]) -> list[str]:
    run = takewhile(lambda part: isinstance(part, Text) and part.kind == "paragraph", parts)
    texts = (plain(part.text) for part in run if isinstance(part, Text))
    return list(takewhile(lambda text: count_words(text) <= _CAPTION_WORDS, texts))


def _is_table(parts: Sequence[Text | Table], at: int) -> bool:
    return 0 <= at < len(parts) and isinstance(parts[at], Table)


def _leads_in(text: str) -> bool:
    is_open = not FULL_STOP.search(text) or (gives_units(text) and not regex.search(r"[1-9]", text))
    return is_open and count_words(text) <= _LEAD_IN_WORDS
