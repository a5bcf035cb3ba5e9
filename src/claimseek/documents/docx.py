"""A Word document, read paragraph by paragraph so that its tree is never whole in memory."""

from collections.abc import Iterator

from lxml.etree import _Element as Element
from lxml.etree import iterparse

from claimseek.documents.archive import Archive, attribute
from claimseek.documents.drawings import embedded_parts
from claimseek.documents.equations import equation, local_name
from claimseek.documents.parts import Document, Table, Text
from claimseek.documents.runs import Run, joined
from claimseek.documents.source import Source
from claimseek.documents.tables.spans import Cell, spread
from claimseek.documents.word_styles import Settings, Styles, is_on, look, styled

Parts = list[Text | Table]

_FOLLOWED = [f"{{*}}{tag}" for tag in ("p", "tbl", "tr", "tc", "footnote", "endnote", "altChunk")]
_UNSHOWN = ("del", "moveFrom", "Fallback", "pPr", "sdtPr")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_BOXES = {"Wingdings": "xýþo¨q", "Wingdings 2": "STR£*0"}
_SYMBOLS = {
    **{font: dict(zip(codes, "☒☒☑☐☐☐", strict=True)) for font, codes in _BOXES.items()},
    "Symbol": dict(zip("-£³´¹»abgdDelmpsSW", "\u2212≤≥×≠≈αβγδΔελμπσΣΩ", strict=True)),
}


def read_docx(source: Source) -> Document:
    """Tracked changes count as accepted. The notes follow the body."""
    archive = Archive(source.data)
    main = min(name for name in archive.names if name.startswith("word/document"))
    reader = _Reader(archive, main)
    parts = reader.read(main)
    for name in sorted(archive.names & {"word/footnotes.xml", "word/endnotes.xml"}, reverse=True):
        parts += reader.read(name)
    return Document(parts, archive.title(), unread=reader.unread)


class _Grid:
    """A table that is being read."""

    def __init__(self) -> None:
        self.rows: list[list[Cell]] = [[]]
        self.header_rows = 0
        self.inner: Parts = []
        self.flat: Parts = []
        self._above: dict[int, str] = {}

    def add_cell(self, cell: Element, content: Parts) -> None:
        row = self.rows[-1]
        if not row and (skipped := _number(cell.getparent(), "trPr", "gridBefore")):
            row.append(Cell("", skipped))
        column = sum(each.columns for each in row)
        merge = cell.find("{*}tcPr/{*}vMerge")
        if merge is None or attribute(merge, "val") == "restart":
            self._above[column] = "\n".join(p.text for p in content if isinstance(p, Text))
        row.append(Cell(self._above.get(column, ""), _number(cell, "tcPr", "gridSpan") or 1))
        self.inner += [part for part in content if isinstance(part, Table)]
        self.flat += content if len(self.rows) == 1 else []

    def end_row(self, row: Element, *, is_bold: bool) -> None:
        mark = row.find("{*}trPr/{*}tblHeader")
        is_header = mark is not None and attribute(mark, "val") not in ("0", "false")
        if len(self.rows) == self.header_rows + 1:
            self.header_rows += is_header or (is_bold and not self.header_rows)
        self.rows.append([])

    def parts(self) -> Parts:
        """A table of one row only lays out the page."""
        if len(self.rows) == 2 and len(self.flat) != 2:
            return self.flat
        return [Table(spread(self.rows), self.header_rows or None), *self.inner]


