"""What some evidence says of a claim: the verdict, the lines that decided, and why."""

from collections.abc import Callable
from typing import NamedTuple

from claimseek.results import Verdict
from claimseek.verdicts.case import Case
from claimseek.verdicts.head import Head
from claimseek.verdicts.inference import LIKELY, Answer, Answers
from claimseek.verdicts.objections import (
    CLEAR_GAIN,
    denying_row,
    rests_on_hearsay,
    standing_rival,
    strongest_rival,
)
from claimseek.verdicts.signals import signals

_ON_TOPIC = 0.4


class Grounds(NamedTuple):
    """The lines that matter most, a reason, and the parts of the claim that they leave open."""

    rows: tuple[int, ...]
    reason: str
    unsupported_parts: tuple[str, ...] = ()


class Opinion(NamedTuple):
    """`confidence` is the chance that the verdict is right."""

    case: Case
    verdict: Verdict
    confidence: float
    grounds: Grounds


def form_opinion(case: Case, answers: Answers, head: Head) -> Opinion:
    """The head decides. The grounds are read off the same answers afterwards."""
    verdict, confidence = head.verdict(signals(case, answers))
    explain = {"supported": _why_supported, "refuted": _why_refuted}.get(verdict, _why_open)
    return Opinion(case, verdict, confidence, explain(case, answers))


def _why_supported(case: Case, answers: Answers) -> Grounds:
    rows = _fewest_rows(case, answers, lambda answer: answer.agrees)
    rows = rows or tuple({row for each in case.clauses for row in each.rows})
    reason = "The quoted text bears it out"
    unseen = _listed(_missing_values(case))
    return Grounds(
        rows, f"{reason}, though it does not spell out {unseen}." if unseen else f"{reason}."
    )


def _why_refuted(case: Case, answers: Answers) -> Grounds:
    closest = case.closest[0]
    rival, gain = strongest_rival(case, answers)
    if rival and gain >= CLEAR_GAIN:
        reason = f"The source has “{rival.found}” where the claim has “{rival.claimed}”."
        return Grounds(case.with_antecedents([rival.row]), reason, (rival.claimed,))
    if (denial := denying_row(case, answers)) is not None and rests_on_hearsay(case, answers):
        rows = case.with_antecedents([closest, denial])
        return Grounds(rows, "The source brings this up, and then denies it.")
    rows = _fewest_rows(case, answers, lambda answer: answer.contradicts)
    parts = _missing_values(case) or _clauses(case, answers, lambda a: a.contradicts >= LIKELY)
    rows = rows or max([*case.clauses, case.whole], key=lambda q: answers[q].contradicts).rows
    return Grounds(rows, "The quoted text contradicts it.", parts)


def _why_open(case: Case, answers: Answers) -> Grounds:
    rows = case.singles[0].rows
    if case.similarity.max() < _ON_TOPIC:
        return Grounds(rows, "Nothing was found on this subject.")
    if rests_on_hearsay(case, answers):
        if denial := denying_row(case, answers):
            return Grounds((denial,), "The source brings this up, and seems to deny it.")
        return Grounds(rows, "The closest text only passes on what others say.")
    if rival := standing_rival(case, answers):
        reason = (
            f"The source has “{rival.found}”, not “{rival.claimed}”, but may mean another matter."
        )
        return Grounds(case.with_antecedents([rival.row]), reason, (rival.claimed,))
    parts = _missing_values(case) or _clauses(case, answers, lambda a: a.agrees < LIKELY)
    reason = (
        f"Nothing found confirms {_listed(parts)}."
        if parts
        else "What was found does not settle it."
    )
    return Grounds(rows, reason, parts)


def _listed(parts: tuple[str, ...]) -> str:
    return ", ".join(f"“{part}”" for part in parts)


def _fewest_rows(
    case: Case, answers: Answers, strength: Callable[[Answer], float]
) -> tuple[int, ...]:
    asked = [*case.singles, case.focus, case.sequel]
    return next((each.rows for each in asked if strength(answers[each]) >= LIKELY), ())


def _missing_values(case: Case) -> tuple[str, ...]:
    """Names are spelt otherwise in another language, so there only numbers and dates count."""
    is_foreign = case.lines[case.closest[0]].language != case.claim.language
    values = (value for value in case.values if not (is_foreign and value.kind == "name"))
    missing = (value for value in values if not case.has(value, range(len(case.lines))))
    return tuple(dict.fromkeys(value.span.of(case.claim.text) for value in missing))


def _clauses(case: Case, answers: Answers, is_meant: Callable[[Answer], bool]) -> tuple[str, ...]:
    """Some of the clauses. All of them would only repeat the claim."""
    meant = tuple(each.statement for each in case.clauses if is_meant(answers[each]))
    return meant if len(meant) < len(case.clauses) else ()
