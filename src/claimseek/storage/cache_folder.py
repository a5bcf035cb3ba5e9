"""The cache's folder: private, bounded in size, and not needed for a run to succeed."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from claimseek.errors import ClaimseekError

RECOMPUTABLE = {
    "texts": "the text of your sources",
    "findings": "quotes from sources and passages",
    "vectors": "vectors of sentences",
    "states": "models' inner states, for detectors and `tune`",
    "logits": "answers of NLI models and rerankers",
    "replies": "summaries by local models",
    "translations": "translations by local models",
}
"""What each kind of answer holds. Only these count towards the limit, and are evicted."""

KEPT = {
    "pages": "crawled pages",
    "chat": "replies of chat endpoints",
    "wikipedia": "Wikipedia's answers",
    "searches": "SearXNG's answers",
    "indexes": "indexed folders, with their text",
    "trials": "scores of tuning trials",
    "checkpoints": "unfinished trainings",
    "models": "converted models",
}

LOCK_SECONDS = 120
_DEFAULT_MEGABYTES = "2000"
_FOLDERS = ("checkpoints", "indexes", "models")
_HASH = "[0-9a-f]" * 20

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """`CLAIMSEEK_CACHE`, or the user's cache folder."""
    return Path(os.environ.get("CLAIMSEEK_CACHE") or user_cache_path("claimseek")).expanduser()


def stored_paths(kind: str) -> list[Path]:
    """The cache's files of one kind. The folder may hold other people's files too."""
    folder = cache_folder()
    if kind in _FOLDERS:
        return list(folder.glob(f"{kind}/*{_HASH}*"))
    names = (f"{kind}.sqlite{ending}" for ending in ("", "-journal", "-wal", "-shm"))
    return [path for name in names for path in folder.glob(name)]


def stored_bytes(kind: str) -> int:
    """The size of one kind on disk."""
    size = 0
    for file in (file for path in stored_paths(kind) for file in (path, *path.rglob("*"))):
        with suppress(FileNotFoundError):  # Another run may have finished with it.
            size += file.stat().st_size
    return size


def remove(kind: str) -> None:
    """Delete all that is stored of one kind."""
    for path in stored_paths(kind):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


@cache
def can_write(folder: Path) -> bool:
    """Make the folder, and close what an earlier release left in it to other users."""
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for path in (path for kind in RECOMPUTABLE | KEPT for path in stored_paths(kind)):
            path.chmod(path.stat().st_mode & 0o700)
    if not (is_writable := folder.is_dir() and os.access(folder, os.W_OK)):
        log.warning("The cache %s cannot be written, so this run adds nothing to it.", folder)
    return is_writable


def subfolder(kind: str) -> Path:
    """A private folder for files. Beside a read-only cache, it lasts as long as the process."""
    root = cache_folder() if can_write(cache_folder()) else Path(_temporary_folder().name)
    (folder := root / kind).mkdir(0o700, parents=True, exist_ok=True)
    return folder


def limit_bytes() -> int:
    """The most that the recomputable answers may take together."""
    megabytes = os.environ.get("CLAIMSEEK_CACHE_MB") or _DEFAULT_MEGABYTES
    if not megabytes.isdecimal():
        raise ClaimseekError(f"CLAIMSEEK_CACHE_MB = {megabytes!r} should be a whole number")
    return int(megabytes) * 1_000_000


def evict() -> None:
    """While over the limit, drop the older half of the largest file of recomputable answers."""
    files = [cache_folder() / f"{kind}.sqlite" for kind in RECOMPUTABLE]
    sizes = {file: file.stat().st_size for file in files if os.access(file, os.W_OK)}
    while sum(sizes.values()) > limit_bytes():
        largest = max(sizes, key=sizes.__getitem__)
        with closing(sqlite3.connect(largest, LOCK_SECONDS, isolation_level=None)) as database:
            dropped = database.execute(
                "DELETE FROM answers WHERE rowid <= (SELECT avg(rowid) FROM answers)"
            ).rowcount
            database.execute("VACUUM")
        sizes[largest] = largest.stat().st_size if dropped else 0


@cache
def _temporary_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="claimseek-")
