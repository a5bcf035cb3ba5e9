"""`make gpu-check`: the papers' own scale through our code, on random weights of real shapes."""

import gc
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Annotated

import faiss
import numpy as np
import psutil
import torch
import typer
from transformers import set_seed

from benchmarks.random_models import random_text, save_deberta, save_llama
from claimseek.classifiers.card import Card
from claimseek.classifiers.examples import Classifier, Example, sound_scores
from claimseek.classifiers.folders import load_classifier, train_classifier
from claimseek.classifiers.kinds import causal_lora
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.classifiers.prompt import read_prompt
from claimseek.classifiers.settings import VerifierSettings
from claimseek.classifiers.training.curves import Curves
from claimseek.classifiers.training.run import Training
from claimseek.corpus.index import ChunkIndex
from claimseek.datasets.settings import VERDICTS
from claimseek.errors import ClaimseekError
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings
from claimseek.records import TRAIN, Chunk, Claim, Failure, Span
from claimseek.storage.cache import using_cache
from claimseek.storage.vectors import Vectors, VectorSpace, unit_length
from stages._shell import run

_CLAIM_TOKENS = 20
_NEIGHBOURS = 20
# Between bf16 and fp32, or between an adapter that is merged and one that is not.
_ROUNDING = 0.03


class _Checks:
    """Each method gives a line on what it found, or raises an error."""

    def __init__(self, folder: Path, runtime: Runtime, tiny: bool) -> None:
        self._folder, self._runtime, self._tiny = folder, runtime, tiny
        self._tokens = 256 if tiny else 4096
        self._long = _examples(16, self._tokens)
        self._before_saving: Vectors | None = None

    def by_name(self) -> dict[str, Callable[[], str]]:
        return {
            "writing the random models": self._write,
            "LoRA: training and saving": partial(self._train_causal, quantize=False),
            "LoRA: loading and scoring": partial(self._load_causal, quantize=False),
            "QLoRA: training and saving": partial(self._train_causal, quantize=True),
            "QLoRA: loading and scoring": partial(self._load_causal, quantize=True),
            "FAISS against its search on the processor": self._search,
            "the default verifier: training and saving": self._train_default,
            "the default verifier against the processor": self._score_default,
        }

    def _write(self) -> str:
        save_llama(self._folder / "llama", self._runtime.device, tiny=self._tiny)
        save_deberta(self._folder / "deberta", self._runtime.device, tiny=self._tiny)
        size = sum(path.stat().st_size for path in self._folder.rglob("*.safetensors"))
        return f"{size / 1e9:.1f} GB"

    def _train_causal(self, *, quantize: bool) -> str:
        """With the settings of the presets for SEEK's tables."""
        model, folder = str(self._folder / "llama"), self._folder / f"quantize={quantize}"
        shared = {"kind": "causal_lora", "model": model, "max_tokens": self._tokens}
        shared |= {"quantize": quantize}
        steps = {"epochs": 1, "batch_size": 1, "accumulation": 8, "learning_rate": 1e-4}
        settings = VerifierSettings.parse(shared | steps)
        task = {"labels": VERDICTS, "prompt": read_prompt(settings.prompt)}
        card = Card.model_validate(shared | task)
        training = Training(card, self._long, settings, self._runtime)
        with training.keeping_checkpoints():
            trained = causal_lora.train(folder, training)
        card.write(folder)
        self._before_saving = _probabilities(trained, self._long[:4])
        return f"{len(self._long)} claims of {self._tokens:,} tokens, {_last_loss(folder)}"

    def _load_causal(self, *, quantize: bool) -> str:
        loaded = load_classifier(self._folder / f"quantize={quantize}", self._runtime)
        return _agreement(_probabilities(loaded, self._long[:4]), self._before_saving)

    def _search(self) -> str:
        if self._runtime.device == "cuda" and not faiss.get_num_gpus():
            raise ClaimseekError("FAISS sees no GPU: install faiss-gpu in place of faiss-cpu")
        count, width = (2000, 32) if self._tiny else (1_000_000, 1024)
        vectors = unit_length(np.random.default_rng(0).standard_normal((count, width), np.float32))
        chunks = [Chunk(page_id=str(n), span=Span(0, 1), ended_by="end") for n in range(count)]
        space = VectorSpace(model="random", revision="", document_prefix="", precision="fp32")
        index, queries = ChunkIndex.build(chunks, [vectors], space), vectors[:256]
        start = time.perf_counter()
        found = index.search_pool(queries, _NEIGHBOURS)
        middle = time.perf_counter()
        cosines, _ = faiss.knn(queries, vectors, _NEIGHBOURS, faiss.METRIC_INNER_PRODUCT)
        times = f"{middle - start:.2f} s against {time.perf_counter() - middle:.2f} s"
        # Neighbours that are all but tied may change places, so their cosines are compared.
        theirs = [
            [vectors[int(hit.chunk.page_id)] @ query for hit in hits]
            for query, hits in zip(queries, found, strict=True)
        ]
        np.testing.assert_allclose(theirs, cosines, atol=1e-4)
        return f"the same neighbours among {count:,} on {faiss.get_num_gpus()} GPUs, {times}"

    def _train_default(self) -> str:
        settings, folder = VerifierSettings(model=str(self._folder / "deberta")), self._folder / "v"
        examples = _examples(150, settings.max_tokens)
        train_classifier(folder, examples, VERDICTS, settings, self._runtime)
        return f"{len(examples)} claims, {_last_loss(folder)}"

    def _score_default(self) -> str:
        examples, base = _examples(32, 200), str(self._folder / "deberta")

        def trained_and_untrained(runtime: Runtime) -> Vectors:
            trained = load_classifier(self._folder / "v", runtime)
            untrained = NliClassifier(base, 512, VERDICTS, runtime)
            with using_cache(False):
                return np.stack([_probabilities(each, examples) for each in (trained, untrained)])

        reference = Runtime(RuntimeSettings(device="cpu", precision="fp32"))
        return _agreement(trained_and_untrained(self._runtime), trained_and_untrained(reference))


