"""Checked answers, for people at a terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from claimseek.console import harmless
from claimseek.records import AnswerRow, BadRow
from claimseek.report.answer_overview import Totals, badness, faults, marked
from claimseek.report.overview import leading_quotes
from claimseek.results import Answer

_SHOWN = 5


class WorstAnswers:
    """Prints the few worst, and then the totals."""

    def __init__(self) -> None:
        self._worst: list[tuple[AnswerRow | BadRow, Answer]] = []
        self._with_faults = 0

    def add(self, row: AnswerRow | BadRow, answer: Answer) -> None:
        """One more answer."""
        is_wrongly_cited = not all(each.holds for each in answer.citations)
        if not answer.error and (is_wrongly_cited or not answer.passed):
            self._with_faults += 1
            self._worst.append((row, answer))
            self._worst.sort(key=lambda each: badness(each[1]), reverse=True)
            del self._worst[_SHOWN:]

    def close(self, totals: Totals) -> None:
        """Print it all."""
        console = Console(highlight=False)
        for row, answer in self._worst:
            outcome = ("passed", "bold") if answer.passed else ("did not pass", "bold red")
            question = row.question if isinstance(row, AnswerRow) else None
            name, risk = harmless(answer.id), f" (risk {int(100 * (answer.risk or 0))}%)"
            console.print(Text.assemble((f"{name}: ", "bold"), outcome, risk))
            asked = [(Text(harmless(question)), 2)] if question else []
            for text, indent in (*asked, *_lines(answer)):
                for line in text.wrap(console, console.width - indent):
                    line.rstrip()
                    console.print(Text(" " * indent) + line)
            console.print()
        if more := self._with_faults - len(self._worst):
            console.print(f"And {more:,} more, which --html and --json show.")
        console.print(Text(str(totals)))


def _lines(answer: Answer) -> Iterator[tuple[Text, int]]:
    for claim, said in faults(answer):
        style = "bold underline" * (claim in answer.unsupported)
        yield (
            Text.assemble("› ", *((harmless(w), style * is_bad) for w, is_bad in marked(claim))),
            2,
        )
        if claim.checked_as not in (None, claim.claim) and claim in answer.unsupported:
            yield Text(harmless(f"Checked as: {claim.checked_as}")), 4
        yield from ((Text(harmless(line)), 4) for line in said)
        for quote in leading_quotes(claim)[:1] if claim in answer.unsupported else ():
            yield Text(harmless(f"{quote.source}: “{' '.join(quote.quote.split())}”"), "italic"), 4
