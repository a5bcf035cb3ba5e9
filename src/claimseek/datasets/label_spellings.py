"""What people write into a column `label`, and which verdict each spelling asks for."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, get_args
from unicodedata import normalize

from claimseek.datasets.cells import MISSING
from claimseek.errors import ClaimseekError

Label = Literal["supported", "refuted", "conflicting", "not_enough_evidence", "unsupported"]
"""`unsupported` allows any verdict but `supported`."""

Meanings = dict[str, Label | None]
"""By plain spelling. None stands for no label."""

# Spreadsheets write truth values in their user's language.
_YES = "1, true, yes, y, t, wahr, vrai, verdadero, verdadeiro, vero, waar"
_NO = "0, false, no, n, f, falsch, faux, falso, onwaar"
_FALSE = "false, incorrect, wrong, inaccurate"
_SPELLINGS: dict[Label, str] = {
    "supported": f"""{_YES}, supports, support, fully supported, entailment, entailed, entails,
        faithful, grounded, consistent, attributable, factual, correct, accurate, verified, pass,
        passed, ok, good, not hallucinated, no hallucination""",
    "refuted": """refutes, refute, contradiction, contradict, contradicts, contradicted,
        contradictory""",
    "conflicting": "conflict, conflicting evidence, disputed",
    "not_enough_evidence": """not enough info, not enough information, nei, noinfo, neutral,
        no evidence, insufficient evidence, insufficient, unverifiable, unverified, unproven,
        baseless, extrapolatory""",
    "unsupported": f"""{_NO}, {_FALSE}, not supported, partially supported, partly supported,
        not entailment, non entailment, unfaithful, not faithful, ungrounded, not grounded,
        inconsistent, not attributable, not factual, hallucinated, hallucination, fail, failed,
        bad""",
}


def plain(spelling: str) -> str:
    """Without case, spaces, hyphens and underscores. The sign of -1 stays, and 1.0 is 1."""
    folded = normalize("NFKC", spelling).strip().casefold()
    return re.sub(r"(?<=\w)[\s_-]+|(?<=\d)[.,]0+$", "", folded)


def _listed(spellings: str) -> set[str]:
    return set(map(plain, spellings.split(",")))


def parse_meanings(assignments: Sequence[str]) -> Meanings:
    """From `SPELLING=MEANING`."""
    labels: Meanings = {plain(label): label for label in get_args(Label)} | {"none": None}
    meanings = {}
    for assignment in assignments:
        spelling, _, meaning = assignment.rpartition("=")
        if not spelling.strip() or plain(meaning) not in labels:
            raise ClaimseekError(
                f"--label {assignment} should be SPELLING=MEANING, "
                f"and the meaning one of {', '.join(get_args(Label))} or none"
            )
        meanings[plain(spelling)] = labels[plain(meaning)]
    return meanings


def meanings_of(spellings: Collection[str], given: Meanings) -> Meanings:
    """Those of a file's plain spellings that are known or `given`."""
    known: Meanings = dict.fromkeys(map(plain, (*MISSING, "", "-", "?")))
    for label, own in _SPELLINGS.items():
        known |= dict.fromkeys(_listed(f"{label},{own}"), label)
    if any(each.lstrip("-").isdecimal() and each not in known for each in spellings):
        # Datasets number three classes in every order.
        del known["0"], known["1"]
    used = {(known | given).get(each) for each in spellings}
    if "not_enough_evidence" in used and "refuted" not in used:
        known |= dict.fromkeys(_listed(_FALSE), "refuted")
    known |= given
    return {each: known[each] for each in spellings if each in known}


def may_be_reversed(spelling: str) -> bool:
    """Whether it could as well answer the question "is it hallucinated?"."""
    return spelling in _listed(f"{_YES},{_NO}")
