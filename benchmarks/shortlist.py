"""What the shortlist costs `claimseek evidence` in complete evidence, on WiCE's dev claims."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.speed.evidence import is_complete, our_evidence, write_claims
from benchmarks.speed.inputs import wice_claims
from benchmarks.speed.race import empty_cache, timed
from stages._shell import run

_RUNS = {
    "the defaults": (True, []),
    "without the text before the claim": (False, []),
    "`shortlist.factor=null`": (True, ["--set=shortlist.factor=null"]),
}


def main(count: int = 306) -> None:
    """Each run is a whole process, with an empty cache."""
    claims = wice_claims(count)
    typer.echo(f"| on {len(claims)} claims | complete | seconds |\n" + "| --- " * 3 + "|")
    for name, (with_context, options) in _RUNS.items():
        with TemporaryDirectory() as folder, empty_cache():
            path = write_claims(Path(folder), claims, with_context=with_context)
            seconds, evidence = timed(partial(our_evidence, path, *options))
        share = sum(map(is_complete, claims, evidence)) / len(claims)
        typer.echo(f"| {name} | {share:.1%} | {seconds:.0f} |")


if __name__ == "__main__":
    run(main)
