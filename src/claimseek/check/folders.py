"""The folders among the sources. A small one stands for its files, and a large one is indexed."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimseek.check.inputs import Sources, is_folder
from claimseek.check.reading import library_reader
from claimseek.config.overrides import Overrides
from claimseek.corpus.exclusions import within
from claimseek.corpus.folders import File, source_name, walk
from claimseek.corpus.index_files import index_path, open_catalogue
from claimseek.corpus.library import Library
from claimseek.errors import ClaimseekError
from claimseek.models.encoder import Encoder
from claimseek.records import Problem
from claimseek.storage.cache import is_cache_wanted
from claimseek.storage.cache_folder import cache_folder, can_write

# Up to here, a run that reads every file is quick enough, and no sentence is embedded in vain.
_FILES_WITHOUT_AN_INDEX = 200

log = logging.getLogger(__name__)


class Contents(NamedTuple):
    """A folder's files that are still to be read, and the problems that are known already."""

    names: list[str]
    problems: list[Problem]


class SharedSources(NamedTuple):
    """The files and URLs that are read for every claim, the libraries, and each folder."""

    names: list[str]
    libraries: list[Library]
    folders: dict[str, Contents]


def open_sources(sources: Sources, encoder: Encoder, settings: Overrides) -> SharedSources:
    """Walk the folders, and bring their indexes up to date."""
    names, libraries, folders = [], [], {}
    for name in sources.names:
        if not is_folder(name):
            names.append(name)
        elif isinstance(found := _open(Path(name), sources, encoder, settings), Library):
            libraries.append(found)
            folders[name] = Contents([], found.problems)
        else:
            paths = sorted((f.path for f in found if isinstance(f, File)), key=Path)
            problems = sorted((p for p in found if isinstance(p, Problem)), key=lambda p: p.source)
            folders[name] = Contents([source_name(Path(name), path) for path in paths], problems)
            names += folders[name].names
    return SharedSources(list(dict.fromkeys(names)), libraries, folders)


def index_folder(
    folder: Path, exclude: Sequence[str], encoder: Encoder, settings: Overrides
) -> Library:
    """Make an index hold just the folder's files. Later runs keep to the same `exclude`."""
    if not can_write(cache_folder()):
        raise ClaimseekError(
            "an index is kept in the cache: let CLAIMSEEK_CACHE name another folder"
        )
    listing = list(walk(folder, exclude))
    if not any(isinstance(each, File) for each in listing):
        reasons = (f" ({p.source}: {p.reason})" for p in listing if isinstance(p, Problem))
        raise ClaimseekError(f"{folder} has no file to index{next(reasons, '')}")
    catalogue = open_catalogue(folder, encoder.space)
    patterns = [within(folder, pattern) for pattern in exclude]
    if lifted := [each for each in catalogue.about("exclude") if each not in patterns]:
        log.warning("The index no longer leaves out %s.", ", ".join(lifted))
    catalogue.note("exclude", patterns)
    return Library(folder, listing, catalogue, library_reader(settings), encoder, is_whole=True)


def _open(
    folder: Path, sources: Sources, encoder: Encoder, settings: Overrides
) -> Library | list[File | Problem]:
    is_indexed = is_cache_wanted() and os.path.isfile(index_path(folder, encoder.space))  # noqa: PTH113
    catalogue = open_catalogue(folder, encoder.space) if is_indexed else None
    # The last pattern that matches decides.
    exclude = [*(catalogue.about("exclude") if catalogue else ()), *sources.exclude]
    listing = list(walk(folder, exclude, sources.but_not))
    if not catalogue:
        is_large = len(listing) > _FILES_WITHOUT_AN_INDEX
        if not (is_large and is_cache_wanted() and can_write(cache_folder())):
            return listing
        log.info("%s has over %d files, so it is indexed, once.", folder, _FILES_WITHOUT_AN_INDEX)
        catalogue = open_catalogue(folder, encoder.space)
    return Library(folder, listing, catalogue, library_reader(settings), encoder)
