"""What some evidence says of a claim: the verdict, the lines that decided, and why."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from claimseek.models.pairs import PairModel
from claimseek.records import Span
from claimseek.results import Verdict
from claimseek.text.words import word_spans
from claimseek.verdicts.case import Case
from claimseek.verdicts.head import SUSPECT, Head
from claimseek.verdicts.inference import LIKELY, Hearing, answer
from claimseek.verdicts.marks import Chances
from claimseek.verdicts.rivals import Rival, best_rival
from claimseek.verdicts.rumours import denying_row, rests_on_hearsay
from claimseek.verdicts.signals import signals

_ON_TOPIC = 0.4
_RIVALS = 2
_MARKS = ".,;:!?。，、；：！？"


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


def form_opinions(hearings: Sequence[Hearing], head: Head, model: PairModel) -> list[Opinion]:
    """The head decides. A reason names another value only if the model agrees with that."""
    rivals = [[r for r in _rivals(each) if model.fits(r.question.statement)] for each in hearings]
    answers = answer((rival.question for own in rivals for rival in own), model)
    opinions = []
    for hearing, own in zip(hearings, rivals, strict=True):
        verdict, confidence = head.verdict(signals(hearing))
        rival = next((each for each in own if answers[each.question].supported >= LIKELY), None)
        if verdict == "supported":
            grounds = _why_supported(hearing)
        else:
            grounds = (_why_refuted if verdict == "refuted" else _why_open)(hearing, rival)
        opinions.append(Opinion(hearing.case, verdict, confidence, grounds))
    return opinions


def _rivals(hearing: Hearing) -> list[Rival]:
    """Those of the most suspect values."""
    case, _, marks = hearing
    suspicions = ((value, marks.of("value", value.span).refuted) for value in case.values)
    ranked = [
        (suspicion + rival.fit, rival)
        for value, suspicion in suspicions
        if suspicion >= SUSPECT and (rival := best_rival(case, value))
    ]
    return [rival for _, rival in sorted(ranked, key=lambda each: -each[0])[:_RIVALS]]


def _why_supported(hearing: Hearing) -> Grounds:
    rows = _one_line(hearing, lambda answer: answer.supported)
    unseen = _listed(_missing_values(hearing.case))
    reservation = f", though it does not spell out {unseen}" if unseen else ""
    return Grounds(
        rows or tuple(set().union(*hearing.case.clause_rows)),
        f"The quoted text bears it out{reservation}.",
    )


def _why_refuted(hearing: Hearing, rival: Rival | None) -> Grounds:
    case, answers, marks = hearing
    if rival:
        reason = f"The source has “{rival.found}” where the claim has “{rival.claimed}”."
        return Grounds(case.with_antecedents([rival.row]), reason, (rival.claimed,))
    if (denial := denying_row(case, answers)) is not None and rests_on_hearsay(case, answers):
        rows = case.with_antecedents([case.closest[0], denial])
        return Grounds(rows, "The source brings this up, and then denies it.")
    wrongness = [marks.of("word", span).refuted for span in case.clause_spans]
    about_the_worst_clause = case.clause_rows[wrongness.index(max(wrongness))]
    rows = _one_line(hearing, lambda answer: answer.refuted) or about_the_worst_clause
    return Grounds(rows, "The quoted text contradicts it.", _doubted_parts(hearing))


def _why_open(hearing: Hearing, rival: Rival | None) -> Grounds:
    case, answers, _ = hearing
    rows = case.singles[0].rows
    if case.similarity.max() < _ON_TOPIC:
        return Grounds(rows, "Nothing was found on this subject.")
    if rests_on_hearsay(case, answers):
        if (denial := denying_row(case, answers)) is not None:
            return Grounds((denial,), "The source brings this up, and seems to deny it.")
        return Grounds(rows, "The closest text only passes on what others say.")
    if rival:
        reason = (
            f"The source has “{rival.found}”, not “{rival.claimed}”, but may mean another matter."
        )
        return Grounds(case.with_antecedents([rival.row]), reason, (rival.claimed,))
    if parts := _doubted_parts(hearing):
        return Grounds(rows, f"Nothing found confirms {_listed(parts)}.", parts)
    return Grounds(rows, "What was found does not settle it.")


def _listed(parts: tuple[str, ...]) -> str:
    return ", ".join(f"“{part}”" for part in parts)


def _one_line(hearing: Hearing, strength: Callable[[Chances], float]) -> tuple[int, ...]:
    """One that is enough by itself, with what it refers to or what denies it."""
    asked = [*hearing.case.singles, hearing.case.sequel]
    return next((each.rows for each in asked if strength(hearing.answers[each]) >= LIKELY), ())


def _missing_values(case: Case) -> tuple[str, ...]:
    """Names are spelt otherwise in another language, so there only numbers and dates count."""
    is_foreign = case.lines[case.closest[0]].language != case.claim.language
    values = (value for value in case.values if not (is_foreign and value.kind == "name"))
    missing = (value for value in values if not case.has(value, range(len(case.lines))))
    return tuple(dict.fromkeys(value.span.of(case.claim.text) for value in missing))


def _doubted_parts(hearing: Hearing) -> tuple[str, ...]:
    """The runs of words that fared badly, or the missing values. The whole claim is no part."""
    case, _, marks = hearing
    values = [v.span for v in case.values if marks.of("value", v.span).supported < LIKELY]

    def is_doubted(word: Span) -> bool:
        return any(map(word.overlaps, values)) or marks.of("word", word).supported < LIKELY

    words = word_spans(case.claim.text)
    runs = [list(run) for doubted, run in groupby(words, is_doubted) if doubted]
    parts = (Span(run[0].start, run[-1].end).of(case.claim.text) for run in runs if run != words)
    return tuple(filter(None, (part.strip(_MARKS) for part in parts))) or _missing_values(case)
