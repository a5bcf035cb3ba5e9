"""Run `check` on the halves on which nothing was trained, chosen or calibrated."""

import csv
from pathlib import Path

from matplotlib.figure import Figure

from claimseek.check.checker import Checker
from claimseek.check.inputs import Claims, Sources
from claimseek.errors import ClaimseekError
from shipped.verdicts import figures
from shipped.verdicts.figures import Given, Run, Sets
from shipped.verdicts.page_claims import page_claims
from shipped.verdicts.public_sets import OPEN, REFUTED, SETS, SUPPORTED, sample
from stages._shell import run

_COLOURS = {SUPPORTED: "#166534", REFUTED: "#b91c1c", OPEN: "#a16207"}
_FEWEST_TO_PLOT = 10


def main(
    earlier_verdicts: Path = Path("shipped/scores/verdicts_before.csv"),
    verdicts: Path = Path("shipped/scores/verdicts.csv"),
    tables: Path = Path("shipped/scores/verdicts.md"),
    plot: Path = Path("docs/reliability.png"),
    only: str | None = None,
) -> None:
    """The tables set the verdicts beside earlier ones on the same rows.

    With ONLY, that set is checked again, and the others keep their stored verdicts.
    """
    if only and only not in SETS:
        raise ClaimseekError(f"{only} is none of {', '.join(SETS)}")
    sets, pages = {name: sample(name, "report") for name in SETS}, page_claims("report")
    public = [row for rows in sets.values() for row in rows]
    given = Claims.of_rows(row.claim for row in (sets[only] if only else (*public, *pages)))
    checked = Checker().check_claims(given, Sources(), detect=False)
    new = {each.id: Given(str(each.verdict), each.confidence) for each, *_ in checked}
    now = {**(_read_run(verdicts) if only else {}), **new}
    with verdicts.open("w", newline="") as file:
        rows = [("id", *Given._fields), *((name, *each) for name, each in now.items())]
        csv.writer(file, lineterminator="\n").writerows(rows)
    before = _read_run(earlier_verdicts)
    parts = (
        figures.accuracy_table(sets, now, before),
        figures.shares_table(sets, now, before),
        figures.language_table(pages, now, before),
        figures.tally_table(sets | {"our pages": pages}, now),
    )
    tables.write_text("\n\n".join(parts) + "\n")
    _plot_reliability(plot, sets, now)


def _read_run(path: Path) -> Run:
    with path.open(newline="") as file:
        return {
            row["id"]: Given(
                row["verdict"], float(row["confidence"]) if row["confidence"] else None
            )
            for row in csv.DictReader(file)
        }


def _plot_reliability(path: Path, sets: Sets, given: Run) -> None:
    figure = Figure(figsize=(4.6, 4.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="#a8a29e", linewidth=1)
    for (verdict, colour), marker in zip(_COLOURS.items(), "os^", strict=True):
        bins = figures.forecasts(sets, given, verdict).bins()
        chances, shares, _ = zip(
            *(each for each in bins if each[2] >= _FEWEST_TO_PLOT), strict=True
        )
        axes.plot(chances, shares, marker=marker, color=colour, label=verdict, clip_on=False)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="confidence", ylabel="share that is right")
    axes.set_title(f"Each mark stands for at least {_FEWEST_TO_PLOT} verdicts", fontsize=10)
    axes.legend(frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


if __name__ == "__main__":
    run(main)
