"""The command that looks after the cache."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from claimseek.console import emit
from claimseek.errors import ClaimseekError
from claimseek.storage import cache_folder

KindChoice = StrEnum("KindChoice", [*cache_folder.RECOMPUTABLE, *cache_folder.KEPT])  # type: ignore[misc]


def cache(
    kinds: Annotated[
        list[KindChoice] | None, typer.Argument(metavar="[KIND]...", help="By default, all.")
    ] = None,
    clear: Annotated[
        bool, typer.Option("--clear", help="Remove them, even crawled pages and paid replies.")
    ] = False,
) -> None:
    """Say what is stored and where, or remove it."""
    from claimseek.report.terminal import print_cache

    sizes = {str(kind): cache_folder.stored_bytes(kind) for kind in kinds or KindChoice}
    if not clear:
        print_cache(sizes)
        if sizes.get("indexes"):
            _print_indexes()
        return
    for kind in sizes:
        cache_folder.remove(kind)
    emit(f"Removed {sum(sizes.values()) / 1e6:.1f} MB from {cache_folder.cache_folder()}.")


def _print_indexes() -> None:
    from claimseek.corpus.catalogue import Catalogue
    from claimseek.corpus.folders import source_name
    from claimseek.corpus.index_files import stored_indexes

    for path in stored_indexes():
        try:
            folders = [source_name(Path(name), "") for name in Catalogue(path).about("folder")]
        except ClaimseekError as error:
            emit(f"Not usable: {error}")
            continue
        for folder in folders:
            emit(f"The index of {folder} is {path} ({path.stat().st_size / 1e6:.1f} MB).")
