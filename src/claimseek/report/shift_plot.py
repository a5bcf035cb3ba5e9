"""A page's shift scores, with the threshold and the cuts."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from claimseek.corpus.chunk_vectors import sentences_within
from claimseek.corpus.sentence_vectors import EmbeddedPage
from claimseek.errors import ClaimseekError
from claimseek.evidence.chunkers.seek import measure_shifts
from claimseek.evidence.settings import SeekSettings
from claimseek.records import Chunk
from claimseek.report.own_outputs import PLOT_TITLE
from claimseek.storage.atomic import atomic_file

_FORMATS = ("png", "svg", "pdf")
_CUT_STYLES = {"threshold": ("#c2410c", "solid"), "budget": ("#57534e", "dotted")}


def plot_shifts(
    path: Path, page: EmbeddedPage | None, chunks: Sequence[Chunk], settings: SeekSettings
) -> None:
    """Draw into a PNG, SVG or PDF file."""
    image_format = path.suffix.lower().removeprefix(".")
    if image_format not in _FORMATS:
        raise ClaimseekError(f"{path}: a plot's name ends in one of {', '.join(_FORMATS)}")
    figure = Figure(figsize=(9, 3.6), dpi=110, layout="constrained")
    axes = figure.subplots()
    if page is None or len(page.sentences) < 2:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "There is no boundary between sentences to score.", ha="center")
    else:
        _draw(axes, page, chunks, settings)
        figure.legend(loc="outside lower center", ncols=5, frameon=False)
    with atomic_file(path) as file:
        figure.savefig(file, format=image_format, metadata={"Title": PLOT_TITLE})


def _draw(axes: Axes, page: EmbeddedPage, chunks: Sequence[Chunk], settings: SeekSettings) -> None:
    widths = (1, 1) if settings.chunker == "semantic" else (settings.window, settings.smoothing)
    shifts = measure_shifts(page.vectors, *widths, settings.percentile)
    after = range(1, len(page.sentences))
    axes.plot(after, shifts.raw, color="#93c5fd", marker=".", label="shift")
    axes.plot(after, shifts.smoothed, color="#1d4ed8", linewidth=2, label="smoothed")
    label = f"percentile {settings.percentile:g}"
    axes.axhline(shifts.threshold, color="#1d4ed8", linestyle="dashed", linewidth=1, label=label)
    for cut, (color, style) in _CUT_STYLES.items():
        if ends := [sentences_within(page, c.span).stop for c in chunks if c.ended_by == cut]:
            look = {"colors": color, "linestyles": style, "label": f"cut by {cut}"}
            axes.vlines(ends, 0, 1, transform=axes.get_xaxis_transform(), **look)  # type: ignore[arg-type]
    axes.set_title(page.page.id, loc="left", parse_math=False)
    axes.set(xlabel="boundary after sentence", ylabel="1 \u2212 cosine", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
