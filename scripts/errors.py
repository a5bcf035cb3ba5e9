"""`make errors`: a detector's errors, or what a second one fixed and broke, claim by claim."""

from typing import Annotated

import typer

from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.evaluation.outcomes import LabelOutcome, parse_outcomes
from claimseek.evaluation.transitions import errors, transitions
from claimseek.report.terminal import print_claim_groups
from scripts.results import claim_texts, read_file, summary_texts
from stages._shell import run


def main(
    a: Annotated[str, typer.Argument(help="An experiment, a git revision, or `workspace`.")],
    b: Annotated[str | None, typer.Argument(help="Another, such as one with context.")] = None,
) -> None:
    """List the claims of each split with the last run's context, and end with their counts."""
    if not a:
        raise ClaimseekError("give A=…, and to see what another run changed, B=…")
    names = [a, b] if b else [a]
    runs = [
        parse_outcomes(read_file("metrics/claims/detection.csv", n), LabelOutcome) for n in names
    ]
    positive = str(CHECKABILITY.positive)
    groups = transitions(runs[0], runs[1], positive) if b else errors(runs[0], positive)
    claims, summaries = claim_texts(names[-1]), summary_texts(names[-1])
    texts = {id_: (id_, text, summaries[id_]) for id_, text in claims.items()}
    print_claim_groups(
        {
            f"{split}: {kind}": [texts[row.id] for row in rows if row.split == split]
            for split in dict.fromkeys(row.split for row in runs[0])
            for kind, rows in groups.items()
        }
    )


if __name__ == "__main__":
    run(main)
