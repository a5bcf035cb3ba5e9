"""Which paragraphs are a table's caption."""

from collections.abc import Sequence

from claimseek.documents.pdf.layout import Column
from claimseek.documents.pdf.paragraphs import Paragraph
from claimseek.documents.pdf.shapes import Box, centre
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import is_ended
from claimseek.documents.tables.captions import gives_units, is_numbered

_MOST_PARAGRAPHS, _MOST_LINES = 4, 8
_FARTHEST_EMS = 3


def captions_of(blocks: Column) -> dict[Grid, list[Paragraph]]:
    """A numbered caption goes to the nearer table, with the title and the units that follow it."""
    captions: dict[Grid, list[Paragraph]] = {}
    tables = [(at, block) for at, block in enumerate(blocks) if isinstance(block, Grid)]
    taken: set[Paragraph] = set()
    for at, table in tables:
        above = [each for each in _adjoining(table, blocks[:at][::-1]) if each not in taken]
        below = _adjoining(table, blocks[at + 1 :])[:1]
        numbered = next((n for n, each in enumerate(above) if is_numbered(each.text)), None)
        if numbered is not None:
            captions[table] = above[numbered::-1]
        elif below and is_numbered(below[0].text) and not _heads_the_next(blocks[at:]):
            captions[table] = [*_title(table, above), *below]
        else:
            captions[table] = _title(table, above)
        taken.update(captions[table])
    return captions


def _adjoining(table: Grid, blocks: Column) -> list[Paragraph]:
    """The short paragraphs that lead away from a table without a large gap."""
    found: list[Paragraph] = []
    last = Box.around([table])
    for block in blocks[:_MOST_PARAGRAPHS]:
        if isinstance(block, Grid) or len(block.lines) > _MOST_LINES or block.kind == "note":
            break
        box = Box.around(block.lines)
        if max(box.top - last.bottom, last.top - box.bottom) > _FARTHEST_EMS * block.size:
            break
        found.append(block)
        last = box
    return found


def _heads_the_next(blocks: Column) -> bool:
    """Whether the caption after a table is nearer to the table that follows."""
    table, caption, *rest = blocks[: _MOST_PARAGRAPHS + 2]
    if not isinstance(caption, Paragraph) or not any(isinstance(each, Grid) for each in rest):
        return False
    gap_below = rest[0].lines[0].top - caption.lines[-1].bottom
    return gap_below < caption.lines[0].top - table.lines[-1].bottom


def _title(table: Grid, above: Sequence[Paragraph]) -> list[Paragraph]:
    """A line of units, and a line that is centred over the table. A heading stays a heading."""
    title: list[Paragraph] = []
    for paragraph in above[:2]:
        line, text = paragraph.lines[0], paragraph.text
        is_units = text[0] in "([" and text[-1] in ")]" and gives_units(text)
        is_centred = abs(centre(line) - centre(table)) < 2 * line.size < line.left - table.left
        if paragraph.kind != "paragraph" or is_ended(text) or not (is_units or is_centred):
            break
        title.insert(0, paragraph)
    return title
