"""What the caches save when one thing has changed, as whole processes."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.speed.inputs import wice_claims
from benchmarks.speed.race import Row, empty_cache, get_models_ready, printed_by, timed

_CLAIMS, _PAGES, _EDITS = 20, 50, 3


def check_again(rounds: int) -> Iterator[Row]:
    """Each round is a first run with an empty cache, and then a run after each of some edits."""
    drawn = wice_claims(_PAGES)
    texts = [claim.text for claim in drawn[:_CLAIMS]]
    edits = [[claim.text, *texts[1:]] for claim in drawn[_CLAIMS : _CLAIMS + _EDITS]]
    get_models_ready()
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("pages").mkdir()
        for number, claim in enumerate(drawn):
            Path(f"pages/{number}.txt").write_text(claim.passages[0], "utf-8")

        def check(claims: list[str]) -> list[str]:
            Path("claims.json").write_text(json.dumps([{"claim": text} for text in claims]))
            return printed_by(
                "claimseek", "check", "claims.json", "--sources=pages", "--json"
            ).splitlines()

        firsts, seconds = [], []
        for _ in range(rounds):
            with empty_cache():
                firsts.append(timed(lambda: check(texts)))
                seconds += [timed(partial(check, edited)) for edited in edits]
    same = sum(map(str.__eq__, firsts[-1].result[1:], seconds[-1].result[1:]))
    quality = f"{same} of the {_CLAIMS - 1} other results the same"
    first, again = (median(lap.seconds for lap in laps) for laps in (firsts, seconds))
    yield Row("`check` after an edit", "its first run", first, again, quality)


def experiment(rounds: int) -> Iterator[Row]:
    """Time a cold run and an experiment after it, once, in a clone of the last commit."""
    get_models_ready()
    with TemporaryDirectory() as folder, empty_cache():
        printed_by("git", "clone", "--quiet", ".", folder)
        with contextlib.chdir(folder):
            printed_by("sh", "scripts/ensure_git.sh")
            cold = timed(lambda: printed_by("dvc", "repro"))
            before = _count_vectors()
            changed = timed(lambda: printed_by("dvc", "exp", "run", "-S", "seek.percentile=90"))
            embedded = _count_vectors() - before
    stage = "ran" if "Running stage 'embed'" in changed.result else "did not run"
    quality = f"`embed` {stage}; {embedded} new chunks were encoded"
    yield Row("`-S seek.percentile=90`", "cold `dvc repro`", cold.seconds, changed.seconds, quality)


def _count_vectors() -> int:
    cache = sqlite3.connect(Path(os.environ["CLAIMSEEK_CACHE"], "vectors.sqlite"))
    with contextlib.closing(cache):
        return int(cache.execute("SELECT count(*) FROM answers").fetchone()[0])
