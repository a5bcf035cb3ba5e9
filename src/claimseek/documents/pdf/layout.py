"""From a sheet to its paragraphs and tables, in reading order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from claimseek.documents.pdf.columns import Item, columns_of
from claimseek.documents.pdf.paragraphs import Paragraph, paragraphs_of
from claimseek.documents.pdf.shapes import Line, Phrase, Rules, Sheet, lines_of
from claimseek.documents.pdf.tables.aligned import with_aligned_tables
from claimseek.documents.pdf.tables.grid import Grid
from claimseek.documents.pdf.tables.ruled import with_ruled_tables
from claimseek.documents.pdf.wording import is_long

Column = list[Paragraph | Grid]


def body_size(phrases: Iterable[Phrase]) -> float:
    """The size of type that most prose has."""
    sizes: Counter[float] = Counter()
    for phrase in phrases:
        sizes[round(phrase.size, 1)] += len(phrase.text) if is_long(phrase) else 1
    return max(sizes, key=sizes.__getitem__, default=0)


def laid_out(sheet: Sheet, body: float) -> Iterator[Column]:
    """Its columns. `body` is the document's size of type."""
    items = with_ruled_tables(sheet.phrases, sheet.rules)
    figures = [box for box in sheet.pictures if not any(map(box.holds, sheet.phrases))]
    for column in columns_of(items, [*sheet.rules.across, *figures]):
        blocks: Column = []
        for is_text, group in groupby(_with_tables(column, sheet.rules), _is_a_line):
            found = list(group)
            lines = [each for each in found if isinstance(each, Line)]
            blocks += paragraphs_of(lines, sheet.page, sheet.rules, body) if is_text else []
            blocks += (each for each in found if isinstance(each, Grid))
        yield blocks


def _is_a_line(item: Line | Grid) -> bool:
    return isinstance(item, Line)


def _with_tables(column: Sequence[Item], rules: Rules) -> Iterator[Line | Grid]:
    for _, group in groupby(sorted(column, key=attrgetter("top")), type):
        items = list(group)
        yield from (item for item in items if isinstance(item, Grid))
        phrases = [item for item in items if isinstance(item, Phrase)]
        yield from with_aligned_tables(lines_of(phrases), rules)
