"""Evidence that passes on a rumour, or that denies what it has brought up."""

from claimseek.text.hearsay import denies, passes_on_rumour
from claimseek.verdicts.case import Case
from claimseek.verdicts.inference import LIKELY, Answers

_CLEAR_CONTRADICTION = 0.7


def denying_row(case: Case, answers: Answers) -> int | None:
    """The line that calls the claim false, or that negates it after the closest one."""
    for row, question in case.negations.items():
        if row > case.closest[0] and answers[question].refuted > _CLEAR_CONTRADICTION:
            return row
    return case.denial


def rests_on_hearsay(case: Case, answers: Answers) -> bool:
    """Whether the closest lines pass on a rumour, or are denied. That supports nothing."""
    texts = [line.text for line in case.lines]
    if passes_on_rumour(case.claim.text) or denies(case.claim.text):
        return False
    if passes_on_rumour(texts[case.closest[0]]) or denying_row(case, answers) != case.denial:
        return True
    if case.denial is not None and answers[case.sequel].supported < LIKELY:
        return True
    needed = case.closest[: 1 if answers[case.singles[0]].supported >= LIKELY else 2]
    near = {max(0, row - back) for row in needed for back in (0, 1)}
    return any(passes_on_rumour(texts[row]) for row in near) and any(map(denies, texts))
