"""Run `check` on the half of the trials that nothing was fitted on."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer
from matplotlib.figure import Figure

from claimseek.check.checker import Checker
from claimseek.check.inputs import Claims, Sources
from claimseek.evaluation.calibration import Forecasts
from claimseek.records import Claim
from claimseek.results import Result
from shipped.verdicts import trials
from shipped.verdicts.swaps import swaps
from shipped.verdicts.tally import tally_table
from shipped.verdicts.trials import Marked
from stages._shell import run

_UNRELATED = 60


def main(pages: Path, plot: Path = Path("docs/reliability.png")) -> None:
    """PAGES is the folder of the pages that `page_claims/` is about."""
    checker = Checker()
    results: dict[str, Result] = {}

    def checked(claims: list[Claim]) -> list[Claim]:
        given = Claims.of_rows(claims)
        results.update(
            (each.id, each) for each, *_ in checker.check_claims(given, Sources(), detect=False)
        )
        return claims

    sets = {
        "pages": checked(trials.page_claims("score", pages)),
        "wice": checked(trials.wice("score")),
    }
    originals = [*sets["pages"], *sets["wice"]]
    passed = [
        claim for claim in originals if results[claim.id].verdict == claim.label == "supported"
    ]
    sets["swapped"] = checked([false.claim for each in passed for false in swaps(Marked(each))])
    sets["unrelated"] = checked(list(trials.unrelated(originals, _UNRELATED)))
    sets["pages, as one folder"] = checked(list(trials.among_others(sets["pages"][::4])))
    typer.echo(tally_table(sets, {name: str(each.verdict) for name, each in results.items()}))

    pairs = [(claim, results[claim.id]) for claims in sets.values() for claim in claims]
    exact = [
        claim.named_passages[quote.source][quote.start : quote.end] == quote.quote
        for claim, result in pairs
        for quote in result.evidence
    ]
    typer.echo(f"\n{sum(exact)} of {len(exact)} quotes equal text[start:end].")
    # The swapped and the unrelated claims are made up, and would flatter it.
    forecasts = _forecasts([(claim, results[claim.id]) for claim in originals])
    typer.echo(f"Calibration: {forecasts.metrics()['calibration']}")
    _plot_reliability(plot, forecasts)


def _forecasts(pairs: Sequence[tuple[Claim, Result]]) -> Forecasts:
    rated = [(r.confidence, r.verdict == c.label) for c, r in pairs if r.confidence is not None]
    chances, is_right = map(np.array, zip(*rated, strict=True))
    return Forecasts(chances, is_right, np.ones_like(is_right))


def _plot_reliability(path: Path, forecasts: Forecasts) -> None:
    figure = Figure(figsize=(4.6, 4.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="#a8a29e", linewidth=1)
    chances, shares, counts = zip(*forecasts.bins(), strict=True)
    axes.plot(chances, shares, marker="o", color="#166534", clip_on=False)
    for chance, share, count in zip(chances, shares, counts, strict=True):
        offset = (8, -11 if share > 0.05 else 5)
        axes.annotate(str(count), (chance, share), offset, textcoords="offset points")
    axes.set(
        xlim=(0, 1),
        ylim=(0, 1),
        xlabel="confidence",
        ylabel="share of verdicts that are right",
    )
    axes.set_title("Beside each dot, its number of claims", fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


if __name__ == "__main__":
    run(main)
