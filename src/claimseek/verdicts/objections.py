"""What rules a verdict out, however the other signals add up."""

from claimseek.text.hearsay import denies, passes_on_rumour
from claimseek.verdicts.case import Case, Rival
from claimseek.verdicts.inference import LIKELY, Answers

CLEAR_GAIN = 0.3
_CLEAR_CONTRADICTION = 0.7
_SOME_AGREEMENT = 0.1
_CLOSE_FIT = 0.6


def denying_row(case: Case, answers: Answers) -> int | None:
    """The line that calls the claim false, or that negates it after the closest one."""
    for row, question in case.negations.items():
        if row > case.closest[0] and answers[question].contradicts > _CLEAR_CONTRADICTION:
            return row
    return case.denial


def rests_on_hearsay(case: Case, answers: Answers) -> bool:
    """Whether the closest lines pass on a rumour, or are denied. That supports nothing."""
    texts = [line.text for line in case.lines]
    if passes_on_rumour(case.claim.text) or denies(case.claim.text):
        return False
    if passes_on_rumour(texts[case.closest[0]]) or denying_row(case, answers) != case.denial:
        return True
    if case.denial is not None and answers[case.sequel].agrees < LIKELY:
        return True
    near = {max(0, row - back) for row in case.closest[:2] for back in (0, 1)}
    return any(passes_on_rumour(texts[row]) for row in near) and any(map(denies, texts))


def standing_rival(case: Case, answers: Answers) -> Rival | None:
    """Another value that the evidence has in the very place of the claim's."""
    for rival in case.rivals:
        is_borne_out = rival.fit * answers[rival.question].agrees > LIKELY
        if is_borne_out or (rival.is_missing and rival.fit > _CLOSE_FIT):
            return rival
    return None


def strongest_rival(case: Case, answers: Answers) -> tuple[Rival | None, float]:
    """The rival that the evidence prefers most to the claim's own clause, and by how much."""
    gains = [
        (rival, answers[rival.question].agrees - answers[case.clauses[rival.clause]].agrees)
        for rival in case.rivals
    ]
    return max(gains, key=lambda each: each[1], default=(None, 0.0))


def has_grounds_to_support(case: Case, answers: Answers) -> bool:
    """Whether some of the text may bear out some of the claim. Sharing its words is not enough."""
    asked = [case.whole, case.focus, *case.singles, *case.clauses]
    return any(answers[question].agrees >= _SOME_AGREEMENT for question in asked)


def has_grounds_to_refute(case: Case, answers: Answers) -> bool:
    """Whether something can be quoted against the claim."""
    asked = [case.whole, case.focus, *case.singles, *case.clauses]
    return (
        any(answers[question].contradicts > _CLEAR_CONTRADICTION for question in asked)
        or strongest_rival(case, answers)[1] >= CLEAR_GAIN
        or denying_row(case, answers) is not None
    )
