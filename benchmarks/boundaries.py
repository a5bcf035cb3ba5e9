"""How many of each chunker's cuts are true topic boundaries, on Choi's artificial documents."""

import tarfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import typer

from claimseek.evidence.chunkers import seek, semantic
from claimseek.evidence.settings import SeekSettings
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from stages._shell import run


def main(archive: Path, subset: str = "choi/1/3-11/") -> None:
    """Print precision and recall of exact cuts, beside the precision of cutting at random."""
    embedder = Embedder(EmbedderSettings(), Runtime(RuntimeSettings()))
    documents = [(s, embedder.documents(s), gold) for s, gold in _documents(archive, subset)]
    boundaries = sum(len(gold) for *_, gold in documents)
    chance = boundaries / sum(len(sentences) - 1 for sentences, *_ in documents)
    typer.echo(
        f"{len(documents)} documents, {boundaries} boundaries, chance precision {chance:.3f}"
    )
    for percentile in (95, 80):
        settings = SeekSettings(percentile=percentile)
        for name, find_cuts in (("seek", seek.find_cuts), ("semantic", semantic.find_cuts)):
            cuts = [(set(find_cuts(s, vectors, settings)), gold) for s, vectors, gold in documents]
            right = sum(len(found & gold) for found, gold in cuts)
            precision, recall = right / sum(len(found) for found, _ in cuts), right / boundaries
            typer.echo(f"{name} at {percentile}: precision {precision:.3f}, recall {recall:.3f}")


def _documents(archive: Path, subset: str) -> Iterator[tuple[list[str], set[int]]]:
    with tarfile.open(archive) as files:
        for member in files:
            if member.name.startswith(subset) and (file := files.extractfile(member)):
                parts = file.read().decode().split("==========")
                segments = [part.strip().splitlines() for part in parts if part.strip()]
                lines = [line.strip() for segment in segments for line in segment]
                yield lines, set(accumulate(map(len, segments[:-1])))


if __name__ == "__main__":
    run(main)
