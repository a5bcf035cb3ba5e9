"""`claimseek evidence` as a whole process, beside LangChain and Chonkie."""

import json
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.inputs import wice_claims
from benchmarks.speed.race import Row, printed_by, race
from claimseek.models.embedder import Embedder
from claimseek.models.hub import locate
from claimseek.models.runtime import Runtime
from claimseek.models.settings import DEFAULT_EMBEDDER, EmbedderSettings, RuntimeSettings
from claimseek.records import Claim

_CLAIMS, _WORDS = 8, 200
_PEERS = ("LangChain", "Chonkie")


def measure(rounds: int) -> Iterator[Row]:
    """A row for each peer."""
    claims, model = wice_claims(_CLAIMS), locate(DEFAULT_EMBEDDER).folder
    # Converts it, if that is still to do.
    Embedder(EmbedderSettings(), Runtime(RuntimeSettings())).documents([claims[0].text])
    with TemporaryDirectory() as folder:
        path = write_claims(Path(folder), claims, with_context=False)  # The peers could not use it.
        peers = {name: partial(_peers_evidence, name, model, path) for name in _PEERS}
        laps = race({"ours": partial(our_evidence, path), **peers}, rounds)
    complete = {name: sum(map(is_complete, claims, lap.result)) for name, lap in laps.items()}
    for name in _PEERS:
        quality = f"complete for {complete['ours']} of {len(claims)}, against {complete[name]}"
        yield Row("`claimseek evidence`", name, laps[name].seconds, laps["ours"].seconds, quality)


def write_claims(folder: Path, claims: Sequence[Claim], *, with_context: bool) -> Path:
    """A claims file in which each claim has its page as a passage."""
    rows = (
        {"claim": c.text, "context": c.context if with_context else "", "passages": c.passages}
        for c in claims
    )
    (path := folder / "claims.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path


def our_evidence(claims: Path, *options: str) -> list[list[str]]:
    """Each claim's quotes."""
    command = "claimseek", "evidence", claims, "--json", f"--words={_WORDS}", *options
    lines = printed_by(*command).splitlines()
    return [[piece["quote"] for piece in json.loads(line)["evidence"]] for line in lines]


def _peers_evidence(name: str, model: Path, claims: Path) -> list[list[str]]:
    # As a script, its folder would hide the packages that share a name with a benchmark.
    command = sys.executable, "-P", Path(__file__).with_name("peers.py"), name, model, claims
    return list(map(json.loads, printed_by(*command).splitlines()))


def is_complete(claim: Claim, texts: Sequence[str]) -> bool:
    """By its words, since a peer gives no offsets and may change white space."""
    evidence = " ".join(" ".join(texts).split()[:_WORDS])
    gold = ([claim.passages[0][g.start : g.end] for g in spans] for spans in claim.gold)
    return any(all(" ".join(text.split()) in evidence for text in own) for own in gold)
