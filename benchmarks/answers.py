"""Time and memory of `claimseek answers` at ten times the answers, on tiny models."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import transformers as tf
import typer
from tabulate import tabulate

from benchmarks.speed.race import empty_cache
from claimseek.errors import ClaimseekError
from stages._shell import run
from tests.support import tiny_models

_PASSAGES, _SENTENCES = 3, 4
_WORDS = "the bridge river council opened closed spring winter road tram school mayor new old"


def main(answers: int = 100) -> None:
    """Each run is a whole process with an empty cache, and writes every kind of report.

    A run on one answer shows what it takes to start, which would flatter the growth.
    """
    tiny: Any = tiny_models  # It has no annotations.
    with TemporaryDirectory() as name:
        folder, words = Path(name), tiny.encoder_tokenizer()
        os.environ["HF_ASSETS_CACHE"] = str(folder / "converted")
        embedder = tiny.save_embedder(folder / "embedder", words)
        classifier, labels = tf.AutoModelForSequenceClassification, tiny.NLI_LABELS
        nli = tiny.save_bert(folder / "nli", words, classifier, labels)
        options = [f"--set=embedder.model={embedder}", f"--set=nli.model={nli}", "--all", "--json"]
        options += ["--html", str(folder / "a.html"), "--junit", str(folder / "a.xml")]
        counts = 1, 1, answers, 10 * answers  # The first run converts the models.
        rows = [(count, *_measured(_written(folder, count), options)) for count in counts][1:]
    header = "answers", "processor seconds", "seconds", "peak MB"
    typer.echo(tabulate(rows, header, tablefmt="github", floatfmt=".1f"))
    start, few, many = (row[1] for row in rows)
    typer.echo(
        f"\n{many / few:.1f} times the processor time, "
        f"and {(many - start) / (few - start):.1f} without the start."
    )


def _written(folder: Path, count: int) -> Path:
    shuffler, path = random.Random(0), folder / "answers.jsonl"

    def sentence() -> str:
        words = " ".join(shuffler.choices(_WORDS.split(), k=10))
        return f"{words.capitalize()} in {shuffler.randrange(1000, 2000)}."

    with path.open("w") as file:
        for _ in range(count):
            passages = [" ".join(sentence() for _ in range(_SENTENCES)) for _ in range(_PASSAGES)]
            answer = f"{sentence()} [1] {sentence()}"
            row = {"question": "What happened?", "answer": answer, "passages": passages}
            file.write(json.dumps(row) + "\n")
    return path


def _measured(file: Path, options: list[str]) -> tuple[float, float, float]:
    command = [sys.executable, "-c", "from claimseek.cli.app import main; main()", "answers"]
    with empty_cache():
        before, start, peak = os.times(), time.perf_counter(), 0
        process = psutil.Popen([*command, file, *options], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    if process.returncode:
        raise ClaimseekError(f"the command ended with the status {process.returncode}")
    processor = sum(os.times()[2:4]) - sum(before[2:4])
    return processor, time.perf_counter() - start, peak / 1e6


if __name__ == "__main__":
    run(main)
