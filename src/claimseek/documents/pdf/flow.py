"""Joining the paragraphs and tables that go on in the next column or on the next page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from claimseek.documents.pdf.captions import captions_of
from claimseek.documents.pdf.layout import Column
from claimseek.documents.pdf.paragraphs import Paragraph, is_alike
from claimseek.documents.pdf.shapes import overlap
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


@dataclass
class JoinedTable:
    """A table with the rows of all its pages."""

    last: Grid
    caption: str
    header: list[list[str]]
    body: list[list[str]]
    pages: list[int]
    """The page of each row of the body."""


Block = Paragraph | JoinedTable


def flowed(sheets: Iterable[tuple[int, Sequence[Column]]]) -> list[Block]:
    """What interrupts a paragraph, such as a table or footnotes, comes after it."""
    blocks: list[Block] = []
    for page, columns in sheets:
        captions = captions_of([block for column in columns for block in column])
        in_captions = {paragraph for caption in captions.values() for paragraph in caption}
        for column in columns:
            start, sizes_seen = len(blocks), list[float]()
            for block in column:
                if isinstance(block, Grid):
                    caption = "\n".join(paragraph.text for paragraph in captions[block])
                    _add_table(blocks, block, caption, page, is_first=not sizes_seen)
                elif block not in in_captions:
                    is_first = not any(is_alike(size, block.size) for size in sizes_seen)
                    is_resumed = len(blocks) > start and goes_on(block.text)
                    earlier = _left_open(blocks, block) if is_first or is_resumed else None
                    if earlier and (is_first or earlier not in column):
                        earlier.lines += block.lines
                        earlier.pages += block.pages
                        earlier.is_full = block.is_full
                    else:
                        blocks.append(block)
                    sizes_seen += [] if _CONTINUED.match(block.lines[-1].text) else [block.size]
    return blocks


def _left_open(blocks: Sequence[Block], paragraph: Paragraph) -> Paragraph | None:
    """The paragraph that this one is the rest of."""
    if paragraph.kind in ("heading", "item") or paragraph.lines[0].phrases[0].marked:
        return None
    is_mid_sentence = goes_on(paragraph.text)
    for block in reversed(blocks[-_FARTHEST_BACK:]):
        if isinstance(block, JoinedTable):
            continue
        if block.pages[-1] < paragraph.pages[0] - _MOST_PAGES_ON:
            break
        if block.kind == "heading" and not is_mid_sentence:
            break
        is_its_like = is_alike(block.size, paragraph.size) and block.kind != "heading"
        is_aside = _FIGURE_CAPTION.match(block.text) or not is_long(block.lines[0])
        if is_its_like and (block.kind == "note") == (paragraph.kind == "note"):
            if not is_aside and _runs_into(block, paragraph):
                return block
            if not (is_mid_sentence and is_aside):
                break
    return None


def _runs_into(block: Paragraph, paragraph: Paragraph) -> bool:
    last, (first, *rest) = block.lines[-1], paragraph.lines
    if goes_on(first.text):
        return block.is_full or not is_ended(last.text)
    is_indented = bool(rest) and first.left > rest[0].left + 0.6 * first.size
    is_a_caption = is_numbered(first.text) or _FIGURE_CAPTION.match(first.text)
    is_prose = is_long(first) or is_ended(paragraph.text)
    is_open = block.is_full and not is_ended(last.text)
    return is_open and is_prose and not (is_indented or is_a_caption or first.bold > last.bold)


def _add_table(blocks: list[Block], grid: Grid, caption: str, page: int, *, is_first: bool) -> None:
    before = _table_at_the_end(blocks, page) if is_first else None
    is_said_to_go_on = any(map(_CONTINUED.match, caption.split("\n")))
    if before and (is_said_to_go_on or caption in ("", before.caption)):
        is_repeated = bool(grid.header) and grid.header == before.header
        is_headless = not grid.header or grid.is_header_assumed
        rows = (
            grid.body if is_repeated else _in_columns_of(before.last, grid) if is_headless else []
        )
        if rows and before.header:
            before.body += rows
            before.pages += [page] * len(rows)
            before.last = grid if is_repeated else before.last
            return
        caption = before.caption if is_said_to_go_on else caption
    blocks.append(JoinedTable(grid, caption, grid.header, grid.body, [page] * len(grid.body)))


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
