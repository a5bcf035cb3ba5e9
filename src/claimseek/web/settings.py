"""The `crawl`, `wikipedia` and `searxng` parameters."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from claimseek.config.settings import Settings, Share, Snapshot

AGENT = "claimseek"


class CrawlSettings(Settings):
    """How sources are fetched."""

    section = "crawl"

    snapshot: Snapshot = "first"
    max_age_hours: NonNegativeFloat | None = None
    """How long a stored page or search serves unasked. None keeps the snapshot for ever."""
    attempt: PositiveInt = 1
    """Read by nothing: a new value makes DVC crawl again, which asks only for what failed."""
    contact: str | None = None
    urls_per_claim: PositiveInt | None = None
    concurrency: PositiveInt = 16
    host_delay_seconds: NonNegativeFloat = 1.0
    timeout_seconds: PositiveFloat = 30
    max_megabytes: PositiveFloat = 20
    retries: NonNegativeInt = 2
    render: bool = False
    browser: str | None = None
    private_hosts: list[str] = []
    more_folders: list[str] = []
    """Where a claims file's paths may lead, besides its own folder."""
    max_failure_share: Share = 0.5

    @property
    def max_bytes(self) -> int:
        """The size limit of a page, after decompression."""
        return int(self.max_megabytes * 1_000_000)

    @property
    def too_large(self) -> str:
        """The reason that is given for a page over that limit."""
        return f"larger than {self.max_megabytes:g} MB (crawl.max_megabytes)"


class WikipediaSettings(Settings):
    """The live API. Without a `language`, each claim's own edition is asked."""

    section = "wikipedia"

    language: Annotated[str, Field(pattern=r"^[a-z][a-z-]*$")] | None = None
    api_url: Annotated[str, Field(pattern="^https?://")] = (
        "https://{language}.wikipedia.org/w/api.php"
    )
    contact: Annotated[str, Field(pattern="^[ -~]+$")] | None = None
    snapshot: Snapshot = "first"
    requests_per_minute: PositiveFloat | None = None
    timeout_seconds: PositiveFloat = 30
    retries: NonNegativeInt = 3

    @property
    def pause_seconds(self) -> float:
        """Wikimedia allows 10 requests a minute, and 200 to those who say how to reach them."""
        return 60 / (self.requests_per_minute or (200 if self.contact else 10))


class SearxngSettings(Settings):
    """The instance behind `--search searxng`."""

    section = "searxng"

    url: Annotated[str, Field(pattern="^https?://")] | None = None
    snapshot: Snapshot = "first"
    timeout_seconds: PositiveFloat = 30
