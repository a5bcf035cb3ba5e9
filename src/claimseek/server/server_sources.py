"""The `--sources` that the server was started with: the only files that a request can reach."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from claimseek.check.inputs import expand_sources
from claimseek.errors import ClaimseekError
from claimseek.storage.cache import digest
from claimseek.web.crawl import is_url


class ServerSources:
    """Files, folders and URLs. Folders are listed anew for each check."""

    def __init__(self, names: Sequence[str]) -> None:
        expand_sources(names)  # Refuses one that is not there.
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
        return digest(self.names, [each for root in self._roots for each in _states(root, set())])

    def _stays_within(self, name: str) -> bool:
        """A link may lead out of a folder."""
        try:
            real = Path(name).resolve(strict=True)
        except (OSError, RuntimeError):
            return False
        return any(real.is_relative_to(root.resolve()) for root in self._roots)


def _states(path: Path, above: set[Path]) -> Iterator[object]:
    try:
        if not path.is_dir():
            state = path.stat()
            yield str(path), state.st_size, state.st_mtime_ns
        elif not any(folder.is_relative_to(path.resolve()) for folder in above):
            for entry in sorted(path.iterdir()):
                if not entry.name.startswith("."):
                    yield from _states(entry, above | {path.resolve()})
    except OSError:
        yield str(path)
