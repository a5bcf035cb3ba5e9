"""Results as CSV, a row for each sentence."""

import csv
import io
from collections.abc import Iterable, Iterator

from claimseek.report.last_word import DECISION_COLUMNS, LastWord
from claimseek.report.overview import leading_quotes
from claimseek.results import Result
from claimseek.storage.cells import inert

_FIELDS = (
    *("id", "claim", "checked_as", "start", "end", "language", "checkable"),
    *("verdict", "label", "confidence", "reason"),
)
_COLUMNS = (
    *_FIELDS,
    *("unsupported_parts", "quotes", "quoted_sources", "problems", "fetched"),
    *("quoted_pages", "quoted_locations"),
)


def csv_lines(results: Iterable[Result], last_word: LastWord | None = None) -> Iterator[str]:
    """The header, and then each row as its result comes. A list has a line for each item."""
    columns = _COLUMNS + (DECISION_COLUMNS if last_word else ())
    yield "\ufeff" + _line(columns)  # Without the mark, Excel does not read UTF-8.
    for result in results:
        quotes = leading_quotes(result)
        lists = (
            result.unsupported_parts,
            [" ".join(quote.quote.split()) for quote in quotes],
            [quote.source for quote in quotes],
            [f"{problem.source}: {problem.reason}" for problem in result.problems],
            [f"{q.source}: {q.fetched.isoformat()}" for q in quotes if q.fetched],
            [str(quote.page or "") for quote in quotes if any(q.page for q in quotes)],
            [quote.location or "" for quote in quotes if any(q.location for q in quotes)],
        )
        cells = [*(getattr(result, name) for name in _FIELDS), *map("\n".join, lists)]
        yield _line(cells + (last_word.cells(result) if last_word else []))


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(inert, cells))
    return line.getvalue()
