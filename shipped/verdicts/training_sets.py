"""The pairs that the heads learn from: public ones, and those that we made."""

import csv
import gzip
import json
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import regex

from claimseek.records import Span
from claimseek.text.sentences import split_sentences
from claimseek.tuning.lessons import Lesson
from claimseek.verdicts.features import Pair
from claimseek.verdicts.wording import in_a_row
from shipped.verdicts.public_sets import (
    DATA,
    OPEN,
    REFUTED,
    SEED,
    SUPPORTED,
    UNSUPPORTED,
    json_lines,
)

Family = list[Lesson]
"""Lessons on one text, which stay together."""

_MADE = Path(__file__).with_name("made_pairs")
_LABELS = {"S": SUPPORTED, "R": REFUTED, "N": OPEN}
_FLAW = regex.compile(r"\[\[(.*?)\]\]")
_WHOLE_SENTENCE = regex.compile(r"[^:?]{10,180}[.。।]")
# Texts of these kinds take nothing back.
_PLAIN_KINDS = (
    *("lead", "news", "report", "study", "paraphrase", "edit"),
    *("quantity", "qualifier", "other_subject", "silent"),
)
_LONGEST_EXCERPT_WORDS = 170


def families(name: str) -> list[Family]:
    """In a seeded order, so that any start of the list is a fair sample."""
    found = list(SETS[name](random.Random(SEED)))
    random.Random(SEED).shuffle(found)
    return found


def _made(name: str, chooser: random.Random) -> Iterator[Family]:
    for row in json_lines(_MADE / f"{name}.jsonl"):
        lines = _lines(row)
        family = [_marked(lines, *claim[:3]) for claim in row["claims"]]
        joining = [each for each in family if each.label == SUPPORTED and len(each.deciding) > 1]
        if joining and row["kind"] in ("lead", "news", "report", "paraphrase"):
            family.append(_without_a_needed_line(chooser.choice(joining), chooser))
        yield family


def _marked(lines: list[str], label: str, marked: str, rows: list[int]) -> Lesson:
    flaws = tuple(
        Span(flaw.start() - 4 * number, flaw.end() - 4 * (number + 1))
        for number, flaw in enumerate(_FLAW.finditer(marked))
    )
    pair = Pair(_FLAW.sub(r"\1", marked), in_a_row(lines))
    return Lesson(pair, _LABELS[label], flaws, tuple(rows))


def _without_a_needed_line(lesson: Lesson, chooser: random.Random) -> Lesson:
    """The first needed line stays, as it may do no more than name the subject."""
    gone = chooser.choice(sorted(lesson.deciding)[1:])
    lines = tuple(line for row, line in enumerate(lesson.pair.lines) if row != gone)
    return Lesson(lesson.pair._replace(lines=lines), OPEN)


def _repeated(names: Sequence[str], chooser: random.Random) -> Iterator[Family]:
    """A text's own sentence, among a few others. Else a head learns that copied words are false."""
    for row in (row for name in names for row in json_lines(_MADE / f"{name}.jsonl")):
        lines = _lines(row)
        whole = [at for at, line in enumerate(lines) if _WHOLE_SENTENCE.fullmatch(line)]
        if whole and row["kind"] in _PLAIN_KINDS:
            at = chooser.choice([whole[0], *whole])
            start, end = max(at - chooser.randrange(2), 0), at + 1 + chooser.randrange(3)
            pair = Pair(lines[at], in_a_row(lines[start:end]))
            yield [Lesson(pair, SUPPORTED, deciding=(at - start,))]


def _foolmetwice(chooser: random.Random) -> Iterator[Family]:
    """The title and the gold sentences, among a few others of the page or among many."""
    for row in json_lines(DATA / "foolmetwice/dev.jsonl"):
        gold = [each["text"] for each in row["gold_evidence"]]
        found = list(dict.fromkeys(each["text"] for each in row["retrieved_evidence"]))
        others = [text for text in found if text not in gold]
        shown = {*gold, *others[: chooser.choice([0, 1, 2, 7])]}
        lines = [row["wikipedia_page"], *(text for text in found if text in shown)]
        label = SUPPORTED if row["label"] == "SUPPORTS" else REFUTED
        deciding = tuple(at for at, line in enumerate(lines) if line in gold)
        yield [Lesson(Pair(row["text"], in_a_row(lines)), label, deciding=deciding)]


def _factcg(_: random.Random) -> Iterator[Family]:
    """Only the unsupported excerpts were rewritten, so their spacing would give them away."""
    by_claim: dict[str, Family] = {}
    for row in json_lines(DATA / "factcg/cg2c_doc.jsonl"):
        (claim,), words = row["text_b"], row["text_a"].split()
        text = regex.sub(r" (?=[.,;:!?])", "", " ".join(words))
        label = SUPPORTED if int(row["orig_label"]) else UNSUPPORTED
        if len(words) <= _LONGEST_EXCERPT_WORDS:
            lesson = Lesson(Pair(claim, in_a_row(_sentences(text))), label)
            by_claim.setdefault(claim, []).append(lesson)
    return (twins for twins in by_claim.values() if len(twins) == 2)


def _wice_subclaims(_: random.Random) -> Iterator[Family]:
    """All are unsupported, so they teach which words fail, and no verdict."""
    for row in json_lines(DATA / "wice/non_supported_tokens_train.jsonl"):
        gold = sorted({0, *row["supporting_sentences"][0]})
        lines = [" ".join(words) for at in gold if (words := row["evidence"][at].split())]
        if sum(len(line.split()) for line in lines) <= _LONGEST_EXCERPT_WORDS:
            yield [Lesson(Pair(row["claim"], in_a_row(lines)), "unknown", tuple(_flaws(row)))]


def _flaws(row: Any) -> Iterator[Span]:
    end = 0
    for token, is_flaw in zip(row["claim_tokens"], row["non_supported_spans"], strict=True):
        if (start := row["claim"].find(token, end)) >= 0:
            end = start + len(token)
            if is_flaw:
                yield Span(start, end)


def _edited_premises(_: random.Random) -> Iterator[Family]:
    labels = {"entailment": SUPPORTED, "contradiction": REFUTED, "neutral": OPEN}
    by_premise: dict[str, dict[str, Lesson]] = {}
    with (DATA / "nli_new_protocols/edit_premise_train.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            premise, label = row["sentence1"], labels[row["gold_label"]]
            if row["sentence2"] != premise:
                lesson = Lesson(Pair(row["sentence2"], in_a_row([premise])), label)
                by_premise.setdefault(premise, {})[label] = lesson
    return (list(own.values()) for own in by_premise.values() if len(own) == len(labels))


def _lines(row: Any) -> list[str]:
    """A row about a Wikipedia lead has only its title."""
    return list(row.get("text") or _sentences(_leads()[row["title"]]))


def _sentences(text: str) -> list[str]:
    return [span.of(text) for span in split_sentences(text, "en")]


@cache
def _leads() -> dict[str, str]:
    with gzip.open(DATA / "wikipedia/leads.jsonl.gz") as file:
        return {row["title"]: row["extract"] for row in map(json.loads, file)}


SETS: dict[str, Callable[[random.Random], Iterator[Family]]] = {
    **{path.stem: partial(_made, path.stem) for path in sorted(_MADE.glob("*.jsonl"))},
    "repeated": partial(_repeated, ["leads", "summaries", "figures", "stances", "latin_script"]),
    "repeated in other scripts": partial(_repeated, ["other_scripts"]),
    "foolmetwice": _foolmetwice,
    "factcg": _factcg,
    "wice subclaims": _wice_subclaims,
    "edited premises": _edited_premises,
}
