"""The command that prepares a folder."""

from pathlib import Path
from typing import Annotated

import typer

from claimseek.check.parameters import INDEXING, settings_for
from claimseek.cli.options import Assignments, Exclude, Ocr, changed_parameters
from claimseek.console import emit
from claimseek.errors import ClaimseekError
from claimseek.models.settings import EmbedderSettings, RuntimeSettings


def index(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of sources.")],
    exclude: Exclude = None,
    ocr: Ocr = False,
    assignments: Assignments = None,
) -> None:
    """Prepare a folder, so that `--sources DIR` is quick at any size."""
    changes = changed_parameters(context, assignments, refresh=False, no_cache=False, ocr=ocr)
    settings = settings_for(INDEXING, changes)
    if not folder.is_dir():
        raise ClaimseekError(f"{folder} is no folder")
    from claimseek.check.folders import index_folder
    from claimseek.models.embedder import Embedder
    from claimseek.models.runtime import Runtime

    embedder = Embedder(settings[EmbedderSettings], Runtime(settings[RuntimeSettings]))
    library = index_folder(folder, exclude or [], embedder, settings)
    for problem in library.problems:
        emit(f"Not used: {problem.source}: {problem.reason}")
    changed = ", ".join(f"{count:,} {what}" for what, count in library.changes.items() if count)
    emit(f"Files in the index: {library.size:,} ({changed or 'no change'}).")
    raise typer.Exit(int(not library.size))
