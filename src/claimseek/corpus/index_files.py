"""Where the folders' indexes are kept: in the cache, so that a folder can be read-only."""

import shutil
from pathlib import Path

from claimseek.corpus.catalogue import Catalogue
from claimseek.storage.cache import digest
from claimseek.storage.cache_folder import cache_folder, stored_paths, subfolder
from claimseek.storage.vectors import VectorSpace

KIND = "indexes"


def index_path(folder: Path, space: VectorSpace) -> Path:
    """Where a folder's index is, or would be. Each embedder has its own."""
    name = digest(str(folder.resolve()), space.revision, space.document_prefix)[:20]
    return cache_folder() / KIND / f"{name}.sqlite"


def open_catalogue(folder: Path, space: VectorSpace) -> Catalogue:
    """A folder's index, which is empty at first. That in a read-only cache is used as a copy."""
    lasting = index_path(folder, space)
    path = subfolder(KIND) / lasting.name
    if lasting.exists() and not path.exists():
        shutil.copyfile(lasting, path)
    catalogue = Catalogue(path)
    if not catalogue.about("folder"):
        catalogue.note("folder", [str(folder.resolve())])
    return catalogue


def stored_indexes() -> list[Path]:
    """The file of each index in the cache."""
    return sorted(path for path in stored_paths(KIND) if path.suffix == ".sqlite")
