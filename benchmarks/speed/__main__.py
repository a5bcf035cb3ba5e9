"""Run the benchmarks, and print their table."""

from pkgutil import resolve_name
from typing import Annotated

import typer

from claimseek.errors import ClaimseekError
from stages._shell import run

_BENCHMARKS = {
    "evidence": "evidence:measure",
    "embedding": "embedding:measure",
    "nli": "nli:measure",
    "causal": "causal:measure",
    "training": "training:measure",
    "claim": "one_claim:measure",
    "check": "reruns:check_again",
    "experiment": "reruns:experiment",
}


def main(
    names: Annotated[list[str] | None, typer.Argument(help=", ".join(_BENCHMARKS))] = None,
    rounds: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    """Each row is printed as soon as it is known."""
    if unknown := set(names or ()) - set(_BENCHMARKS):
        raise ClaimseekError(f"{min(unknown)} is none of {', '.join(_BENCHMARKS)}")
    typer.echo("| work | beside | its seconds | ours | ratio | quality |\n" + "| --- " * 6 + "|")
    for name in names or _BENCHMARKS:
        for work, peer, theirs, ours, quality in resolve_name(f"{__package__}.{_BENCHMARKS[name]}")(
            rounds
        ):
            times = f"{theirs:.1f} | {ours:.1f} | {theirs / ours:.1f}×"
            typer.echo(f"| {work} | {peer} | {times} | {quality} |")


if __name__ == "__main__":
    run(main)
