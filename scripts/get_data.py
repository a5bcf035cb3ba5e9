"""`make data`: get the public datasets that `data/sources.json` pins."""

from pathlib import Path
from typing import Annotated

import typer

from claimseek.datasets.download import Catalogue, obtain_all
from claimseek.errors import ClaimseekError
from claimseek.storage.jsonl import read_record
from stages._data import MIRROR_VARIABLE
from stages._shell import run


def main(
    mirror: Annotated[
        Path | None, typer.Option(envvar=MIRROR_VARIABLE, help="Copy from this folder alone.")
    ] = None,
    folder: Path = Path("data"),
) -> None:
    """Get every file that can be had, and say which could not."""
    if mirror and not mirror.is_dir():
        raise ClaimseekError(f"the mirror {mirror} is not a folder")
    missing = []
    for dataset, files in read_record(folder / "sources.json", Catalogue).datasets.items():
        failed = obtain_all(files, folder, mirror)
        typer.echo("\n  ".join([f"{dataset}: {'NOT AVAILABLE' if failed else 'ready'}", *failed]))
        missing += [dataset] if failed else []
    if missing:
        typer.echo(f"Could not get {', '.join(missing)}. The others can be used.")


if __name__ == "__main__":
    run(main)
