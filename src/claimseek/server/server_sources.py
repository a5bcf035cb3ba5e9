"""The `--sources` that the server was started with: the only files that a request can reach."""

from collections.abc import Sequence
from pathlib import Path

from claimseek.check.inputs import usable_sources
from claimseek.corpus.folders import walk
from claimseek.errors import ClaimseekError
from claimseek.storage.cache import digest
from claimseek.web.crawl import is_url


class ServerSources:
    """Files, folders and URLs. Folders are listed anew for each check."""

    def __init__(self, names: Sequence[str]) -> None:
        usable_sources(names)  # Refuses one that is not there.
        self.names = list(names)
        self._roots = [Path(name).absolute() for name in names if not is_url(name)]

    def has(self, name: str) -> bool:
        """Whether it is one of them, or a visible path within one. It may not exist."""
        path = Path(name).absolute()
        return name in self.names or any(
            path.is_relative_to(root)
            and not any(step.startswith(".") for step in path.relative_to(root).parts)
            for root in self._roots
        )

    def admit(self, name: str) -> str:
        """A source that a request names. The refusal does not tell whether a file exists."""
        if is_url(name) or (name.isprintable() and self.has(name) and self._stays_within(name)):
            return name
        raise ClaimseekError(
            f"sources: {name!r} is neither a URL nor among the --sources of this server"
        )

    def fingerprint(self) -> str:
        """It changes when a file is added, changed or removed."""
        return digest(self.names, list(map(_stamps, self._roots)))

    def _stays_within(self, name: str) -> bool:
        """A link may lead out of a folder."""
        try:
            real = Path(name).resolve(strict=True)
        except (OSError, RuntimeError):
            return False
        return any(real.is_relative_to(root.resolve()) for root in self._roots)


def _stamps(root: Path) -> list[str]:
    if root.is_dir():
        return sorted(map(repr, walk(root)))
    return [f"{root.stat().st_size} {root.stat().st_mtime_ns}"] if root.exists() else []
