"""What `claimseek tune` gains on two sets that the shipped weights never saw, and in what time."""

import json
import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.speed.race import printed_by, race
from claimseek.evaluation.scorecard import Trial
from claimseek.records import Claim
from claimseek.report.scorecards import print_trial
from shipped.verdicts.public_sets import DATA, SEED, json_lines
from stages._shell import run


def _scifact() -> Iterator[Claim]:
    """The abstracts stand in the order in which the claims cite them."""
    labels = {"SUPPORT": "supported", "CONTRADICT": "refuted", None: "not_enough_evidence"}
    abstracts = json.loads((DATA / "scifact/train_abstracts.json").read_bytes())["answers"]
    rows = json_lines(DATA / "scifact/claims_train.jsonl")
    cited = [(row, str(document)) for row in rows for document in row["cited_doc_ids"]]
    for number, ((row, document), abstract) in enumerate(zip(cited, abstracts, strict=True)):
        label = labels[row["evidence"].get(document, [{}])[0].get("label")]
        yield Claim(id=str(number), text=row["claim"], passages=(abstract,), label=label)


def _sales_email() -> Iterator[Claim]:
    """A whole summary is one claim."""
    for row in json.loads((DATA / "summedits/sales_email.json").read_bytes()):
        label = "supported" if row["label"] else "unsupported"
        yield Claim(id=row["id"], text=row["summary"], passages=(row["doc"],), label=label)


SETS = {"scifact": _scifact, "sales_email": _sales_email}


def write_sample(name: str, rows: int, path: Path) -> Path:
    """Seeded rows, as a claims file."""
    claims = random.Random(SEED).sample(list(SETS[name]()), rows)
    lines = (
        {"id": c.id, "claim": c.text, "passages": c.passages, "label": c.label} for c in claims
    )
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


def main(rows: int = 300) -> None:
    """Each command runs as a process of its own, with an empty cache."""
    claimseek = Path(sys.executable).with_name("claimseek")
    for name in SETS:
        with TemporaryDirectory() as folder:
            file, out = write_sample(name, rows, Path(folder, "rows.jsonl")), Path(folder, "tuned")
            commands = {
                "score": partial(printed_by, claimseek, "score", file),
                "tune": partial(printed_by, claimseek, "tune", file, "--out", out, "--json"),
            }
            score, tune = race(commands, rounds=1).values()
        typer.echo(f"{name}: score takes {score.seconds:.0f} s, and tune {tune.seconds:.0f} s.")
        print_trial(Trial.model_validate_json(tune.result), out.name)


if __name__ == "__main__":
    run(main)
