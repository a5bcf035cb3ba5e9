"""Time and memory of the evidence stages at ten times the pages, with a trivial embedder."""

import contextlib
import json
import multiprocessing
import random
import threading
import time
import zlib
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import psutil
import typer
from tabulate import tabulate

from benchmarks.speed.race import empty_cache
from claimseek.models.embedder import Embedder
from claimseek.storage.vectors import Vectors, unit_length
from stages._shell import read_yaml, run

_STAGES = (
    *("prepare_verification", "crawl", "extract", "translate", "embed", "chunk"),
    *("index", "retrieve", "select", "judge", "score_evidence"),
)
_PAGES_PER_CLAIM, _SENTENCES_PER_PAGE = 5, 20
_WORDS = "the bridge river council opened closed spring winter road tram school mayor new old"
_DIRECTIONS = unit_length(np.random.default_rng(0).normal(size=(1024, 384)))


class _TrivialEncoder:
    """Gives each text one of a thousand vectors. The tokenizer and the cache are the real ones."""

    window = 128

    def encode(self, texts: Sequence[str], *_: object) -> Vectors:
        return _DIRECTIONS[[zlib.crc32(text.encode()) % len(_DIRECTIONS) for text in texts]]


def main(pages: int = 3000) -> None:
    """Each stage runs in a process of its own, and is measured from the end of its imports.

    A run on a handful of pages shows what it takes to start, which would flatter the growth.
    """
    params = read_yaml(Path("params.yaml"))
    params["verification"] |= {"path": "data", "dev_share": 0, "test_share": 1}
    params["select"]["top_k"], params["verifier"]["fit_evidence"] = 5, False
    measured = []
    for count in (_PAGES_PER_CLAIM, pages, 10 * pages):
        with TemporaryDirectory() as folder, empty_cache():
            Path(folder, "params.yaml").write_text(json.dumps(params))
            _write_dataset(Path(folder, "data"), count)
            measured.append([_in_a_new_process(stage, folder) for stage in _STAGES])
    seconds, megabytes = np.transpose(measured)
    rows = [(stage, *a, *b[1:]) for stage, a, b in zip(_STAGES, seconds, megabytes, strict=True)]
    header = "stage", "seconds to start", f"{pages:,} pages", f"{10 * pages:,}", "MB", "MB"
    typer.echo(tabulate(rows, header, tablefmt="github", floatfmt=".1f"))
    start, few, many = seconds.sum(axis=0)
    typer.echo(
        f"\n{few:.0f} s and {many:.0f} s in all: {many / few:.1f} times as long, "
        f"and {(many - start) / (few - start):.1f} without the start."
    )


def _write_dataset(folder: Path, pages: int) -> None:
    shuffler = random.Random(0)

    def sentence() -> str:
        return (
            " ".join(shuffler.choices(_WORDS.split(), k=12)).capitalize()
            + f" {shuffler.random():.6f}."
        )

    folder.mkdir()
    with (folder / "claims.jsonl").open("w") as claims:
        for first in range(0, pages, _PAGES_PER_CLAIM):
            names = [f"{number}.txt" for number in range(first, first + _PAGES_PER_CLAIM)]
            for name in names:
                (folder / name).write_text(" ".join(sentence() for _ in range(_SENTENCES_PER_PAGE)))
            gold = [[{"source": names[0], "start": 0, "end": 20}]]
            claims.write(json.dumps({"claim": sentence(), "sources": names, "gold": gold}) + "\n")


def _in_a_new_process(stage: str, folder: str) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_seconds_and_megabytes, stage, folder).result()


def _seconds_and_megabytes(stage: str, folder: str) -> tuple[float, float]:
    """Mapped files do not count, as the system takes their pages back when it needs them."""
    module, process, done = import_module(f"stages.{stage}"), psutil.Process(), threading.Event()

    def memory() -> int:
        sizes = process.memory_info()
        return int(sizes.rss - getattr(sizes, "shared", 0))

    samples = [memory()]

    def watch() -> None:
        while not done.wait(0.02):
            samples.append(memory())

    threading.Thread(target=watch, daemon=True).start()
    with contextlib.chdir(folder), patch.object(Embedder, "_encoder", _TrivialEncoder()):
        start = time.perf_counter()
        module.main()
        done.set()
    return time.perf_counter() - start, (max(samples) - samples[0]) / 1e6


if __name__ == "__main__":
    run(main)