def _examples(count: int, tokens: int) -> list[Example]:
    labels = VERDICTS.names * count
    return [
        Example(
            Claim(id=str(n), text=random_text(_CLAIM_TOKENS), label=labels[n], split=TRAIN),
            (random_text(tokens),),
        )
        for n in range(count)
    ]


def _probabilities(classifier: Classifier, examples: Sequence[Example]) -> Vectors:
    rows = []
    for outcome in sound_scores(classifier, examples):
        if isinstance(outcome, Failure):
            raise ClaimseekError(outcome.reason)
        rows.append(outcome.probabilities)
    return np.array(rows, np.float32)


def _last_loss(folder: Path) -> str:
    _, loss = Curves.read(folder).loss[-1]
    if not loss > 0:  # The Trainer logs 0 in place of NaN.
        raise ClaimseekError("the loss is not a number")
    return f"loss {loss:.2f}"


def _agreement(found: Vectors, expected: Vectors | None) -> str:
    if not (gap := float(np.abs(np.subtract(found, expected)).max())) <= _ROUNDING:  # type: ignore[arg-type]
        raise ClaimseekError(f"probabilities differ by {gap:.3f}")
    return f"probabilities differ by at most {gap:.1e}"


def _peak_gigabytes(device: str, done: Event) -> list[float]:
    """Of this process, and of the GPU as its driver sees it, which includes FAISS."""
    peaks = np.zeros(2)
    while True:
        free, total = torch.cuda.mem_get_info() if device == "cuda" else (0, 0)
        peaks = np.maximum(peaks, [psutil.Process().memory_info().rss, total - free])
        if done.wait(0.02):
            return list(peaks / 1e9)


def main(
    tiny: Annotated[bool, typer.Option(help="Tiny shapes, which need no GPU.")] = False,
) -> None:
    """Print each check's time and peak memory, and fail if any has failed."""
    runtime, failed = Runtime(RuntimeSettings()), []
    if runtime.device != "cuda" and not tiny:
        raise ClaimseekError("torch finds no CUDA GPU: without one, only TINY=1 can be run")
    set_seed(0)
    where = torch.cuda.get_device_name() if runtime.device == "cuda" else "the processor"
    typer.echo(f"On {where}, in {runtime.precision}:\n")
    typer.echo("| check | seconds | GB of memory | GB on the GPU | result |\n" + "| --- " * 5 + "|")
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as watcher:
        for name, check in _Checks(Path(folder), runtime, tiny).by_name().items():
            gc.collect()
            torch.cuda.empty_cache()
            done, start = Event(), time.perf_counter()
            peaks = watcher.submit(_peak_gigabytes, runtime.device, done)
            try:
                with redirect_stdout(sys.stderr):
                    result = check()
            except Exception as error:  # Such as a lack of memory, where the next may still pass.
                traceback.print_exc()
                failed.append(name)
                result = f"FAILED: {' '.join(str(error).split())[:200]}"
            finally:
                done.set()
            memory = " | ".join(f"{each:.1f}" for each in peaks.result())
            typer.echo(f"| {name} | {time.perf_counter() - start:.1f} | {memory} | {result} |")
    if failed:
        raise ClaimseekError(f"these have failed: {'; '.join(failed)}")


if __name__ == "__main__":
    run(main)
