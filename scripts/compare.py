"""`make compare`: paired tests between two experiments."""

from typing import Annotated

import typer

from claimseek.errors import ClaimseekError
from claimseek.evaluation.comparison import Difference, as_the_majority, compare
from claimseek.report.tables import Format, format_table, interval, score
from scripts.results import TASKS, chosen_tasks, read_outcomes
from stages._shell import run

_HEADER = ("task", "split", "n", "measure", "A", "B", "B - A", "95% interval")
_TEST_HEADER = ("only A", "only B", "χ²", "p")
_MAJORITY = "majority"


def main(
    a: Annotated[str, typer.Argument(help="An experiment, a revision, `workspace` or `majority`.")],
    b: str,
    task: Annotated[str | None, typer.Option(help=", ".join(TASKS))] = None,
    seeds: Annotated[str, typer.Option(help="Compare A-<seed> and B-<seed> over these.")] = "",
    form: Annotated[Format, typer.Option("--format")] = Format.MARKDOWN,
) -> None:
    """Compare each task whose outcomes differ, by McNemar's test and a bootstrap interval."""
    if not (a and b):
        raise ClaimseekError("give A=… and B=…")
    endings = [f"-{seed}" for seed in seeds.replace(",", " ").split()] or [""]
    rows, shared = [], []
    for name in chosen_tasks(task):
        of_b = [read_outcomes(name, b + end) for end in endings]
        if a == _MAJORITY:
            of_a = list(map(as_the_majority, of_b))
        else:
            of_a = [read_outcomes(name, a + end) for end in endings]
        if not all(of_a + of_b):
            continue
        shared.append(name)
        if task or of_a != of_b:
            try:
                rows += [(name, *_cells(d)) for d in compare(of_a, of_b, TASKS[name].positive)]
            except ClaimseekError as error:
                raise ClaimseekError(f"{name}: {error}; TASK=… compares one task alone") from None
    if not shared:
        raise ClaimseekError(f"{a} and {b} have not both scored {task or 'any one task'}")
    if not rows:
        typer.echo(f"{a} and {b} differ in no claim that can be scored.")
        return
    if form is Format.MARKDOWN:
        typer.echo(f"A = {a}, B = {b}\n")
    typer.echo(format_table(_HEADER + _TEST_HEADER, rows, form), nl=False)


def _cells(difference: Difference) -> tuple[object, ...]:
    split, n, measure, a, b, ends, tests = difference
    scores = score(a), score(b), score(b - a, signed=True), interval(*ends, signed=True)
    cells = [(str(t.only_a), str(t.only_b), f"{t.chi_squared:.2f}", f"{t.p:.2g}") for t in tests]
    tested = [", ".join(own[column] for own in cells) for column in range(len(_TEST_HEADER))]
    return split, n, measure, *scores, *tested


if __name__ == "__main__":
    run(main)
