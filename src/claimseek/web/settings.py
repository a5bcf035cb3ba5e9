"""The `crawl` parameters."""

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from claimseek.settings import Settings, Share


class CrawlSettings(Settings):
    """How sources are fetched."""

    section = "crawl"

    snapshot: str = "first"
    attempt: PositiveInt = 1
    """Read by nothing: a new value makes DVC crawl again, which asks only for what failed."""
    contact: str | None = None
    urls_per_claim: PositiveInt = 5
    concurrency: PositiveInt = 16
    host_delay_seconds: NonNegativeFloat = 1.0
    timeout_seconds: PositiveFloat = 30
    max_megabytes: PositiveFloat = 20
    retries: NonNegativeInt = 2
    render: bool = False
    browser: str | None = None
    private_hosts: list[str] = []
    max_failure_share: Share = 0.5

    @property
    def max_bytes(self) -> int:
        """The size limit of a page, after decompression."""
        return int(self.max_megabytes * 1_000_000)
