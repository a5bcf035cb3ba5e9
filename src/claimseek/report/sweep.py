"""A sweep's result in words, and its scores against the parameter."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from claimseek.evaluation.ranking import LEVEL, Ranking, Standing
from claimseek.storage.atomic import atomic_file

_MARKERS = "osD^v"
_POINTS_APART = 7
_WIDEST_LINEAR_RANGE = 30


def conclusion(ranking: Ranking) -> str:
    """Say which setting is best, and which of the others it really beats."""
    best, chosen_on, tested_on, contests = ranking
    differing = {other: each.difference for other, each in contests.items() if each.p < LEVEL}
    groups = {
        "is really better than": [other for other in differing if differing[other] < 0],
        "is really worse than": [other for other in differing if differing[other] > 0],
        "cannot be told from": [other for other in contests if other not in differing],
    }
    found = ", and ".join(f"{how} {' or '.join(own)}" for how, own in groups.items() if own)
    if chosen_on == tested_on:
        return f"{best} is chosen on {chosen_on}, the only split, which flatters it. It {found}."
    return f"{best} is chosen on {chosen_on}. On {tested_on}, it {found}."


def plot_sweep(
    path: Path,
    parameter: str,
    values: Mapping[str, object],
    panels: Mapping[str, Sequence[Standing]],
) -> None:
    """Draw a panel for each title into a PNG file. `values` has each setting's value."""
    figure = Figure(figsize=(1 + 3.4 * len(panels), 3.8), dpi=110, layout="constrained")
    numbers = {name: float(value) for name, value in values.items() if type(value) in (int, float)}  # type: ignore[arg-type]
    is_numeric = len(numbers) == len(values)
    places = numbers if is_numeric else {name: float(at) for at, name in enumerate(values)}
    all_axes = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, standings) in zip(all_axes, panels.items(), strict=True):
        if is_numeric and 0 < _WIDEST_LINEAR_RANGE * min(places.values()) < max(places.values()):
            axes.set_xscale("log")
            axes.minorticks_off()
        _draw(axes, sorted(standings, key=lambda each: places[each.setting]), places, is_numeric)
        slant = {} if is_numeric else {"rotation": 25, "ha": "right"}
        axes.set_xticks(list(places.values()), list(places), parse_math=False, **slant)
        axes.set_title(title, pad=22)
        axes.set_xlabel(parameter)
    all_axes[0].set_ylabel("score, with its 95% interval")
    with atomic_file(path) as file:
        figure.savefig(file, format="png")


def _draw(
    axes: Axes, standings: Sequence[Standing], places: Mapping[str, float], is_joined: bool
) -> None:
    splits = sorted({each.split for each in standings})
    for number, split in enumerate(splits):
        own = [each for each in standings if each.split == split]
        x, color = [places[each.setting] for each in own], f"C{number}"
        lows, highs = zip(*(each.interval for each in own), strict=True)
        axes.update_datalim(list(zip(x * 2, lows + highs, strict=True)))
        # The splits stand a little apart, or their intervals would hide each other.
        shift = _POINTS_APART * (number - (len(splits) - 1) / 2)
        moved = offset_copy(axes.transData, axes.get_figure(root=True), x=shift, units="points")
        axes.vlines(x, lows, highs, color=color, alpha=0.5, transform=moved)
        style = _MARKERS[number % len(_MARKERS)] + ("-" if is_joined else "")
        axes.plot(x, [each.score for each in own], style, color=color, transform=moved, label=split)
    axes.margins(0.12)
    axes.spines[["top", "right"]].set_visible(False)
    # Above the plot, where it hides no interval.
    legend = axes.legend(frameon=False, loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=3)
    for text in legend.get_texts():
        text.set_parse_math(False)
