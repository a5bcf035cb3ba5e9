"""The `extract` parameters."""

from typing import Literal

from claimseek.config.settings import Settings, Share

Extractor = Literal["trafilatura", "crawl4ai"]


class ExtractSettings(Settings):
    """How bytes become a page's main text."""

    section = "extract"

    extractor: Extractor = "trafilatura"
    ocr: bool = False
    reject_junk: bool = True
    max_failure_share: Share = 0.5
