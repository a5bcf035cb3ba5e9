"""Getting the files of public datasets, each checked against its pinned hash."""

import gzip
import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from claimseek.errors import ClaimseekError
from claimseek.records import Record
from claimseek.storage.atomic import atomic_file

_TIMEOUT_SECONDS = 60


class PublicFile(Record):
    """A file under `data/`. One without a URL can come from a mirror only."""

    path: str
    url: str | None
    sha256: str | None = None
    git_blob_sha1: str | None = None
    """Git's hash of the file, where its SHA-256 is not known."""
    excerpt_sha256: str | None = None
    """That of a mirror's shorter copy, which has all the rows that are read."""

    def matches(self, data: bytes) -> bool:
        """Whether these are the pinned bytes."""
        if self.sha256:
            return hashlib.sha256(data).hexdigest() in (self.sha256, self.excerpt_sha256)
        return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest() == self.git_blob_sha1


class Catalogue(Record):
    """The public files, by dataset."""

    datasets: dict[str, list[PublicFile]]


def obtain_all(files: Iterable[PublicFile], folder: Path, mirror: Path | None) -> list[str]:
    """Get every file that can be had. Each line of the result is a reason, with its files."""
    failed = defaultdict(list)
    for file in files:
        try:
            obtain(file, folder, mirror)
        except ClaimseekError as error:
            failed[str(error)].append(file.path)
    return [f"{reason}: {', '.join(paths)}" for reason, paths in failed.items()]


def obtain(file: PublicFile, folder: Path, mirror: Path | None) -> None:
    """Put the file into `folder`, from `mirror` if there is one and else from its URL."""
    target = folder / file.path
    if target.exists():
        if not file.matches(target.read_bytes()):
            raise ClaimseekError("another file has its place; move that away")
        return
    data = _from_mirror(mirror / file.path) if mirror else _from_url(file.url)
    if not file.matches(data):
        raise ClaimseekError("its hash is not the pinned one")
    with atomic_file(target) as output:
        output.write(data)


def _from_mirror(path: Path) -> bytes:
    zipped = path.with_name(f"{path.name}.gz")
    try:
        return gzip.decompress(zipped.read_bytes()) if zipped.exists() else path.read_bytes()
    except FileNotFoundError:
        raise ClaimseekError("not in the mirror") from None
    except (OSError, EOFError, zlib.error) as error:
        raise ClaimseekError(f"the mirror's copy cannot be read ({error})") from None


def _from_url(url: str | None) -> bytes:
    if url is None:
        raise ClaimseekError("it has no public URL, and can come from a mirror only")
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        raise ClaimseekError(f"the download failed ({getattr(error, 'reason', error)})") from None
