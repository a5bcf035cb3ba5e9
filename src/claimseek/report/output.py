"""Where the results of `claimseek check` go."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path

from claimseek.claims.drafts import Draft
from claimseek.console import emit
from claimseek.records import Page
from claimseek.report import terminal
from claimseek.report.check_page import check_page
from claimseek.report.claim_review import claim_reviews
from claimseek.report.json_lines import result_json
from claimseek.report.sharing import file_link, public_name
from claimseek.report.spreadsheet import csv_lines
from claimseek.results import Result
from claimseek.storage.atomic import write_text


class Output:
    """Standard output in one `form`, and perhaps an HTML file.

    `share` gives a result as other people may see it, from the pages that it quotes. Nothing
    above the sources' `folders` is named.
    """

    def __init__(
        self,
        form: str,
        html: Path | None,
        name: str,
        draft: Draft | None,
        share: Callable[[Result, Mapping[str, Page]], Result],
        folders: Sequence[str],
        *,
        quotes_files: bool,
    ) -> None:
        self._form, self._html, self._draft = form, html, draft
        self._name = "Standard input" if name == "-" else public_name(name, ())
        self._share, self._quotes_files = share, quotes_files
        self._folders = folders
        self._shared: list[Result] = []
        self._pages: dict[str, Page] = {}

    def write(self, checked: Iterable[tuple[Result, Mapping[str, Page]]]) -> None:
        """Print each result as it comes."""
        self._print(starmap(self._keep, checked))
        if self._html:
            link = partial(file_link, report=self._html, folders=self._folders)
            page = check_page(self._name, self._draft, self._shared, self._pages, link)
            write_text(self._html, page)

    def _keep(self, result: Result, pages: Mapping[str, Page]) -> Result:
        if self._html or self._form == "claimreview":
            self._shared.append(self._share(result, pages))
            self._pages.update(pages)
        return self._shared[-1] if self._form == "claimreview" else result

    def _print(self, results: Iterator[Result]) -> None:
        if self._form == "json":
            for result in results:
                emit(result_json(result))
        elif self._form == "csv":
            for line in csv_lines(results):
                emit(line, newline=False)
        elif self._form == "claimreview":
            emit(claim_reviews(results, self._name, quotes_files=self._quotes_files))
        else:
            terminal.print_results(results)
