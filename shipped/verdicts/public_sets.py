"""Claims that people labelled, from sets on which nothing is trained."""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.records import Claim, Span
from claimseek.text.sentences import split_sentences

Half = Literal["choose", "report"]

SUPPORTED, REFUTED, OPEN = "supported", "refuted", "not_enough_evidence"
UNSUPPORTED = "unsupported"
"""The label where a set does not tell a false claim from an open one."""

DATA, SEED = Path("data"), 42
_ROWS_A_SIDE: dict[Half, int] = {"choose": 40, "report": 75}
# Mirrors leave these articles out.
_LEFT_OUT_OF_RAGTRUTH = (11945, 15634, 15702, 15791)


class Row(NamedTuple):
    """A claim, and the document whose claims all fall into one half."""

    document: str
    claim: Claim


def sample(name: str, half: Half, a_side: int | None = None) -> list[Row]:
    """Seeded rows from half of a set's documents. Half of them are supported, if it has enough."""
    rows = list(SETS[name]())
    shuffler = random.Random(f"{SEED} {name}")
    chosen = _half(name, half, rows, shuffler)
    shuffler.shuffle(rows)
    own = [row for row in rows if row.document in chosen]
    supported = [row for row in own if row.claim.label == SUPPORTED]
    others = [row for row in own if row.claim.label != SUPPORTED]
    size = 2 * (a_side or _ROWS_A_SIDE[half])
    supported = supported[: max(size // 2, size - len(others))]
    return supported + others[: size - len(supported)]


def documents_in(name: str, half: Half) -> set[str]:
    """Those from which `sample` draws."""
    return _half(name, half, list(SETS[name]()), random.Random(f"{SEED} {name}"))


def _half(name: str, half: Half, rows: list[Row], shuffler: random.Random) -> set[str]:
    documents = sorted({row.document for row in rows})
    shuffler.shuffle(documents)
    # WiCE has too few supported claims for even halves.
    cut = len(documents) * (3 if name == "wice" else 5) // 10
    return set(documents[:cut] if half == "choose" else documents[cut:])


def json_lines(path: Path) -> list[Any]:
    """The rows of a JSON Lines file."""
    return list(map(json.loads, path.read_bytes().splitlines()))


def _wice() -> Iterator[Row]:
    for claim in load_dataset(VerificationData(reader="wice", path=DATA / "wice")).claims:
        label = SUPPORTED if claim.label == SUPPORTED else UNSUPPORTED
        yield Row(claim.id, claim.model_copy(update={"label": label}))


def _ragtruth(task: str) -> Iterator[Row]:
    """Each sentence of a response. Its label is that of the marked spans which it touches."""
    for row in json_lines(DATA / f"ragtruth/{task}.jsonl"):
        if row["source_id"] in _LEFT_OUT_OF_RAGTRUTH:
            continue
        source = row["source"] if task == "summary" else json.dumps(row["source"])
        for number, response in enumerate(row["responses"]):
            text = response["response"]
            for span in split_sentences(text, "en"):
                marks = [m for m in response["labels"] if span.overlaps(Span(m["start"], m["end"]))]
                is_false = any("Conflict" in mark["label_type"] for mark in marks)
                if len(span.of(text).split()) < 4 or span.of(text).endswith(":"):
                    continue  # A heading or a lead-in.
                claim = Claim(
                    id=f"ragtruth-{row['source_id']}-{number}-{span.start}",
                    text=span.of(text),
                    language="en",
                    context=text[: span.start],
                    passages=(source,),
                    label=REFUTED if is_false else OPEN if marks else SUPPORTED,
                )
                yield Row(str(row["source_id"]), claim)


def _memerag(language: str) -> Iterator[Row]:
    labels = {"Supported": SUPPORTED, "Not Supported": OPEN}
    for row in json_lines(DATA / f"memerag/{language}.jsonl"):
        sentences = [each["sentence"] for each in row["answer"]]
        for number, each in enumerate(row["answer"]):
            if label := labels.get(each["factuality"]):
                claim = Claim(
                    id=f"memerag-{language}-{row['query_id']}-{number}",
                    text=each["sentence"],
                    language=language,
                    context=" ".join([row["query"], *sentences[:number]]),
                    passages=tuple(passage["text"] for passage in row["context"]),
                    label=REFUTED if each["fine_grained_factuality"] == "Contradiction" else label,
                )
                yield Row(str(row["query_id"]), claim)


def _summedits() -> Iterator[Row]:
    """A whole summary is one claim."""
    for domain in ("ectsum", "news", "podcast", "samsum"):
        for row in json.loads((DATA / f"summedits/{domain}.json").read_bytes()):
            claim = Claim(
                id=f"summedits-{domain}-{row['id']}",
                text=row["summary"],
                language="en",
                passages=(row["doc"],),
                label=SUPPORTED if row["label"] else UNSUPPORTED,
            )
            yield Row(row["doc"], claim)


def _check_covid() -> Iterator[Row]:
    """The labels hold for the marked sentences, and not for the whole abstract."""
    labels = {"SUPPORT": SUPPORTED, "REFUTE": REFUTED, "NOTENOUGHINFO": OPEN}
    abstracts = {r["cord_id"]: r["abstract"] for r in json_lines(DATA / "check_covid/corpus.jsonl")}
    for name in ("train_composed", "train_extracted", "dev_composed", "dev_extracted"):
        for number, row in enumerate(json_lines(DATA / f"check_covid/{name}.jsonl")):
            marked = sorted(each["sent_index"] for each in row["evidence_set"])
            claim = Claim(
                id=f"check_covid-{name}-{number}",
                text=row["claim"].strip(),
                language="en",
                passages=(" ".join(abstracts[row["cord_id"]][at] for at in marked),),
                label=labels[row["label"]],
            )
            yield Row(row["cord_id"], claim)


def _factcheck_bench() -> Iterator[Row]:
    """Each claim beside each of its passages."""
    labels = {"completely-support": SUPPORTED, "refute": REFUTED}
    for number, row in enumerate(json_lines(DATA / "factcheck_bench/benchmark.jsonl")):
        pairs = {
            (text, passage): stance
            for each in row["sentences"].values()
            for text, passages, stances in zip(
                each["claims"], each["auto_evidence"], each["stance_claim_autoEvid"], strict=False
            )
            for passage, stance in zip(passages, stances, strict=False)
        }
        for at, ((text, passage), stance) in enumerate(pairs.items()):
            claim = Claim(
                id=f"factcheck_bench-{number}-{at}",
                text=text,
                language="en",
                passages=(passage,),
                label=labels.get(stance, OPEN),
            )
            yield Row(str(number), claim)


SETS: dict[str, Callable[[], Iterator[Row]]] = {
    "wice": _wice,
    "ragtruth summary": partial(_ragtruth, "summary"),
    "ragtruth data2txt": partial(_ragtruth, "data2txt"),
    "memerag en": partial(_memerag, "en"),
    "memerag de": partial(_memerag, "de"),
    "summedits": _summedits,
    "check_covid": _check_covid,
    "factcheck_bench": _factcheck_bench,
}