class _Reader:
    def __init__(self, archive: Archive, main: str) -> None:
        self._archive, self._related = archive, archive.related(main)
        self._styles = Styles(archive.xml("word/styles.xml"))
        self._note_marks: dict[tuple[str, str], str] = {}
        self._is_bold = True
        self.unread: list[str] = []

    def read(self, name: str) -> Parts:
        holders: list[Parts] = [[]]
        grids: list[_Grid] = []
        file = self._archive.open(name)
        for event, element in iterparse(
            file, ("start", "end"), tag=_FOLLOWED, resolve_entities=False
        ):
            tag = local_name(element)
            if event == "start":
                holders += [[]] if tag in ("tc", "footnote", "endnote") else []
                grids += [_Grid()] if tag == "tbl" else []
                self._is_bold |= tag == "tr"
                continue
            self._end(element, tag, holders, grids)
            element.clear()
        return holders[0]

    def _end(self, element: Element, tag: str, holders: list[Parts], grids: list[_Grid]) -> None:
        found: Parts = []
        if tag == "p":
            found = self._paragraph(element, is_in_a_cell=bool(grids))
        elif tag == "tc":
            grids[-1].add_cell(element, holders.pop())
        elif tag == "tr":
            grids[-1].end_row(element, is_bold=self._is_bold)
        elif tag == "tbl":
            found = grids.pop().parts()
        elif tag == "altChunk":
            self.unread = ["a document that is embedded in it: open and save it in Word"]
        else:
            found = _note(holders.pop(), self._note_marks.get((tag, attribute(element, "id"))))
        if next(element.iterancestors("{*}Fallback", "{*}del", "{*}moveFrom"), None) is None:
            holders[-1] += found

    def _paragraph(self, paragraph: Element, *, is_in_a_cell: bool) -> Parts:
        settings = self._styles.of_paragraph(paragraph)
        text = joined(self._runs(paragraph, settings))
        if text and is_in_a_cell and "ind" in settings:
            indent = attribute(paragraph.find("{*}pPr/{*}ind"), "left")
            text = " " * min(int(indent) // 100 if indent.isdecimal() else 0, 20) + text
        parts: Parts = [styled(text, settings)] if text else []
        for link in paragraph.iter("{*}chart", "{*}relIds"):
            name = self._related.pop(attribute(link, "dm") or attribute(link, "id"), "")
            parts += embedded_parts(self._archive.xml(name))
        return parts

    def _runs(self, holder: Element, paragraph: Settings) -> Iterator[Run]:
        for child in holder:
            name = local_name(child)
            if name == "r":
                settings = self._styles.of_run(child, paragraph)
                if (own := look(settings)) != "struck":
                    runs = [self._piece(each, Run("", own)) for each in child]
                    self._is_bold &= is_on(settings, "b") or not any(r.text.strip() for r in runs)
                    yield from runs
            elif name in ("oMath", "oMathPara"):
                yield Run(equation(child))
            elif name not in _UNSHOWN and child.find("{*}sdtPr/{*}showingPlcHdr") is None:
                yield from self._runs(child, paragraph)

    def _piece(self, element: Element, empty: Run) -> Run:
        name = local_name(element)
        if name in ("footnoteReference", "endnoteReference"):
            key = name.removesuffix("Reference"), attribute(element, "id")
            mark = self._note_marks.setdefault(key, f"[{len(self._note_marks) + 1}]")
            return Run(mark, "raised")
        if name == "fldChar":
            return Run(_field_value(element))
        if name == "sym":
            code = chr(int(attribute(element, "char"), 16) % 0xF000)
            return Run(
                _SYMBOLS.get(attribute(element, "font"), {}).get(
                    code, " " if code.isalnum() else code
                ),
                empty.look,
            )
        return Run(element.text or "" if name == "t" else _CHARACTERS.get(name, ""), empty.look)


def _note(content: Parts, mark: str | None) -> Parts:
    """A note to which nothing refers does not show."""
    text = "\n".join(part.text for part in content if isinstance(part, Text))
    tables = (part for part in content if isinstance(part, Table))
    return [Text("note", f"{mark} {text}"), *tables] if mark else []


def _field_value(field: Element) -> str:
    """That of an old form's box or list, which no run holds."""
    if (box := field.find("*/{*}checkBox")) is not None:
        states = [*box.iterchildren("{*}checked"), *box.iterchildren("{*}default")]
        return "☒ " if states and attribute(states[0], "val") not in ("0", "false") else "☐ "
    entries = [attribute(each, "val") for each in field.iterfind("*/{*}ddList/{*}listEntry")]
    chosen = int(attribute(field.find("*/{*}ddList/{*}result"), "val", "0"))
    return "".join(entries[chosen : chosen + 1])


def _number(element: Element | None, group: str, name: str) -> int:
    found = None if element is None else element.find(f"{{*}}{group}/{{*}}{name}")
    return int(attribute(found, "val", "0"))
