"""What the server adds to `Checker`, on tiny random models, which hide none of its cost."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import psutil
import typer
from huggingface_hub import constants
from tabulate import tabulate

from benchmarks.random_models import random_text, save_deberta, save_tiny_bert
from benchmarks.speed.race import empty_cache, timed
from claimseek import Checker

_MOST_COST, _LEAST_THROUGHPUT = 1.2, 1.0
# The bounded caches of sentences' stems are still filling, by some 10 kB a request.
_MOST_MEGABYTES_GROWN = 30
_CLIENTS, _ROUNDS, _WARMING = 8, 20, 50

Check = Callable[[dict[str, Any]], object]


def main(requests: int = 2000) -> None:
    """Ends with status 1 if a target is missed. No text comes twice, so the cache is no help."""
    random.seed(0)
    with TemporaryDirectory() as folder, empty_cache():
        constants.HF_ASSETS_CACHE = os.environ["HF_ASSETS_CACHE"] = folder  # For the conversions.
        save_tiny_bert(embedder := Path(folder, "embedder"))
        save_deberta(nli := Path(folder, "nli"), "cpu", tiny=True)
        settings = {"embedder.model": str(embedder), "nli.model": str(nli)}
        checker = Checker(settings=settings)
        checker.check(**_request())  # Converts the models, which would swell the server.
        with _serving(folder, settings) as (process, served):
            direct, warm = _seconds(lambda body: checker.check(**body), served, requests // 10)
            _throughput(served, _CLIENTS, _WARMING)  # Full batches need their buffers.
            before = process.memory_info().rss / 1e6
            alone, together = _throughputs(served, requests)
            after = process.memory_info().rss / 1e6
    most = 1 + _MOST_MEGABYTES_GROWN / before
    rows = [
        ("ms a call: Checker, the server", 1000 * direct, 1000 * warm, f"≤ {_MOST_COST}"),
        (f"requests a second: 1 client, {_CLIENTS}", alone, together, f"≥ {_LEAST_THROUGHPUT}"),
        (f"MB before and after {requests:,} requests", before, after, f"≤ {most:.3f}"),
    ]
    table = [(name, first, second, second / first, target) for name, first, second, target in rows]
    typer.echo(tabulate(table, ["", "", "", "ratio", "target"], floatfmt=("", ".1f", ".1f", ".3f")))
    is_slow = warm > _MOST_COST * direct or together < _LEAST_THROUGHPUT * alone
    raise typer.Exit(is_slow or after > most * before)


def _request() -> dict[str, Any]:
    """One claim and a passage of three sentences. Anything longer would dilute the overhead."""

    def sentences(count: int) -> str:
        return " ".join(f"{random_text(8).capitalize()}." for _ in range(count))

    return {"text": sentences(1), "passages": [sentences(3)], "detect": False}


@contextmanager
def _serving(folder: str, settings: dict[str, str]) -> Iterator[tuple[psutil.Process, Check]]:
    """The command as a process of its own, with a cache of its own."""
    command = [sys.executable, "-c", "from claimseek.cli.app import main; main()", "serve"]
    command += ["--port=0", f"--data={folder}", *(f"--set={n}={v}" for n, v in settings.items())]
    variables = os.environ | {"CLAIMSEEK_CACHE": f"{folder}/cache", "CLAIMSEEK_TOKEN": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as server:
        try:
            url = next(iter(server.stdout or ())).split()[-1]
            with httpx2.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield (
                    psutil.Process(server.pid),
                    lambda body: client.post("/v1/check", json=body).raise_for_status().json(),
                )
        finally:
            server.terminate()


def _seconds(direct: Check, served: Check, pairs: int) -> tuple[float, float]:
    """Each one's median on the same requests, which they take in turn."""
    seconds: dict[Check, list[float]] = {direct: [], served: []}
    for number in range(_WARMING + pairs):
        body = _request()
        for check in list(seconds)[:: -1 if number % 2 else 1]:
            start = time.perf_counter()
            check(body)
            seconds[check].append(time.perf_counter() - start)
    return median(seconds[direct][_WARMING:]), median(seconds[served][_WARMING:])


def _throughputs(served: Check, requests: int) -> tuple[float, float]:
    """The medians for one client and for several, which take turns."""
    each = requests // (2 * _ROUNDS)
    rounds = [[_throughput(served, n, each) for n in (1, _CLIENTS)] for _ in range(_ROUNDS)]
    alone, together = map(median, zip(*rounds, strict=True))
    return alone, together


def _throughput(served: Check, clients: int, requests: int) -> float:
    bodies = [_request() for _ in range(requests)]
    with ThreadPoolExecutor(clients) as pool:
        return requests / timed(lambda: list(pool.map(served, bodies))).seconds


if __name__ == "__main__":
    typer.run(main)
