"""`make compare`: paired tests between two experiments."""

from typing import Annotated

import typer
from tabulate import tabulate

from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.evaluation.comparison import Difference, compare
from claimseek.evaluation.outcomes import EvidenceOutcome, LabelOutcome, Outcome, parse_outcomes
from scripts.results import read_file
from stages._shell import run

_TASKS: dict[str, tuple[type[Outcome], str | None]] = {
    "detection": (LabelOutcome, CHECKABILITY.positive),
    "evidence": (EvidenceOutcome, None),
    "verification": (LabelOutcome, None),
    "nli": (LabelOutcome, None),
    "check": (LabelOutcome, None),
}
_HEADER = ("task", "split", "n", "measure", "A", "B", "B - A", "95% interval")
_TEST_HEADER = ("only A", "only B", "χ²", "p")


def main(
    a: Annotated[str, typer.Argument(help="An experiment, a git revision, or `workspace`.")],
    b: str,
    task: Annotated[str | None, typer.Option(help=", ".join(_TASKS))] = None,
    seeds: Annotated[str, typer.Option(help="Compare A-<seed> and B-<seed> over these.")] = "",
) -> None:
    """Compare each task whose outcomes differ, by McNemar's test and a bootstrap interval."""
    if not (a and b) or (task and task not in _TASKS):
        raise ClaimseekError(f"give A=… B=…, and as TASK, if any, one of {', '.join(_TASKS)}")
    endings = [f"-{seed}" for seed in seeds.replace(",", " ").split()] or [""]
    rows = []
    for name in [task] if task else _TASKS:
        kind, positive = _TASKS[name]
        path = f"metrics/claims/{name}.csv"
        try:
            runs = [[parse_outcomes(read_file(path, r + e), kind) for e in endings] for r in (a, b)]
        except ClaimseekError:
            if task or name != "check":
                raise
            continue  # Older runs have no such stage.
        if task or (all(side[0] for side in runs) and runs[0] != runs[1]):
            try:
                rows += [(name, *_cells(each)) for each in compare(runs[0], runs[1], positive)]
            except ClaimseekError as error:
                raise ClaimseekError(f"{name}: {error}; TASK=… compares one task alone") from None
    if not rows:
        typer.echo(f"{a} and {b} differ in no claim that can be scored.")
        return
    table = tabulate(rows, _HEADER + _TEST_HEADER, tablefmt="github", disable_numparse=True)
    typer.echo(f"A = {a}, B = {b}\n\n{table}")


def _cells(difference: Difference) -> tuple[object, ...]:
    split, n, measure, a, b, (low, high), tests = difference
    scores = f"{a:.3f}", f"{b:.3f}", f"{b - a:+.3f}", f"{low:+.3f} to {high:+.3f}"
    cells = [(str(t.only_a), str(t.only_b), f"{t.chi_squared:.2f}", f"{t.p:.2g}") for t in tests]
    tested = [", ".join(own[column] for own in cells) for column in range(len(_TEST_HEADER))]
    return split, n, measure, *scores, *tested


if __name__ == "__main__":
    run(main)
