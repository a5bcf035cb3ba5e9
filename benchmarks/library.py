"""What a library's size costs `claimseek index` and `claimseek evidence`, as whole processes."""

import gzip
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Annotated, NamedTuple

import typer

from benchmarks.speed.evidence import is_complete, our_evidence
from benchmarks.speed.inputs import wice_claims
from benchmarks.speed.race import empty_cache, printed_by
from claimseek.corpus.index_files import KIND
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.errors import ClaimseekError
from claimseek.storage.cache_folder import cache_folder, stored_bytes
from claimseek.text.words import first_words
from stages._shell import run

_LEADS = Path("data/wikipedia/leads.jsonl.gz")
_FILES_PER_FOLDER = 1000
_VAGUE = "It grew a lot after the war."
_FOREIGN = "Die Hauptstadt liegt an einem großen Fluss im Norden des Landes."


class Cost(NamedTuple):
    """What a process took: seconds on all cores, seconds by the clock, and its peak memory."""

    processor: float
    clock: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.processor:.1f} s ({self.clock:.1f} by the clock), {self.megabytes:,.0f} MB"


def main(
    files: Annotated[int, typer.Option(min=800, max=43_000)] = 40_000,
    claims: Annotated[int, typer.Option(min=1, help="Those of WiCE.")] = 200,
    rounds: Annotated[int, typer.Option(min=1)] = 5,
    model: Annotated[
        bool, typer.Option(help="Without it, 99% of the files get random vectors.")
    ] = True,
) -> None:
    """Each row is printed as soon as it is known."""
    typer.echo("| work | beside | its | ours | ratio |\n" + "| --- " * 5 + "|")
    many, few = draw_leads(files)
    with TemporaryDirectory() as folder, empty_cache():
        work = Path(folder)
        for row in chain(
            indexing(work, many, with_model=model),
            searching(work, few, rounds),
            on_wice(work, claims),
        ):
            typer.echo(f"| {' | '.join(row)} |")


def draw_leads(count: int) -> tuple[list[str], list[str]]:
    """So many of Wikipedia's lead sections, and a hundredth as many others."""
    with gzip.open(_LEADS) as lines:
        leads = [json.loads(line)["extract"] for line in lines]
    drawn = random.Random(42).sample(leads, count + count // 100)
    return drawn[:count], drawn[count:]


def indexing(work: Path, many: Sequence[str], *, with_model: bool) -> Iterator[list[str]]:
    """A tenth and the whole, each from nothing."""
    command = ["claimseek"] if with_model else [sys.executable, "-m", "benchmarks.without_model"]
    some = write_files(work / "many", many[: len(many) // 10])
    with empty_cache():
        tenth = cost_of(*command, "index", work / "many")
    write_files(work / "many", many)
    whole = cost_of(*command, "index", work / "many")
    title = f"`index` of {_amount(many)}, {stored_bytes(KIND) / 1e6:,.0f} MB on disk"
    yield _row(title, f"of {len(some):,}", tenth, whole)


def searching(work: Path, few: Sequence[str], rounds: int) -> Iterator[list[str]]:
    """The claims are about the few, which have the model's vectors and replace some of the many."""
    write_files(work / "few", few)
    embedded = cost_of("claimseek", "index", work / "few")
    yield [f"`index` of {_amount(few)}, with the model", "", "", str(embedded), ""]
    write_files(work / "many", few)
    printed_by("claimseek", "index", work / "many")
    small, large, added = _searches(work, few, rounds)
    yield _row(f"ten claims against {100 * len(few):,} files", f"{len(few):,}", small, large)
    yield _row("the same after one file is added", "before", large, added)


def on_wice(work: Path, count: int) -> Iterator[list[str]]:
    """The folder has the pages of all dev claims. Both runs read them as files."""
    claims = wice_claims(count)
    dev = load_dataset(VerificationData(reader="wice", path=Path("data/wice"))).claims
    pages = list(dict.fromkeys(claim.passages[0] for claim in dev))
    names = dict(zip(pages, write_files(work / "wice", pages), strict=True))
    printed_by("claimseek", "index", work / "wice")
    rows = [{"claim": claim.text, "context": claim.context} for claim in claims]
    own = [
        row | {"sources": [os.path.relpath(names[claim.passages[0]], work)]}
        for row, claim in zip(rows, claims, strict=True)
    ]
    shares = []
    for table, options in ((own, []), (rows, [f"--sources={work / 'wice'}"])):
        (path := work / "wice.json").write_text(json.dumps(table))
        shares.append(sum(map(is_complete, claims, our_evidence(path, *options))) / len(claims))
    title = f"complete evidence for {len(claims)} WiCE claims in {len(pages)} pages"
    points = f"{100 * (shares[1] - shares[0]):+.1f} points"
    yield [title, "each in its own", *(f"{share:.1%}" for share in shares), points]


def write_files(folder: Path, texts: Sequence[str]) -> list[Path]:
    """A file for each text, by its number."""
    paths = [folder / str(n // _FILES_PER_FOLDER) / f"{n}.txt" for n in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return paths


def cost_of(*command: object) -> Cost:
    """Run a whole process."""
    start = time.perf_counter()
    with TemporaryFile("w+") as log:
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            log.seek(0)
            raise ClaimseekError(f"{command[0]} failed: {log.read()[-500:]}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes)


def _searches(work: Path, few: Sequence[str], rounds: int) -> list[Cost]:
    """The medians against the few, the many, and the many and one more, which take turns."""
    texts = [*(f"{first_words(lead, 16)} and more." for lead in few[:8]), _VAGUE, _FOREIGN]
    (claims := work / "ten.json").write_text(json.dumps([{"claim": text} for text in texts]))
    indexes = cache_folder() / KIND

    def evidence(folder: str) -> Cost:
        with empty_cache():  # So the claims are new to each run.
            (cache_folder() / KIND).symlink_to(indexes)
            return cost_of("claimseek", "evidence", claims, f"--sources={work / folder}")

    laps = []
    for number in range(rounds):
        small, large = evidence("few"), evidence("many")
        (work / "many" / f"new-{number}.txt").write_text(f"Note {number}. {few[-1]}", "utf-8")
        laps.append((small, large, evidence("many")))
    return [Cost(*map(median, zip(*own, strict=True))) for own in zip(*laps, strict=True)]


def _amount(texts: Sequence[str]) -> str:
    return f"{len(texts):,} files with {sum(len(text.split()) for text in texts):,} words"


def _row(work: str, beside: str, theirs: Cost, ours: Cost) -> list[str]:
    ratios = f"{ours.processor / theirs.processor:.2f}× ({ours.clock / theirs.clock:.2f}×)"
    return [work, beside, str(theirs), str(ours), ratios]


if __name__ == "__main__":
    run(main)
