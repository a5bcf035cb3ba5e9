"""Getting the bytes of every source that the claims name, from the web or from disk."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from claimseek.progress import progress
from claimseek.records import Claim, Problem, RawPage, Skipped
from claimseek.web.settings import CrawlSettings


def crawl_claims(
    claims: Iterable[Claim], folder: Path, settings: CrawlSettings
) -> Iterator[RawPage | Problem]:
    """One outcome for each distinct source. Paths are relative to `folder`."""
    files: dict[str, None] = {}
    is_wanted: dict[str, bool] = {}
    limit = settings.urls_per_claim
    for claim in claims:
        files |= dict.fromkeys(source for source in claim.sources if not is_url(source))
        for rank, url in enumerate(source for source in claim.sources if is_url(source)):
            is_wanted[url] = is_wanted.get(url, False) or limit is None or rank < limit
    for source in files:
        yield read_file(source, folder / source, settings, inside=folder)
    urls = [url for url, wanted in is_wanted.items() if wanted]
    if urls:
        from claimseek.web.session import fetch_all  # aiohttp is slow to import.

        yield from progress(fetch_all(urls, settings), "Fetching", "pages", len(urls))
    for url, wanted in is_wanted.items():
        if not wanted:
            yield Skipped(source=url, reason="beyond crawl.urls_per_claim")


def is_url(source: str) -> bool:
    """Whether a source is no path."""
    return "://" in source


def is_web_address(source: str) -> bool:
    """Whether it is safe to link to."""
    return source.lower().startswith(("http://", "https://"))


def read_file(
    source: str, path: Path, settings: CrawlSettings, inside: Path | None = None
) -> RawPage | Problem:
    """A local source. One that a claims file names has to be `inside` that file's folder."""
    try:
        if inside and not _lies_within(path, [inside, *map(Path, settings.more_folders)]):
            reason = "outside the folder of the claims file (crawl.more_folders can admit it)"
            return Problem(source=source, reason=reason)
        with path.open("rb") as file:
            body = file.read(settings.max_bytes + 1)  # A pipe or a device states no size.
        if len(body) > settings.max_bytes:
            return Problem(source=source, reason=settings.too_large)
        return RawPage(source=source, body=body)
    except (OSError, ValueError) as error:
        return Problem(source=source, reason=getattr(error, "strerror", None) or str(error))


def _lies_within(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.resolve().is_relative_to(each.expanduser().resolve()) for each in folders)
