"""A table of scores in Markdown, CSV or LaTeX. In each, a text stays text."""

import csv
import io
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tabulate import tabulate

from claimseek.storage.cells import inert

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[*"}  # A row's end would take either as its argument.
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
    | {"±": r"$\pm$", "χ": r"$\chi$", "²": "$^2$"}
)
_MARKDOWN = str.maketrans({sign: f"\\{sign}" for sign in "\\|<*[`"} | {"\n": " "})


class Format(StrEnum):
    """The forms that a table can take."""

    MARKDOWN = "markdown"
    CSV = "csv"
    LATEX = "latex"


class Figures(NamedTuple):
    """Numbers in one cell. In CSV, each has a column: the cell's, followed by its key."""

    text: str
    numbers: dict[str, float]

    def __str__(self) -> str:
        return self.text


def score(value: float, deviation: float | None = None, *, signed: bool = False) -> Figures:
    """A score or a difference, to three places."""
    text = f"{value:+.3f}" if signed else f"{value:.3f}"
    if deviation is None:
        return Figures(text, {"": value})
    return Figures(f"{text} ± {deviation:.3f}", {"": value, " deviation": deviation})


def interval(low: float, high: float, *, signed: bool = False) -> Figures:
    """The two ends of an interval."""
    text = " to ".join(str(score(end, signed=signed)) for end in (low, high))
    return Figures(text, {" low": low, " high": high})


def format_table(
    header: Sequence[str], rows: Sequence[Sequence[object]], form: Format = Format.MARKDOWN
) -> str:
    """The table, ending in a line break. In LaTeX, it needs the package booktabs."""
    if form is Format.CSV:
        return _csv(header, rows)
    escapes = _LATEX if form is Format.LATEX else _MARKDOWN
    top, *body = ([str(cell).translate(escapes) for cell in row] for row in (header, *rows))
    if form is Format.MARKDOWN:
        return tabulate(body, top, tablefmt="github", disable_numparse=True) + "\n"
    first, *rest = (" & ".join(row) + r" \\" for row in (top, *body))
    start = rf"\begin{{tabular}}{{{'l' * len(top)}}}"
    lines = start, r"\toprule", first, r"\midrule", *rest, r"\bottomrule", r"\end{tabular}"
    return "\n".join(lines) + "\n"


def _csv(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    records = [
        {
            (at, ending): value
            for at, cell in enumerate(row)
            for ending, value in _values(cell).items()
        }
        for row in rows
    ]
    found = dict.fromkeys(column for record in records for column in record)
    columns = [
        column
        for at in range(len(header))
        for column in [each for each in found if each[0] == at] or [(at, "")]
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writerow({(at, ending): inert(header[at] + ending) for at, ending in columns})
    writer.writerows(records)
    return text.getvalue()


def _values(cell: object) -> dict[str, object]:
    if isinstance(cell, Figures):
        return {ending: float(f"{number:.4g}") for ending, number in cell.numbers.items()}
    return {} if cell == "" else {"": inert(cell)}
