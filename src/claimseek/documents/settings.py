"""The `extract` parameters."""

from claimseek.settings import Settings, Share


class ExtractSettings(Settings):
    """How bytes become a page's main text."""

    section = "extract"

    max_failure_share: Share = 0.5
