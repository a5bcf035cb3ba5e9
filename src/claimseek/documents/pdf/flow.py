"""Joining the paragraphs and tables that go on in the next column or on the next page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from claimseek.documents.pdf.captions import captions_of
from claimseek.documents.pdf.layout import Column
from claimseek.documents.pdf.paragraphs import Paragraph
from claimseek.documents.pdf.shapes import Sheet, is_alike, overlap
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.wording import goes_on, is_ended, is_long
from claimseek.documents.tables.captions import is_numbered

_CONTINUED = regex.compile(
    r"(?ir)\b(?:continued|cont['\u2019]?d|cont\.|fortsetzung|suite)"
    r"(?: (?:from|on) [\w ]+ page)?[.)\]]*$"
)
_FIGURE_CAPTION = regex.compile(r"(?i)(?:figure|fig\.|chart|source|note)s? ?[\d.]*[.:]")
_FARTHEST_BACK = 200
_MOST_PAGES_ON = 3
_LOW_SHARE = 0.65


@dataclass
class JoinedTable:
    """A table with the rows of all its pages."""

    last: Grid
    caption: str
    header: list[list[str]]
    body: list[list[str]]
    pages: list[int]
    """The page of each row of the body."""
    is_low: bool
    """Whether it ends so low on its page that it may have run out of room."""


Block = Paragraph | JoinedTable


def flowed(sheets: Iterable[tuple[Sheet, Sequence[Column]]]) -> list[Block]:
    """What interrupts a paragraph, such as a table or footnotes, comes after it."""
    blocks: list[Block] = []
    for sheet, columns in sheets:
        captions = captions_of([block for column in columns for block in column])
        in_captions = {paragraph for caption in captions.values() for paragraph in caption}
        for column in columns:
            above: Column = []
            for block in (each for each in column if each not in in_captions):
                if isinstance(block, Grid):
                    caption = "\n".join(paragraph.text for paragraph in captions[block])
                    _add_table(blocks, block, caption, sheet, is_first=not above)
                else:
                    _add_paragraph(blocks, block, above)
                above += [] if _CONTINUED.match(block.lines[-1].text) else [block]
    return blocks


def _add_paragraph(blocks: list[Block], paragraph: Paragraph, above: Column) -> None:
    """`above` is what its column has before it."""
    is_first = not any(
        isinstance(each, Paragraph) and is_alike(each.size, paragraph.size) for each in above
    ) or (len(above) == 1 and paragraph.text[0].isdigit() and _is_a_scrap(above[0]))
    earlier = _left_open(blocks, paragraph, above) if is_first or goes_on(paragraph.text) else None
    if earlier and earlier not in above:
        earlier.lines += paragraph.lines
        earlier.pages += paragraph.pages
        earlier.is_full = paragraph.is_full
    else:
        blocks.append(paragraph)


def _is_a_scrap(block: Block | Grid) -> bool:
    """Whether it is one line that is no sentence, as a running head that occurs only once is."""
    if not isinstance(block, Paragraph) or block.kind != "paragraph":
        return False
    return len(block.lines) == 1 and not is_ended(block.text)


def _left_open(blocks: Sequence[Block], paragraph: Paragraph, above: Column) -> Paragraph | None:
    """The paragraph that this one is the rest of."""
    if paragraph.kind in ("heading", "item") or paragraph.lines[0].phrases[0].marked:
        return None
    is_mid_sentence = goes_on(paragraph.text)
    for block in reversed(blocks[-_FARTHEST_BACK:]):
        if isinstance(block, JoinedTable) or (block in above[:1] and _is_a_scrap(block)):
            continue
        if block.pages[-1] < paragraph.pages[0] - _MOST_PAGES_ON:
            break
        if block.kind == "heading" and not is_mid_sentence:
            break
        is_its_like = is_alike(block.size, paragraph.size) and block.kind != "heading"
        is_aside = _FIGURE_CAPTION.match(block.lines[0].text) or not is_long(block.lines[0])
        if is_its_like and (block.kind == "note") == (paragraph.kind == "note"):
            if not is_aside and _runs_into(block, paragraph):
                return block
            if not (is_mid_sentence and is_aside):
                break
    return None


def _runs_into(block: Paragraph, paragraph: Paragraph) -> bool:
    last, (first, *rest) = block.lines[-1], paragraph.lines
    if block.pages[-1] == paragraph.pages[0] and first.top < last.top and overlap(first, last) > 0:
        return False  # A box higher up is no next column.
    if goes_on(first.text):
        return block.is_full or not is_ended(last.text)
    is_indented = bool(rest) and first.left > rest[0].left + 0.6 * first.size
    is_a_caption = is_numbered(first.text) or _FIGURE_CAPTION.match(first.text)
    is_open = block.is_full and not is_ended(last.text)
    return (
        is_open
        and not _is_a_scrap(paragraph)
        and not (is_indented or is_a_caption or first.bold > last.bold)
    )


def _add_table(
    blocks: list[Block], grid: Grid, caption: str, sheet: Sheet, *, is_first: bool
) -> None:
    page, (_, top, _, bottom) = sheet.page, sheet.box
    is_low = grid.bottom > top + _LOW_SHARE * (bottom - top)
    before = _table_at_the_end(blocks, page) if is_first else None
    is_said_to_go_on = any(map(_CONTINUED.match, caption.split("\n")))
    if before and (is_said_to_go_on or caption in ("", before.caption)):
        is_repeated = bool(grid.header) and grid.header == before.header
        is_headless = (not grid.header or grid.is_header_assumed) and (
            before.is_low or is_said_to_go_on
        )
        rows = (
            grid.body if is_repeated else _in_columns_of(before.last, grid) if is_headless else []
        )
        if rows and before.header:
            before.body += rows
            before.pages += [page] * len(rows)
            before.last, before.is_low = grid if is_repeated else before.last, is_low
            return
        caption = before.caption if is_said_to_go_on else caption
    blocks.append(
        JoinedTable(grid, caption, grid.header, grid.body, [page] * len(grid.body), is_low)
    )


def _table_at_the_end(blocks: Sequence[Block], page: int) -> JoinedTable | None:
    """The table that only its notes follow."""
    for at in range(len(blocks) - 1, max(len(blocks) - _FARTHEST_BACK, 0) - 1, -1):
        table = blocks[at]
        if isinstance(table, JoinedTable):
            are_notes = all(
                each.kind == "note"
                or each.size < 0.95 * table.last.size
                or (len(each.lines) == 1 and each.kind != "heading" and len(each.text) < 40)
                for each in blocks[at + 1 :]
                if isinstance(each, Paragraph)
            )
            return table if are_notes and table.pages[-1] >= page - 1 else None
    return None


def _in_columns_of(before: Grid, grid: Grid) -> list[list[str]]:
    """Its rows under the columns of the table before, if each of its own has its like there."""
    for shift in (0, before.columns[0].left - grid.columns[0].left):  # Margins may alternate.
        moved = [
            box._replace(left=box.left + shift, right=box.right + shift) for box in grid.columns
        ]
        likes = [
            [at for at, other in enumerate(before.columns) if overlap(box, other) > 0]
            for box in moved
        ]
        places = [like[0] for like in likes if len(like) == 1]
        if len(set(places)) == len(moved) > len(before.columns) / 2:
            return [
                [
                    dict(zip(places, row, strict=True)).get(at, "")
                    for at in range(len(before.columns))
                ]
                for row in [*grid.header, *grid.body]
            ]
    return []
