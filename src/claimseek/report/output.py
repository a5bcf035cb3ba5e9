"""Where the results of `claimseek check` go."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from claimseek.console import emit
from claimseek.errors import ClaimseekError
from claimseek.records import Page
from claimseek.report import terminal
from claimseek.report.check_page import check_page
from claimseek.report.claim_review import claim_reviews
from claimseek.report.json_lines import result_json
from claimseek.report.spreadsheet import csv_lines
from claimseek.results import Result
from claimseek.storage.atomic import write_text


class Output:
    """Standard output in one `form`, and perhaps an HTML file, which is checked beforehand."""

    def __init__(self, form: str, html: Path | None, name: str, document: Page | None) -> None:
        self._form, self._html, self._document = form, html, document
        self._name = "Standard input" if name == "-" else name
        if html is None:
            return
        folder = next(parent for parent in html.resolve().parents if parent.exists())
        if html.is_dir() or not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise ClaimseekError(f"--html {html}: no file can be written there")

    def write(self, checked: Iterable[tuple[Result, dict[str, Page]]]) -> list[Result]:
        """Print each result as it comes."""
        results: list[Result] = []
        pages: dict[str, Page] = {}

        def kept() -> Iterator[Result]:
            for result, quoted in checked:
                results.append(result)
                pages.update(quoted)
                yield result

        self._print(kept())
        if self._html:
            write_text(self._html, check_page(self._name, self._document, results, pages))
        return results

    def _print(self, results: Iterator[Result]) -> None:
        if self._form == "json":
            for result in results:
                emit(result_json(result))
        elif self._form == "csv":
            for line in csv_lines(results):
                emit(line, newline=False)
        elif self._form == "claimreview":
            emit(claim_reviews(results, self._name))
        else:
            terminal.print_results(results)
