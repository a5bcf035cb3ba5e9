"""Checked answers as one HTML page, the worst first."""

from collections.abc import Iterator
from pathlib import Path

from claimseek.records import AnswerRow, BadRow
from claimseek.report.answer_overview import Totals, badness, citation_fault, marked
from claimseek.report.overview import LOOKS, leading_quotes
from claimseek.report.templating import render
from claimseek.results import Answer, Result
from claimseek.storage.atomic import write_text


class AnswersPage:
    """Keeps of each answer only what the page shows. It has no script."""

    def __init__(self, path: Path, title: str) -> None:
        self._path, self._title = path, title
        self._entries: list[tuple[tuple[bool, float, int], str]] = []

    def add(self, row: AnswerRow | BadRow, answer: Answer) -> None:
        """One more answer."""
        if isinstance(row, BadRow):
            # The reason names the file as it was given, perhaps with its folders.
            error = row.reason[max(row.reason.find(self._title), 0) :]
            row, answer = (
                AnswerRow(id=row.id, answer=""),
                answer.model_copy(update={"error": error}),
            )
        entry = render(
            "answer.html",
            answer=answer,
            question=row.question,
            stretches=_stretches(row.answer, answer),
            looks=LOOKS,
            marked=marked,
            quotes=leading_quotes,
            citation_fault=citation_fault,
        )
        self._entries.append((badness(answer), entry))

    def close(self, totals: Totals) -> None:
        """Write the page."""
        self._entries.sort(key=lambda each: each[0], reverse=True)
        entries = (entry for _, entry in self._entries)
        page = render("answers.html", title=self._title, totals=totals, entries=entries)
        write_text(self._path, page)


def _stretches(text: str, answer: Answer) -> Iterator[str | Result]:
    """The answer's text, with its claims in their places."""
    done = 0
    for claim in answer.claims:
        if claim.verdict and claim.start is not None and claim.end and claim.start >= done:
            yield from (text[done : claim.start], claim)
            done = claim.end
    yield text[done:]
