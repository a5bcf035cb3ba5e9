"""A detector's precision against its recall, and its calibration."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, precision_score, recall_score

from claimseek.evaluation.calibration import Forecasts
from claimseek.storage.atomic import atomic_file

_LINE_STYLES = ("solid", "dashed", "dotted", "dashdot")


def plot_detector(path: Path, by_split: Mapping[str, Forecasts]) -> None:
    """Draw each split that has a positive claim into a PNG file."""
    figure = Figure(figsize=(9, 4.2), dpi=110, layout="constrained")
    trade_off, reliability = figure.subplots(1, 2)
    reliability.plot([0, 1], [0, 1], color="#a8a29e", linewidth=1)
    drawn = {split: own for split, own in by_split.items() if own.is_positive.any()}
    for number, (split, own) in enumerate(drawn.items()):
        color, style = f"C{number}", _LINE_STYLES[number % len(_LINE_STYLES)]
        precision, recall, _ = precision_recall_curve(own.is_positive, own.chances)
        label = f"{split}, {len(own.chances)} claims"
        trade_off.step(recall, precision, where="post", color=color, linestyle=style, label=label)
        decided = own.is_positive, own.said_positive
        point = recall_score(*decided), precision_score(*decided, zero_division=0)
        trade_off.plot(*point, color=color, marker="o", markersize=8, clip_on=False)
        chances, shares, counts = zip(*own.bins(), strict=True)
        areas = [8 + 400 * count / len(own.chances) for count in counts]
        reliability.plot(chances, shares, color=color, linestyle=style, linewidth=1)
        reliability.scatter(chances, shares, areas, color=color, alpha=0.7, clip_on=False)
    trade_off.set(title="The dot is the threshold in use", xlabel="recall", ylabel="precision")
    reliability.set(
        title="A larger dot holds more claims", xlabel="probability given", ylabel="share checkable"
    )
    for axes in (trade_off, reliability):
        axes.set(xlim=(0, 1.02), ylim=(0, 1.02))
        axes.spines[["top", "right"]].set_visible(False)
    if drawn:
        trade_off.legend(loc="lower left", frameon=False)
    with atomic_file(path) as file:
        figure.savefig(file, format="png")
