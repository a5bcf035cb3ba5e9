"""What speaks for and against a claim, as numbers."""

from collections.abc import Sequence
from math import log
from statistics import fmean

from claimseek.evidence.cover.needs import stems
from claimseek.text.values import Value
from claimseek.text.words import count_words
from claimseek.verdicts.case import Case
from claimseek.verdicts.inference import Answers
from claimseek.verdicts.objections import (
    denying_row,
    has_grounds_to_refute,
    has_grounds_to_support,
    rests_on_hearsay,
    standing_rival,
    strongest_rival,
)

_SUREST = 0.998
_USUAL_WORDS = 20
_WEAKENED_BY_LENGTH = (
    *("whole_agrees", "focus_agrees", "weakest_clause_agrees"),
    *("whole_contradicts", "focus_contradicts", "worst_clause_contradicts"),
)
_SHORTEST_TELLING_STEM = 4


def signals(case: Case, answers: Answers) -> dict[str, float]:
    """Each is about 1 at most, either way."""
    inferred, hearsay = _inferences(case, answers), rests_on_hearsay(case, answers)
    is_denied = denying_row(case, answers) is not None
    # The NLI model was trained on short statements, and its answers mean less for long ones.
    length = min(count_words(case.claim.text) / _USUAL_WORDS, 2) - 1
    return {
        **inferred,
        "length": length,
        **{f"length_by_{name}": length * inferred[name] for name in _WEAKENED_BY_LENGTH},
        **_rivalry(case, answers),
        **_coverage(case),
        "hearsay": float(hearsay),
        "denial": float(is_denied),
        "denied_hearsay": float(hearsay and is_denied),
        "grounds_to_support": float(has_grounds_to_support(case, answers)),
        "grounds_to_refute": float(has_grounds_to_refute(case, answers)),
    }


def _odds(probability: float) -> float:
    """NLI models are too sure of themselves: 0.999 is much more than 0.95."""
    kept = min(max(probability, 1 - _SUREST), _SUREST)
    return log(kept / (1 - kept)) / log(_SUREST / (1 - _SUREST))


def _inferences(case: Case, answers: Answers) -> dict[str, float]:
    singles = [answers[question] for question in case.singles]
    clauses = [answers[question] for question in case.clauses]
    found = {
        "best_line_agrees": _odds(max(each.agrees for each in singles)),
        "worst_line_contradicts": _odds(max(each.contradicts for each in singles)),
        "weakest_clause_agrees": _odds(min(each.agrees for each in clauses)),
        "clauses_agree": fmean(each.agrees for each in clauses),
        "worst_clause_contradicts": _odds(max(each.contradicts for each in clauses)),
    }
    asked = {"whole": case.whole, "focus": case.focus, "sequel": case.sequel}
    for name, question in (asked | {"closest": case.singles[0]}).items():
        found[f"{name}_agrees"] = _odds(answers[question].agrees)
        found[f"{name}_contradicts"] = _odds(answers[question].contradicts)
    return found


def _rivalry(case: Case, answers: Answers) -> dict[str, float]:
    _, gain = strongest_rival(case, answers)
    return {
        "standing_rival": float(standing_rival(case, answers) is not None),
        "rival_gain": max(gain, 0),
        "rival_loss": min(gain, 0),
        "rival_fit": max([0, *(rival.fit for rival in case.rivals)]),
    }


def _coverage(case: Case) -> dict[str, float]:
    everywhere, near = range(len(case.lines)), {r for each in case.clauses for r in each.rows}
    closest = case.lines[case.closest[0]]
    same_language = closest.language == case.claim.language
    # A name is spelt otherwise in another script, and any other word in another language.
    names = [v for v in case.values if v.kind == "name" and case.spells_names_alike]
    numbers = [v for v in case.values if v.kind != "name"]
    words = [
        s for s in set(stems(case.claim.text)) if len(s) >= _SHORTEST_TELLING_STEM or s > "\u2e80"
    ]
    present = set().union(*case.line_stems)

    def missing(values: Sequence[Value], rows: Sequence[int] | set[int]) -> float:
        return min(sum(not case.has(value, rows) for value in values), 2) / 2

    def share_absent(found: set[str]) -> float:
        return fmean(word not in found for word in words) if words and same_language else 0

    return {
        "similarity": float(case.similarity[0].max()),
        "weakest_clause_similarity": float(case.similarity[1:].max(axis=1).min()),
        "clauses": log(len(case.clauses)),
        "other_language": float(not same_language),
        "subject_missing": 2 * missing(names[:1], everywhere) * same_language,
        "names_missing": missing(names, everywhere) * same_language,
        "foreign_names_missing": missing(names, everywhere) * (not same_language),
        "names_elsewhere": missing(names, near) - missing(names, everywhere),
        "numbers_missing": missing(numbers, everywhere),
        "numbers_elsewhere": missing(numbers, near) - missing(numbers, everywhere),
        "has_numbers": float(bool(numbers)),
        "words_missing": share_absent(present),
        "words_not_in_closest": share_absent(case.line_stems[case.closest[0]]),
    }
