"""The `plot` parameters."""

from claimseek.config.settings import Settings


class PlotSettings(Settings):
    """Which page's shift scores are drawn. Without one, it is the first."""

    section = "plot"

    page: str | None = None
