"""`claimseek check` of one new claim, beside the shortest script that asks the same NLI model."""

import contextlib
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.inputs import gold_text, wice_claims
from benchmarks.speed.race import Row, get_models_ready, printed_by, race
from claimseek.models.hub import locate
from claimseek.models.settings import LARGE_NLI
from claimseek.records import Claim

# By default it takes the checkpoint's fp16, which processors emulate, and is slower.
_PEER = """
import sys
from transformers import pipeline
model, text, claim = sys.argv[1:]
print(pipeline("text-classification", model, dtype="float32")({"text": text, "text_pair": claim}))
"""
# A child's peak starts at its parent's size, so a small process has to stand between.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(rounds: int) -> Iterator[Row]:
    """Each round has another claim. We search its whole page, and the peer gets its evidence."""
    get_models_ready()
    commands = {"ours": _our_command, "peer": _peers_command}
    peaks: dict[str, list[int]] = {name: [] for name in commands}

    def run(name: str, claims: Iterator[Claim]) -> None:
        peak = printed_by(sys.executable, "-Sc", _PEAK, *commands[name](next(claims)))
        peaks[name].append(int(peak) * _PEAK_UNIT)

    claims = wice_claims(rounds)
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        laps = race({name: partial(run, name, iter(claims)) for name in commands}, rounds)
    quality = f"at most {max(peaks['ours']) / 1e9:.1f} GB, against {max(peaks['peer']) / 1e9:.1f}"
    peer, ours = laps["peer"].seconds, laps["ours"].seconds
    yield Row("`check` of one new claim", "a script with `pipeline`", peer, ours, quality)


def _our_command(claim: Claim) -> list[object]:
    Path("draft.txt").write_text(claim.text, "utf-8")
    Path("page.txt").write_text(claim.passages[0], "utf-8")
    return ["claimseek", "check", "draft.txt", "--sources=page.txt"]


def _peers_command(claim: Claim) -> list[object]:
    return [sys.executable, "-c", _PEER, locate(LARGE_NLI).folder, gold_text(claim), claim.text]
