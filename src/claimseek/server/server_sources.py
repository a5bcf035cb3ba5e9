"""The `--sources` that the server was started with: the only files that a request can reach."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from claimseek.check.inputs import is_folder, usable_sources
from claimseek.corpus.exclusions import Exclusions
from claimseek.corpus.folders import File, source_name, walk
from claimseek.errors import ClaimseekError
from claimseek.storage.cache import digest
from claimseek.storage.cache_folder import cache_folder
from claimseek.web.crawl import is_url


class ServerSources:
    """Files, folders and URLs. Folders are listed anew for each check.

    `excluded_from` gives the patterns of what a folder's index leaves out.
    """

    def __init__(
        self, names: Sequence[str], excluded_from: Callable[[Path], Sequence[str]]
    ) -> None:
        self.names, self._excluded_from = list(names), excluded_from
        self._roots = [Path(name).absolute() for name in names if not is_url(name)]

    def has(self, name: str) -> bool:
        """Whether it is one of them, or a path that a search of one covers. It may not exist."""
        if is_url(name):
            return name in self.names
        return any(self._reach(root)(Path(name).absolute()) for root in self._roots)

    def admit(self, names: Sequence[str]) -> list[str]:
        """What is searched for a request's names. No refusal tells whether a file exists."""
        for name in names:
            if not (is_url(name) or (name.isprintable() and self._really_has(name))):
                raise ClaimseekError(
                    f"sources: {name!r} is neither a URL nor among the --sources of this server"
                )
        return [each for name in names for each in self._without_the_excluded(name)]

    def fingerprint(self) -> str:
        """It changes when a file that is searched is added, changed or removed."""
        return digest(self.names, list(map(self._stamps, self._roots)))

    def _reach(self, root: Path) -> Callable[[Path], bool]:
        return _reach(root, self._excluded_from(root))

    def _really_has(self, name: str) -> bool:
        """A link may lead out of a folder, or to what is left out."""
        try:
            real = Path(name).resolve(strict=True)
        except (OSError, RuntimeError):
            return False
        return self.has(name) and any(self._reach(root.resolve())(real) for root in self._roots)

    def _without_the_excluded(self, name: str) -> list[str]:
        """By itself, a subfolder would be searched without the patterns of the folder above."""
        if not is_folder(name) or (folder := Path(name)).absolute() in self._roots:
            return [name]
        reaches = list(map(self._reach, self._roots))
        files = [source_name(folder, each.path) for each in walk(folder) if isinstance(each, File)]
        kept = [f for f in files if any(reach(Path(f).absolute()) for reach in reaches)]
        return [name] if kept == files else sorted(kept, key=Path)

    def _stamps(self, root: Path) -> list[str]:
        if root.is_dir():
            return sorted(map(repr, walk(root, self._excluded_from(root))))
        if not root.exists():
            return []
        return [f"{(status := root.stat()).st_size} {status.st_mtime_ns} {status.st_ctime_ns}"]


def require_usable(names: Sequence[str], data: Path) -> None:
    """Refuse sources that are not there, or that would change with every step of a review."""
    usable_sources(names)
    for folder in filter(is_folder, names):
        if _reach(Path(folder).resolve(), ())(data.resolve()):
            raise ClaimseekError(
                f"the reviews in {data} would be among the sources in {folder}: "
                "let --data name a folder outside it, or a hidden one"
            )


def _reach(root: Path, patterns: Sequence[str]) -> Callable[[Path], bool]:
    """Tells whether a walk through `root` comes to a path, without taking the walk."""
    exclusions, cache = Exclusions(root, patterns), cache_folder().resolve()

    def comes_to(path: Path) -> bool:
        if not path.is_relative_to(root):
            return False
        inside = path.relative_to(root)
        return not any(
            root / step == cache
            or exclusions.covers(cast("os.DirEntry[str]", root / step), step.as_posix())
            for step in (inside, *inside.parents)
            if step.parts
        )

    return comes_to
