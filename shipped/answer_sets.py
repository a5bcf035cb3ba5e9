"""Whole answers that people labelled, from the halves of `verdicts/public_sets.py`."""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from claimseek.records import AnswerRow, Passage
from shipped.verdicts.public_sets import DATA, SEED, SETS, SUPPORTED, Half, documents_in, json_lines

FAITHFUL, UNFAITHFUL = "faithful", "unfaithful"


class Labelled(NamedTuple):
    """An answer, and the document whose answers all fall into one half."""

    document: str
    row: AnswerRow


def sample(name: str, half: Half, a_side: int) -> list[Labelled]:
    """Seeded answers, faithful and unfaithful by turns. A larger sample begins with a smaller."""
    documents = documents_in(name, half)
    rows = [each for each in ANSWERS[name]() if each.document in documents]
    random.Random(f"{SEED} {name} answers").shuffle(rows)
    sides = ([e for e in rows if e.row.label == own][:a_side] for own in (FAITHFUL, UNFAITHFUL))
    return [each for pair in zip(*sides, strict=False) for each in pair]


def _ragtruth(task: str) -> Iterator[Labelled]:
    for line in json_lines(DATA / f"ragtruth/{task}.jsonl"):
        source = line["source"] if task == "summary" else json.dumps(line["source"])
        for number, response in enumerate(line["responses"]):
            row = AnswerRow(
                id=f"ragtruth-{line['source_id']}-{number}",
                answer=response["response"],
                passages=(Passage(text=source),),
                label=UNFAITHFUL if response["labels"] else FAITHFUL,
            )
            yield Labelled(str(line["source_id"]), row)


def _memerag(language: str) -> Iterator[Labelled]:
    """An answer whose only doubt is a sentence that was hard to determine is left out."""
    for line in json_lines(DATA / f"memerag/{language}.jsonl"):
        labels = {each["factuality"] for each in line["answer"]}
        if "Not Supported" in labels or labels == {"Supported"}:
            row = AnswerRow(
                id=f"memerag-{language}-{line['query_id']}",
                answer=" ".join(each["sentence"].strip() for each in line["answer"]),
                question=line["query"],
                passages=tuple(Passage(text=each["text"]) for each in line["context"]),
                label=UNFAITHFUL if "Not Supported" in labels else FAITHFUL,
            )
            yield Labelled(str(line["query_id"]), row)


def _factcheck_bench() -> Iterator[Labelled]:
    """A claim from a chatbot's answer stands for an answer of one sentence."""
    for document, claim in SETS["factcheck_bench"]():
        row = AnswerRow(
            id=claim.id,
            answer=claim.text,
            passages=tuple(Passage(text=text) for text in claim.passages),
            label=FAITHFUL if claim.label == SUPPORTED else UNFAITHFUL,
        )
        yield Labelled(document, row)


ANSWERS: dict[str, Callable[[], Iterator[Labelled]]] = {
    "ragtruth summary": partial(_ragtruth, "summary"),
    "ragtruth data2txt": partial(_ragtruth, "data2txt"),
    "memerag en": partial(_memerag, "en"),
    "memerag de": partial(_memerag, "de"),
    "factcheck_bench": _factcheck_bench,
}
