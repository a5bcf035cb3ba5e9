"""From a PDF's blocks to a document's parts."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from claimseek.documents.parts import Table, Text
from claimseek.documents.pdf.flow import Block, JoinedTable
from claimseek.documents.pdf.hyphens import Joiner
from claimseek.documents.pdf.paragraphs import Paragraph
from claimseek.documents.pdf.phrases import BULLETS
from claimseek.documents.pdf.tables.beside import tables_beside

_DEEPEST_HEADING = 6


def parts_of(blocks: Sequence[Block]) -> Iterator[Text | Table]:
    """With whole words and no line breaks."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    joiner = Joiner("\n".join(paragraph.text for paragraph in paragraphs))
    sizes = sorted({round(each.size) for each in paragraphs if each.kind == "heading"})[::-1]
    for block in blocks:
        if isinstance(block, JoinedTable):
            yield from _table(block, joiner)
        else:
            level = sizes.index(round(block.size)) + 1 if block.kind == "heading" else 1
            yield _text(block, joiner)._replace(level=min(level, _DEEPEST_HEADING))


def _text(paragraph: Paragraph, joiner: Joiner) -> Text:
    first, *rest = (line.text for line in paragraph.lines)
    lines = joiner.lines([first.lstrip(BULLETS + " "), *rest])
    page_breaks = tuple(
        offset
        for offset, pages in zip(
            accumulate(map(len, lines)), pairwise(paragraph.pages), strict=False
        )
        for _ in range(*pages)
    )
    return Text(paragraph.kind, "".join(lines), page=paragraph.pages[0], page_breaks=page_breaks)


def _table(table: JoinedTable, joiner: Joiner) -> Iterator[Text | Table]:
    """Without a header, its rows are plain lines."""
    caption, page = joiner.text(table.caption), table.pages[0]
    if table.header:
        rows = [[joiner.text(cell) for cell in row] for row in (*table.header, *table.body)]
        count = len(table.header)
        for own in tables_beside(rows[:count], rows[count:], table.last.columns):
            yield Table([row[own] for row in rows], count, caption, [page] * count + table.pages)
    else:
        lines = filter(None, [caption, *map(joiner.text, table.last.plain)])
        yield from (Text("paragraph", line, page=page) for line in lines)
